// What must agree between two ops, such as a terminator and its parent or a call and its callee;
// and the wording of a broken constraint.
#include "text/Verifier.h"

#include "generated/prelude/Builtin.h"

#include <algorithm>

namespace spirule::text {
namespace {

std::vector<Type> typesOf(const Body &body, Span<Value> values) {
  std::vector<Type> types;
  for (Value value : values)
    types.push_back(body.type(value));
  return types;
}

std::string listed(const RuleSet &rules, const Terms &terms, const auto &types) {
  std::string text;
  for (Type type : types)
    text += (text.empty() ? "" : ", ") + toString(rules, terms, type);
  return text;
}

/// The type that a symbol's attributes state; null if they state none.
Type statedType(const Terms &terms, Term attrs) {
  for (uint32_t i = 0; i < terms.entryCount(attrs); ++i)
    if (auto held = terms.as<TypeAttr>(terms.entry(attrs, i).value))
      return held->type;
  return {};
}

/// The types of an op's group of values, or its attribute, of this name.
std::string partNamed(const OpView &op, std::string_view name) {
  const OpInfo &info = op.info();
  for (Field::Kind kind : {Field::OperandTypes, Field::ResultTypes}) {
    Span<SlotInfo> slots = kind == Field::OperandTypes ? info.operands : info.results;
    for (uint8_t group = 0; group < slots.size(); ++group)
      if (slots[group].name == name) {
        std::string text = listed(op.rules, op.terms, op.types({kind, group}));
        return slots[group].arity == Arity::One ? text : "(" + text + ")";
      }
  }
  for (const AttrInfo &attr : info.attrs)
    if (attr.name == name)
      return op.attr(attr.key) ? toString(op.rules, op.terms, op.attr(attr.key)) : "nothing";
  return {};
}

} // namespace

bool Verifier::needsPlacing(OpKind kind) const {
  const OpInfo &info = rules_.ops[kind];
  const OpDetails &details = rules_.syntax->of(kind);
  return (info.traits & trait::Terminator) != 0 || !details.parents.empty() ||
         details.verifyPlace || findAttr(info, key::sym_name);
}

void Verifier::checkPlace(Op op, const Place &place) {
  const Body &body = *body_;
  const OpInfo &info = rules_.ops[body.kind(op)];
  const OpDetails &details = rules_.syntax->of(body.kind(op));
  OpKind parent = place.parent ? body.kind(place.parent) : OpKind{node::None};
  bool inKnownOp = parent >= node::FirstOp;
  if ((info.traits & trait::Terminator) != 0) {
    if (body.opAfter(op))
      fail(op, "must be the last op of its block");
  } else if (inKnownOp && (rules_.traits[parent] & trait::ModuleLike) == 0 &&
             findAttr(info, key::sym_name) && terms_.lookup(body[op].attrs, key::sym_name)) {
    fail(op, "defines a symbol, so it must stand directly in a module");
  }
  if (inKnownOp && !details.parents.empty() && std::ranges::count(details.parents, parent) == 0) {
    std::string names;
    for (const OpKind &kind : details.parents)
      names += (names.empty()                      ? ""
                : &kind == &details.parents.back() ? " or "
                                                   : ", ") +
               quote(rules_.ops[kind].name);
    fail(op, "must stand directly in " + names);
  }
  if (details.readsFunction && !place.function && parent != node::Opaque)
    fail(op, "must stand in a function");
  if (!details.verifyPlace || (details.readsParent && !inKnownOp) ||
      (details.readsFunction && !place.function) || (details.readsSymbol && !place.symbols))
    return;
  Term symbol;
  if (details.readsSymbol) {
    Str key = std::ranges::find(info.attrs, Storage::Symbol, &AttrInfo::storage)->key;
    Str name = OpView{rules_, terms_, body, op}.held(key);
    auto found = place.symbols->find(name.id);
    if (found == place.symbols->end())
      fail(op, "refers to the undefined symbol " + quote(terms_.text(name)));
    symbol = found->second;
  }
  if (const char *broken = details.verifyPlace(rewriter_, op, place.parent, place.function, symbol))
    failConstraint(op, broken, place, symbol);
}

void Verifier::checkFunction(Op op) const {
  const Body &body = *body_;
  Term attrs = body[op].attrs;
  if (!terms_.is<StringAttr>(terms_.lookup(attrs, key::sym_name)))
    fail(op, "needs the attribute 'sym_name'");
  // A dialect may have a function type of its own, and then checks it.
  auto type = terms_.as<FunctionType>(OpView{rules_, terms_, body, op}.held(key::function_type));
  if (!type)
    return;
  for (Str key : {key::arg_attrs, key::res_attrs}) {
    Attribute value = terms_.lookup(attrs, key);
    auto array = terms_.as<ArrayAttr>(value);
    bool good = array && array->elements.size() ==
                             (key == key::arg_attrs ? type->inputs : type->results).size();
    for (Attribute element : good ? array->elements : List<Attribute>())
      good &= terms_.is<DictAttr>(element);
    if (value && !good)
      fail(op, "needs " + quote(terms_.text(key)) + " to hold a dictionary for each type");
  }
  Block entry = body.entry(body.regions(op)[0]);
  if (!entry)
    return;
  // Further arguments are the op's to allow, as a kernel does for its memory.
  Span<Value> arguments = body.arguments(entry);
  for (size_t i = 0; i < type->inputs.words().size(); ++i)
    if (i == arguments.size() || body.type(arguments[i]) != type->inputs[static_cast<Int>(i)])
      fail(op, "has the arguments (" + listed(rules_, terms_, typesOf(body, arguments)) +
                   "), but its type takes (" + listed(rules_, terms_, type->inputs) + ")");
}

void Verifier::checkEdge(Op op, Edge edge) const {
  const Body &body = *body_;
  Span<Value> passed = body.passed(edge), taken = body.arguments(body.successor(edge));
  if (!std::ranges::equal(passed, taken,
                          [&](Value a, Value b) { return body.type(a) == body.type(b); }))
    fail(op, "passes (" + listed(rules_, terms_, typesOf(body, passed)) +
                 "), but the block takes (" + listed(rules_, terms_, typesOf(body, taken)) + ")");
}

std::string Verifier::describe(Op op) const {
  OpView view{rules_, terms_, *body_, op};
  if (Type type = view.held(key::function_type))
    return toString(rules_, terms_, type);
  return "(" + listed(rules_, terms_, typesOf(*body_, view.operands())) + ") -> (" +
         listed(rules_, terms_, view.resultTypes()) + ")";
}

void Verifier::failConstraint(Op op, std::string_view text, const Place &place, Term symbol) const {
  OpView view{rules_, terms_, *body_, op};
  bool showsType = !view.operands().empty() || body_->type(op);
  std::string message;
  for (size_t open = 0; (open = text.find('{')) != text.npos;) {
    size_t close = std::min(text.find('}', open), text.size() - 1);
    std::string_view name = text.substr(open + 1, close - open - 1);
    std::string part = partNamed(view, name);
    showsType &= part.empty() || part[0] == '@';
    if (Op other = name == "parent" ? place.parent : place.function;
        part.empty() && other && (name == "parent" || name == "function"))
      part = quote(rules_.ops[body_->kind(other)].name) + " of type " + describe(other);
    else if (Type type = statedType(terms_, symbol); part.empty() && name == "symbol")
      part = type ? toString(rules_, terms_, type) : "which has none";
    (message += text.substr(0, open)) += part;
    text.remove_prefix(close + 1);
  }
  fail(op, (message += text) + (showsType ? "; its type is " + describe(op) : ""));
}

} // namespace spirule::text
