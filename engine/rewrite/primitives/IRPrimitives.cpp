// The primitives that read the IR, convert values and build control flow.
#include "rewrite/Driver.h"
#include "spirule/rewrite/Primitives.h"

#include "generated/prelude/Builtin.h"
#include "generated/prelude/Primitives.h"
#include "ir/SymbolTable.h"

#include <algorithm>

namespace spirule::prim {
namespace {

/// The type and the one number of an IntAttr, a FloatAttr or a splat.
bool soleNumber(Rewriter &rw, Value constant, Type &type, Int &number) {
  Attribute held = rw.attr(constant, key::value);
  if (auto dense = rw.terms.as<DenseAttr>(held)) {
    type = ScalarOf(rw, dense->type);
    number = dense->elements.empty() ? 0 : dense->elements[0];
    return dense->elements.size() == 1 && !rw.terms.is<TensorType>(dense->type);
  }
  if (!rw.terms.is<IntAttr>(held) && !rw.terms.is<FloatAttr>(held))
    return false;
  type = fromWord<Type>(rw.terms.field(held, 0));
  number = rw.terms.field(held, 1);
  return true;
}

bool isInteger(const Terms &terms, Type type) {
  return terms.is<IntType>(type) || terms.is<IndexType>(type) || terms.is<SignedType>(type) ||
         terms.is<UnsignedType>(type);
}

/// `number` as an IntAttr of `type` holds it.
Int normalised(Rewriter &rw, Type type, Int number) {
  Int width = 64;
  BitWidth(rw, type, width);
  return width == 1 || rw.terms.is<UnsignedType>(type) ? Unsigned(rw, number, width)
                                                       : Signed(rw, number, width);
}

template <class Chain> Span<Word> listed(Rewriter &rw, Chain chain) {
  constexpr size_t kFew = 4;
  ListBuilder items;
  items.reserve(rw, kFew);
  for (NodeId item : chain)
    items.push(rw, toWord(item));
  return items.words();
}

} // namespace

List<Type> TypesOf(Rewriter &rw, List<Value> values) {
  Word *words = rw.scratch(values.size());
  for (Int i = 0; i < values.size(); ++i)
    words[i] = toWord(rw.body->type(values[i]));
  return Span<Word>(words, values.size());
}

[[gnu::noinline]] static bool integerInAnyForm(Rewriter &rw, Value value, Op constant,
                                               Int &result) {
  Type type;
  if (!soleNumber(rw, constant, type, result) || !isInteger(rw.terms, type))
    return false;
  if (constant == value)
    return true;
  type = ScalarOf(rw, rw.body->type(value));
  result = normalised(rw, type, result);
  return isInteger(rw.terms, type);
}

bool anyIntegerOf(Rewriter &rw, Value value, Int &result) {
  Op constant = rw.constantBehind(value);
  if (!constant)
    return false;
  const Node &node = (*rw.body)[constant];
  const TermData &held = rw.terms[rw.terms.lookup(node.attrs, key::value)];
  if (held.ctor == FloatAttr::kId)
    return false;
  if (held.ctor != IntAttr::kId || node.type != rw.body->type(value)) [[unlikely]]
    return integerInAnyForm(rw, value, constant, result);
  result = held.words()[1];
  return true;
}

bool ConstFloat(Rewriter &rw, Value value, Float &result) {
  Type type;
  Int bits = 0;
  Value constant = rw.constantBehind(value);
  return constant && soleNumber(rw, constant, type, bits) && FloatFromBits(rw, type, bits, result);
}

bool ConstAttr(Rewriter &rw, Value value, Attribute &result) {
  result = rw.isConstant(rw.body->kind(value)) ? rw.attr(value, key::value) : Attribute{};
  return static_cast<bool>(result);
}

bool Evaluate(Rewriter &rw, Value value, Int &result) {
  Op op(value);
  Evaluator evaluate = rw.rules.ops[rw.body->kind(op)].evaluate;
  Span<Value> operands = rw.body->operands(op);
  Int width = 0, resultWidth = 0;
  if (!evaluate || !BitWidth(rw, rw.body->type(op), resultWidth))
    return false;
  Int *lanes = rw.scratch(operands.size());
  // Backwards, so that `width` ends as the first operand's.
  for (size_t i = operands.size(); i-- > 0;) {
    if (!Const(rw, operands[i], lanes[i]) || !BitWidth(rw, rw.body->type(operands[i]), width) ||
        width > 64)
      return false;
    lanes[i] = Signed(rw, lanes[i], width);
  }
  if (resultWidth > 64 || !evaluate(rw, op, lanes, width, resultWidth, result))
    return false;
  result = normalised(rw, ScalarOf(rw, rw.body->type(op)), result);
  return true;
}

List<Value> ResultsOf(Rewriter &rw, Value op) {
  uint32_t count = rw.body->resultCount(Op(op));
  Word *words = rw.scratch(count);
  for (uint32_t i = 0; i < count; ++i)
    words[i] = count == 1 ? op.id : op.id + 1 + i;
  return Span<Word>(words, count);
}

Value OwnerOf(Rewriter &rw, Value value) {
  return rw.body->kind(value) == node::Result ? rw.body->definingOp(value) : value;
}

List<Block> BlocksOf(Rewriter &rw, Region region) { return listed(rw, rw.body->blocks(region)); }
List<Value> OpsOf(Rewriter &rw, Block block) { return listed(rw, rw.body->ops(block)); }

bool ParametersOf(Rewriter &rw, Region region, List<Value> &result) {
  Block entry = rw.body->entry(region);
  result = ArgumentsOf(rw, entry);
  return static_cast<bool>(entry);
}

Block SuccessorOf(Rewriter &rw, Edge edge) { return rw.body->successor(edge); }
List<Value> PassedBy(Rewriter &rw, Edge edge) { return rw.list(rw.body->passed(edge)); }

bool SymbolAttrs(Rewriter &rw, Str name, Attribute &result) {
  const SymbolTable *symbols = rw.driver().context.symbols.get();
  result = symbols ? symbols->lookup(name.id) : Attribute{};
  return static_cast<bool>(result);
}

bool ThisFunction(Rewriter &rw, Value &result) {
  result = rw.driver().function;
  return static_cast<bool>(result);
}

Attribute ThisTarget(Rewriter &rw) { return rw.target(); }

bool Parts(Rewriter &rw, Value value, List<Value> &result) {
  Conversion &conversion = rw.driver().conversion;
  Op pack = conversion.packOf(value);
  if (!pack) {
    result = rw.list<Value>({value});
    return static_cast<bool>(rw.lowered(value));
  }
  result = rw.list(rw.body->operands(pack));
  // A rule may have passed a split vector on under another element type.
  Type type = rw.body->type(value), converted;
  if (type == rw.body->type(pack) || !rw.terms.is<VectorType>(type) ||
      !conversion.convert(type, converted))
    return true;
  auto pieces = rw.terms.as<PackType>(converted);
  if (!pieces || pieces->members.size() != result.size())
    return true;
  Word *words = rw.scratch(result.size());
  for (Int i = 0; i < result.size(); ++i)
    if (words[i] = toWord(conversion.lift(pieces->members[i], result[i])); words[i] == 0)
      return false;
  result = Span<Word>(words, result.size());
  return true;
}

Value Pack(Rewriter &rw, Type type, List<Value> parts) {
  return rw.driver().conversion.pack(type, rw.values(parts));
}

bool Lift(Rewriter &rw, Type type, Value value, Value &result) {
  result = rw.driver().conversion.lift(type, value);
  return static_cast<bool>(result);
}

bool Flatten(Rewriter &rw, List<Value> values, List<Value> &result) {
  ListBuilder leaves;
  leaves.reserve(rw, values.size());
  for (Value value : values)
    if (Value converted = rw.loweredYet(value)) [[likely]]
      leaves.push(rw, toWord(converted));
    else if (!rw.driver().conversion.flatten(value, leaves))
      return false;
  result = leaves.words();
  return true;
}

bool FlatTypes(Rewriter &rw, List<Type> types, List<Type> &result) {
  ListBuilder leaves;
  leaves.reserve(rw, types.size());
  for (Type type : types)
    if (!rw.driver().conversion.flatTypes(type, leaves))
      return false;
  result = leaves.words();
  return true;
}

bool Regroup(Rewriter &rw, List<Type> types, List<Value> values, List<Value> &result) {
  List<Value> leaves = values;
  Word *words = rw.scratch(types.size());
  for (Int i = 0; i < types.size(); ++i)
    if (words[i] = toWord(rw.driver().conversion.regroup(types[i], leaves)); words[i] == 0)
      return false;
  result = Span<Word>(words, types.size());
  return leaves.empty();
}

bool Rebuild(Rewriter &rw, Value op, List<Type> types, List<Value> operands, Value &result) {
  const Node node = (*rw.body)[op];
  Span<Extra> extras = rw.body->extras(Op(op));
  auto *held = rw.scratchIds<Extra>(extras.size());
  std::copy(extras.begin(), extras.end(), held);
  result = rw.build(node.kind, rw.resultsType(types), node.attrs, rw.values(operands),
                    {held, extras.size()});
  return static_cast<bool>(result);
}

Int FreshNumber(Rewriter &rw) { return rw.driver().freshNumber++; }

Block NewBlock(Rewriter &rw, List<Type> types) {
  Driver &driver = rw.driver();
  return driver.isSweeping() ? driver.conversion.newBlock(types)
                             : driver.simplification.newBlock(types);
}

Nothing Start(Rewriter &rw, Block block) {
  rw.driver().placement.start(block);
  return {};
}

bool Goto(Rewriter &rw, Block block, List<Value> values, Edge &result) {
  result = rw.driver().isSweeping() ? rw.driver().conversion.edgeTo(block, values)
                                    : rw.body->addEdge(block, rw.values(values), rw.location);
  return static_cast<bool>(result);
}

bool Inline(Rewriter &rw, Region region, List<Value> arguments, List<Value> &result) {
  Driver &driver = rw.driver();
  return driver.isSweeping() ? driver.conversion.inlineRegion(region, arguments, result)
                             : driver.simplification.inlineRegion(region, arguments, result);
}

bool Parameters(Rewriter &rw, List<Type> types, List<Value> &result) {
  List<Type> leaves;
  if (!FlatTypes(rw, types, leaves))
    return false;
  Block block = NewBlock(rw, leaves);
  Start(rw, block);
  return Regroup(rw, types, ArgumentsOf(rw, block), result);
}

} // namespace spirule::prim
