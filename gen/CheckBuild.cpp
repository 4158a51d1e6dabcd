// Steps that build an op.
#include "Checker.h"

#include <algorithm>

namespace spirule::gen {
namespace {

bool isNumber(const Expr *value) {
  Sort::Form form = value->sort->form;
  return form == Sort::Int || form == Sort::Float || form == Sort::Bool || form == Sort::Enum;
}

std::string signatureOf(const Op &op) {
  std::vector<std::string> names;
  for (const Slot &slot : op.slots)
    if (slot.role != Slot::Result)
      names.push_back((slot.name.empty() ? "?" : "$" + slot.name) +
                      (slot.arity == Slot::One ? "" : "..."));
  return "(" + joined(names) + ")";
}

} // namespace

/// Whether an argument of an op is about its attributes. In a step, a key that the op lacks may
/// also read another op's attribute, as an operand.
bool Checker::isKeyed(const Syntax &argument, const Op &op, bool inPattern) {
  if (argument.isForm("MoreAttrs") || argument.isForm("OtherAttrs"))
    return true;
  const Attr *attr = argument.decl ? argument.decl->as<Attr>() : nullptr;
  if (!attr)
    return false;
  return inPattern || !attr->inherent || attr->holds->form != Sort::Int ||
         std::find(op.attrs.begin(), op.attrs.end(), attr) != op.attrs.end();
}

void Checker::expectAttr(const Op &op, const Syntax &key) const {
  const Attr &attr = *key.decl->as<Attr>();
  if (!attr.inherent || std::find(op.attrs.begin(), op.attrs.end(), &attr) != op.attrs.end())
    return;
  std::vector<std::string> known;
  known.reserve(op.attrs.size());
  for (const Attr *own : op.attrs)
    known.push_back(own->name);
  std::string hint = didYouMean(attr.name, known);
  if (hint.empty() && !known.empty())
    hint = "; it has " + joined(known);
  throw Mistake{op.mnemonic + " has no attribute `" + attr.name + "`" + hint, trailTo(key)};
}

const Expr *Checker::buildAs(const Syntax &syntax) {
  expectCount(syntax, 2);
  const Syntax &built = syntax.args[1];
  const Op *op = built.kind == Syntax::Call ? built.decl->as<Op>() : nullptr;
  if (!op)
    throw Mistake{"`As` takes a type and an op to build, not `" + built.str() + "`"};
  const Sort *types = model.listOf(typeSort);
  const Expr *type = expr(syntax.args[0], isFlexible(syntax.args[0]) ? types : nullptr);
  type = type->sort == types ? make(Expr::ResultsType, typeSort, {type})
                             : coerce(type, typeSort, syntax.args[0]);
  const Expr *value = at(built, [&] { return build(built, *op, type); });
  bind(built.name, value);
  bind(built.outerName, value);
  return value;
}

std::vector<Checker::Operand> Checker::buildOperands(const Syntax &syntax, const Op &op) {
  std::vector<const Syntax *> given;
  for (const Syntax &argument : syntax.args)
    if (!isKeyed(argument, op, false))
      given.push_back(&argument);
  std::vector<const Slot *> slots;
  for (const Slot &slot : op.slots)
    if (slot.role != Slot::Result)
      slots.push_back(&slot);
  size_t needed = slots.size();
  while (needed > 0 && slots[needed - 1]->arity != Slot::One)
    --needed;
  if (given.size() < needed ||
      (given.size() > slots.size() && (slots.empty() || slots.back()->arity != Slot::Variadic))) {
    for (const Syntax *argument : given)
      if (argument->decl && argument->decl->as<Attr>())
        expectAttr(op, *argument);
    throw Mistake{op.mnemonic + " takes the operands " + signatureOf(op) + ", but `" +
                  syntax.str() + "` gives " + std::to_string(given.size())};
  }

  std::vector<Operand> operands;
  for (size_t i = 0; i < given.size(); ++i) {
    const Slot *slot = slots[std::min(i, slots.size() - 1)];
    const Sort *item = slot->role == Slot::Successor ? model.sort("Edge")
                       : slot->role == Slot::Region  ? model.sort("Region")
                                                     : valueSort;
    bool listed = given[i]->kind == Syntax::List || given[i]->isForm("List");
    const Expr *value = expr(*given[i], listed ? model.listOf(item) : nullptr);
    if (value->sort->form == Sort::List && slot->arity != Slot::One)
      value = coerce(value, model.listOf(item), *given[i]);
    else if (!isNumber(value) || slot->role != Slot::Operand || slot->arity == Slot::Variadic)
      value = coerce(value, item, *given[i]);
    operands.push_back({slot, value});
  }
  return operands;
}

const Expr *Checker::constantOperand(const Op &op, const std::vector<Operand> &operands,
                                     size_t index, const Expr *resultType) {
  const auto &[slot, number] = operands[index];
  auto typeOf = [&](const Operand &other) {
    return other.value->sort == valueSort ? make(Expr::OperandType, typeSort, {other.value}, &op)
                                          : nullptr;
  };
  const Expr *type = slot->fixedType;
  for (const Operand &other : operands)
    if (!type && other.slot->typeClass == slot->typeClass)
      type = typeOf(other);
  for (const Slot *result : op.slotsOf(Slot::Result))
    if (!type && result->typeClass == slot->typeClass) {
      if (!resultType)
        throw Mistake{"nothing gives a type to the numbers in a " + op.mnemonic + "; use `As`"};
      type = resultType;
    }
  for (size_t i = index; !type && i-- > 0;)
    type = typeOf(operands[i]);
  for (size_t i = index + 1; !type && i < operands.size(); ++i)
    type = typeOf(operands[i]);

  bool isFloat = number->sort == floatSort;
  const Function *builder = isFloat ? op.dialect->floatConstant : op.dialect->intConstant;
  if (!type || !builder)
    throw Mistake{"a number cannot be an operand of " + op.mnemonic + " here: " +
                  (builder ? "no other operand gives it a type"
                           : "its dialect names no builder for constants")};
  const Expr *value =
      isFloat || number->sort == intSort ? number : make(Expr::Cast, intSort, {number});
  return make(Expr::Call, valueSort, {type, value}, builder);
}

const Expr *Checker::buildAttrs(const Syntax &syntax, const Op &op,
                                const std::vector<Operand> &operands) {
  std::vector<const Expr *> entries;
  std::set<const Attr *> given;
  bool open = false;
  for (const Syntax &argument : syntax.args) {
    if (!isKeyed(argument, op, false))
      continue;
    if (argument.isForm("OtherAttrs"))
      throw Mistake{"`OtherAttrs` stands only in a pattern; to copy attributes, use `MoreAttrs`"};
    expectCount(argument, 1);
    if (argument.isForm("MoreAttrs")) {
      entries.insert(entries.begin(), expr(argument.args[0], attributeSort));
      open = true;
      continue;
    }
    const Attr *attr = argument.decl->as<Attr>();
    expectAttr(op, argument);
    if (!given.insert(attr).second)
      throw Mistake{"`" + syntax.str() + "` gives `" + attr->name + "` twice", trailTo(argument)};
    entries.push_back(
        make(Expr::Entry, attributeSort, {expr(argument.args[0], attr->holds)}, attr));
  }
  for (const Attr *attr : op.attrs) {
    if (!attr->required || open || given.count(attr) || attr->key == "operandSegmentSizes")
      continue;
    if (attr->holds->form != Sort::Enum && attr->holds->form != Sort::List)
      throw Mistake{op.mnemonic + " needs its attribute `" + attr->name + "`"};
    const Expr *fallback = attr->holds->element ? make(Expr::MakeList, attr->holds)
                                                : literal(attr->holds, attr->fallback);
    entries.push_back(make(Expr::Entry, attributeSort, {fallback}, attr));
  }

  if (op.segmented()) {
    std::vector<const Expr *> sizes;
    for (const Slot *slot : op.slotsOf(Slot::Operand)) {
      const Expr *size = literal(intSort, 0);
      for (const Operand &operand : operands)
        if (operand.slot == slot)
          size = primitive("Add", intSort,
                           {size, operand.value->sort->form == Sort::List
                                      ? primitive("Length", intSort, {operand.value})
                                      : literal(intSort, 1)});
      sizes.push_back(size);
    }
    entries.push_back(make(Expr::Entry, attributeSort,
                           {make(Expr::MakeList, model.listOf(intSort), sizes)},
                           model.named<Attr>("operandSegmentSizes")));
  }
  return make(Expr::MakeDict, attributeSort, std::move(entries));
}

const Expr *Checker::build(const Syntax &syntax, const Op &op, const Expr *type) {
  noteEffect(syntax);
  const Expr *inherited =
      tail_ == &syntax ? make(Expr::ReplacedType, typeSort, {replaced_}, &op) : nullptr;
  std::vector<const Slot *> results = op.slotsOf(Slot::Result);
  if (!type && !op.resultType && !results.empty()) {
    type = inherited;
    bool mayBeNone = std::all_of(results.begin(), results.end(),
                                 [](const Slot *result) { return result->arity != Slot::One; });
    if (!type && !mayBeNone)
      throw Mistake{"the result type of " + op.mnemonic + " is not known in `" + syntax.str() +
                    "`; give it with `As`"};
  }

  std::vector<Operand> operands = buildOperands(syntax, op);
  std::vector<const Expr *> values, extras;
  for (size_t i = 0; i < operands.size(); ++i) {
    const Expr *value = operands[i].value;
    if (isNumber(value))
      value = constantOperand(op, operands, i, type ? type : inherited);
    (operands[i].slot->role == Slot::Operand ? values : extras).push_back(value);
  }
  std::vector<const Expr *> args = {make(Expr::Spread, nothingSort, values),
                                    buildAttrs(syntax, op, operands),
                                    make(Expr::Spread, nothingSort, extras)};
  if (type)
    args.push_back(type);
  const Expr *built = make(Expr::Build, valueSort, std::move(args), &op);
  if (trails)
    (*trails)[built] = trailTo(syntax);
  return built;
}

} // namespace spirule::gen
