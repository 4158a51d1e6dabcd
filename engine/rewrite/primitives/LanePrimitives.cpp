// Evaluating an op's meaning on each lane of its constant operands.
#include "generated/prelude/Builtin.h"
#include "generated/prelude/Primitives.h"
#include "spirule/rewrite/Primitives.h"

namespace spirule::prim {
namespace {

/// Of an integer type or its vector, if that is at most 64; else 0.
Int laneWidth(Rewriter &rw, Type type) {
  Type scalar = ScalarOf(rw, type);
  if (rw.terms.is<IndexType>(scalar))
    return 64;
  bool isInteger = rw.terms.is<IntType>(scalar) || rw.terms.is<SignedType>(scalar) ||
                   rw.terms.is<UnsignedType>(scalar);
  Int width = 0;
  return isInteger && BitWidth(rw, scalar, width) && width <= 64 ? width : 0;
}

/// One number if all lanes are equal. Empty if the value is no constant.
List<Int> lanesOf(Rewriter &rw, Value value) {
  Attribute literal;
  if (!ConstAttr(rw, value, literal))
    return {};
  if (auto dense = rw.terms.as<DenseAttr>(literal))
    return dense->elements;
  auto number = rw.terms.as<IntAttr>(literal);
  return number ? rw.list(Span<Int>(&number->value, 1)) : List<Int>{};
}

} // namespace

bool EvaluateLanes(Rewriter &rw, Value value, List<Int> &result) {
  Op op(value);
  constexpr size_t kMaxArity = 4;
  Evaluator evaluate = rw.rules.ops[rw.body->kind(op)].evaluate;
  Span<Value> operands = rw.body->operands(op);
  Int resultWidth = laneWidth(rw, rw.body->type(op));
  if (!evaluate || resultWidth == 0 || operands.size() > kMaxArity)
    return false;

  List<Int> inputs[kMaxArity];
  Int widths[kMaxArity] = {}, count = 1;
  for (size_t i = 0; i < operands.size(); ++i) {
    inputs[i] = lanesOf(rw, operands[i]);
    widths[i] = laneWidth(rw, rw.body->type(operands[i]));
    Int size = inputs[i].size();
    if (size == 0 || widths[i] == 0 || (size != 1 && count != 1 && size != count))
      return false;
    count = size == 1 ? count : size;
  }

  bool isUnsigned = resultWidth == 1 || rw.terms.is<UnsignedType>(ScalarOf(rw, rw.body->type(op)));
  Word *lanes = rw.scratch(static_cast<size_t>(count));
  for (Int lane = 0; lane < count; ++lane) {
    Int arguments[kMaxArity] = {}, number = 0;
    for (size_t i = 0; i < operands.size(); ++i)
      arguments[i] = Signed(rw, inputs[i][inputs[i].size() == 1 ? 0 : lane], widths[i]);
    if (!evaluate(rw, op, arguments, widths[0], resultWidth, number))
      return false;
    lanes[lane] = isUnsigned ? Unsigned(rw, number, resultWidth) : Signed(rw, number, resultWidth);
  }
  result = Span<Word>(lanes, static_cast<size_t>(count));
  return true;
}

} // namespace spirule::prim
