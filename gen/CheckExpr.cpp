// Names, literals, calls and lists in steps.
#include "Checker.h"

#include "llvm/ADT/STLExtras.h"

#include <bit>

namespace spirule::gen {

Checker::Checker(Model &model)
    : model(model), boolSort(model.sort("Bool")), intSort(model.sort("Int")),
      floatSort(model.sort("Float")), valueSort(model.sort("Value")), typeSort(model.sort("Type")),
      attributeSort(model.sort("Attribute")), nothingSort(model.sort("Nothing")) {}

const Expr *Checker::make(Expr::Kind kind, const Sort *sort, std::vector<const Expr *> args,
                          const Decl *decl, int64_t number) {
  return model.exprs.get(
      {.kind = kind, .sort = sort, .decl = decl, .number = number, .args = std::move(args)});
}

const Expr *Checker::literal(const Sort *sort, int64_t number, const Decl *decl) {
  return make(Expr::Literal, sort, {}, decl, number);
}

const Expr *Checker::primitive(std::string_view name, const Sort *sort,
                               std::vector<const Expr *> args) {
  return make(Expr::Call, sort, std::move(args), model.named<Function>(name));
}

const Expr *Checker::slot(const Op &op, size_t index, const Expr *subject) {
  const Slot &slot = op.slots[index];
  const Sort *sort = slot.role == Slot::Successor ? model.sort("Edge")
                     : slot.role == Slot::Region  ? model.sort("Region")
                                                  : valueSort;
  return make(Expr::SlotOf, slot.arity == Slot::One ? sort : model.listOf(sort), {subject}, &op,
              static_cast<int64_t>(index));
}

Trail Checker::trailTo(const Syntax &part) const {
  Trail trail = {{part}};
  const Syntax *inner = &part;
  for (const Syntax *outer : llvm::reverse(around_)) {
    if (outer == inner)
      continue;
    for (size_t i = 0; i < outer->args.size(); ++i)
      if (&outer->args[i] == inner)
        trail.back().index = i;
    trail.push_back({*(inner = outer)});
  }
  return trail;
}

void Checker::bind(const std::string &name, const Expr *value) {
  if (name.empty())
    return;
  for (const Binding &binding : bindings_)
    if (binding.name == name)
      throw Mistake{"`$" + name + "` is already bound; use another name, or `Eq` to compare"};
  bindings_.push_back({name, value, self != nullptr || name[0] == '_'});
  names.emplace(value, name);
}

const Expr *Checker::find(const std::string &name) const {
  for (const Binding &binding : bindings_)
    if (binding.name == name) {
      binding.used = true;
      return binding.value;
    }
  return nullptr;
}

void Checker::popScope(size_t outer) {
  for (size_t i = outer; i < bindings_.size(); ++i)
    if (!bindings_[i].used)
      throw Mistake{"`$" + bindings_[i].name + "` is never used; write `?`, or `$_" +
                        bindings_[i].name + "`",
                    trailTo({.name = bindings_[i].name})};
  bindings_.resize(outer);
}

void Checker::noteEffect(const Syntax &syntax) {
  if (pureBecause)
    throw Mistake{"`" + syntax.str() + "` builds, but " + pureBecause};
  ++effects;
}

void Checker::expectCount(const Syntax &syntax, size_t count) const {
  if (syntax.args.size() != count)
    throw Mistake{"`" + syntax.decl->name + "` takes " + std::to_string(count) + " argument" +
                      (count == 1 ? "" : "s") + ", but `" + syntax.str() + "` has " +
                      std::to_string(syntax.args.size()),
                  trailTo(syntax)};
}

/// Whether its sort depends on what is expected.
bool Checker::isFlexible(const Syntax &syntax) {
  if (syntax.kind == Syntax::List || syntax.isForm("List")) {
    for (const Syntax &element : syntax.args)
      if (!isFlexible(element))
        return false;
    return true;
  }
  return syntax.kind == Syntax::Number || syntax.isForm("Absent") ||
         (syntax.decl && syntax.decl->name == "Refuse");
}

const Expr *Checker::coerce(const Expr *value, const Sort *expected, const Syntax &syntax) {
  if (!expected || value->sort == expected)
    return value;
  if (expected == nothingSort)
    return make(Expr::Do, nothingSort, {value, literal(nothingSort, 0)});
  if (expected->name == "Edge" && value->sort->name == "Block") {
    noteEffect(syntax);
    return primitive("Goto", expected, {value, make(Expr::MakeList, model.listOf(valueSort))});
  }
  throw Mistake{"`" + syntax.str() + "` is " + value->sort->name + ", where " + expected->name +
                    " is needed",
                trailTo(syntax)};
}

const Expr *Checker::expr(const Syntax &syntax, const Sort *expected) {
  return at(syntax, [&] {
    if (syntax.kind == Syntax::Wild)
      return coerce(variable(syntax), expected, syntax);
    const Expr *value = unnamed(syntax, expected);
    bind(syntax.name, value);
    bind(syntax.outerName, value);
    return coerce(value, expected, syntax);
  });
}

const Expr *Checker::variable(const Syntax &syntax) {
  if (syntax.name.empty())
    throw Mistake{"`?` stands only in a pattern"};
  if (const Expr *value = find(syntax.name))
    return value;
  std::vector<std::string> bound;
  bound.reserve(bindings_.size());
  for (const Binding &binding : bindings_)
    bound.push_back("$" + binding.name);
  throw Mistake{"`$" + syntax.name + "` is not bound" + didYouMean("$" + syntax.name, bound)};
}

const Expr *Checker::number(int64_t value, const Sort *expected) {
  if (expected == floatSort)
    return literal(floatSort, std::bit_cast<int64_t>(static_cast<double>(value)));
  bool fits = expected && (expected->form == Sort::Enum ||
                           (expected == boolSort && (value == 0 || value == 1)));
  return literal(fits ? expected : intSort, value);
}

const Expr *Checker::unnamed(const Syntax &syntax, const Sort *expected) {
  if (syntax.kind == Syntax::Number)
    return number(syntax.number, expected);
  if (syntax.kind == Syntax::String)
    return model.exprs.get({.sort = model.sort("Str"), .text = syntax.text});
  if (syntax.kind == Syntax::List || syntax.isForm("List"))
    return list(syntax, expected);

  const Decl &decl = *syntax.decl;
  if (decl.as<Form>())
    return form(syntax, expected);
  if (const auto *function = decl.as<Function>())
    return call(syntax, *function, expected);
  if (const auto *ctor = decl.as<Ctor>())
    return construct(syntax, *ctor);
  if (const auto *attr = decl.as<Attr>())
    return readAttr(syntax, *attr);
  if (const auto *enumerant = decl.as<Enumerant>())
    return literal(enumerant->sort, enumerant->value, enumerant);
  if (const auto *option = decl.as<Option>())
    return make(Expr::ReadOption, option->key->holds, {}, option);
  if (const auto *op = decl.as<Op>()) {
    const Sort *opName = model.sort("OpName");
    if (syntax.kind == Syntax::Name || (expected == opName && syntax.args.empty()))
      return literal(opName, op->id, op);
    return build(syntax, *op, nullptr);
  }
  if (const auto *sort = decl.as<Sort>(); sort && sort->isEnumeration) {
    expectCount(syntax, 1);
    return make(
        Expr::Construct, attributeSort,
        {literal(intSort, sort->id, sort), make(Expr::Cast, intSort, {expr(syntax.args[0], sort)})},
        model.named<Ctor>("EnumAttr"));
  }
  throw Mistake{"`" + decl.name + "` has no value"};
}

const Expr *Checker::call(const Syntax &syntax, const Function &function, const Sort *expected) {
  expectCount(syntax, function.params.size());
  const Sort *any = nullptr;
  auto instance = [&](const Sort *sort) -> const Sort * {
    if (!sort->isGeneric())
      return sort;
    return any && sort->form == Sort::List ? model.listOf(any) : any;
  };
  auto learn = [&](const Sort *generic, const Sort *actual) {
    if (!any && actual && generic->isGeneric())
      any = generic->form == Sort::Any ? actual : actual->element;
  };

  std::vector<const Expr *> args(function.params.size());
  for (bool flexible : {false, true}) {
    if (flexible && (expected != nothingSort || function.params.size() == 1))
      learn(function.result, expected);
    for (size_t i = 0; i < args.size(); ++i) {
      const Sort *param = function.params[i];
      if (flexible != (param->isGeneric() && isFlexible(syntax.args[i])))
        continue;
      args[i] = expr(syntax.args[i], instance(param));
      if (param->isGeneric() && (param->form == Sort::List) != (args[i]->sort->form == Sort::List))
        throw Mistake{"`" + syntax.args[i].str() + "` is " + args[i]->sort->name + ", where `" +
                          function.name + "` needs " +
                          (param->form == Sort::List ? "a list" : "one item"),
                      trailTo(syntax.args[i])};
      learn(param, args[i]->sort);
    }
  }
  if (!any)
    any = nothingSort;
  if (function.builds)
    noteEffect(syntax);
  return make(Expr::Call, instance(function.result), std::move(args), &function);
}

const Expr *Checker::construct(const Syntax &syntax, const Ctor &ctor) {
  expectCount(syntax, ctor.fields.size());
  std::vector<const Expr *> args;
  args.reserve(ctor.fields.size());
  for (size_t i = 0; i < ctor.fields.size(); ++i)
    args.push_back(expr(syntax.args[i], ctor.fields[i]));
  return make(Expr::Construct, ctor.result, std::move(args), &ctor);
}

const Expr *Checker::readAttr(const Syntax &syntax, const Attr &attr) {
  if (syntax.args.empty() && self)
    return make(Expr::ReadAttr, attr.holds, {self}, &attr);
  expectCount(syntax, 1);
  const Expr *owner = expr(syntax.args[0], nullptr);
  if (owner->sort != valueSort && owner->sort != attributeSort)
    throw Mistake{"`" + syntax.str() + "` reads an attribute, so it needs an op or a dictionary"};
  return make(Expr::ReadAttr, attr.holds, {owner}, &attr);
}

const Expr *Checker::list(const Syntax &syntax, const Sort *expected) {
  const Sort *element = expected ? expected->element : nullptr;
  std::vector<const Expr *> items(syntax.args.size());
  for (bool flexible : {false, true})
    for (size_t i = 0; i < items.size(); ++i)
      if (isFlexible(syntax.args[i]) == flexible) {
        items[i] = expr(syntax.args[i], element);
        element = items[i]->sort;
      }
  return make(Expr::MakeList, model.listOf(element ? element : valueSort), std::move(items));
}

/// Two expressions of one sort. As `branches`, each has a scope of its own and may be the result.
std::pair<const Expr *, const Expr *> Checker::alike(const Syntax &a, const Syntax &b,
                                                     const Sort *expected, bool branches) {
  bool isTail = branches && tail_;
  auto one = [&](const Syntax &syntax, const Sort *sort) {
    tail_ = isTail ? &syntax : nullptr;
    return branches ? scoped([&] { return expr(syntax, sort); }) : expr(syntax, sort);
  };
  if (!expected && isFlexible(a) && !isFlexible(b)) {
    const Expr *second = one(b, nullptr);
    return {one(a, second->sort), second};
  }
  const Expr *first = one(a, expected);
  return {first, one(b, first->sort)};
}

const Expr *Checker::replacement(const Syntax &syntax, const Expr *replaced) {
  replaced_ = replaced;
  tail_ = &syntax;
  return expr(syntax, nullptr);
}

} // namespace spirule::gen
