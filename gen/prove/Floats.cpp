#include "Floats.h"

#include "llvm/ADT/APFloat.h"
#include "llvm/ADT/APSInt.h"

#include <algorithm>
#include <cmath>

namespace spirule::prove {
namespace {

using llvm::APFloat;

const llvm::fltSemantics &formatOf(unsigned width, unsigned exponent) {
  if (width == 16)
    return exponent == 8 ? APFloat::BFloat() : APFloat::IEEEhalf();
  return width == 32 ? APFloat::IEEEsingle() : APFloat::IEEEdouble();
}

/// A term is whether it is negative, and its factors.
using Sum = std::vector<std::pair<bool, std::vector<Bits>>>;
constexpr size_t kMostTerms = 256;

Sum product(const Sum &a, const Sum &b) {
  Sum terms;
  for (const auto &[isNegative, these] : a)
    for (const auto &[isOtherNegative, those] : b) {
      std::vector<Bits> &factors = terms.emplace_back(isNegative != isOtherNegative, these).second;
      factors.insert(factors.end(), those.begin(), those.end());
      std::ranges::sort(factors);
    }
  return terms;
}

Sum multipliedOut(Bits x, unsigned exponent) {
  uint64_t sign = uint64_t{1} << (x->width - 1);
  uint64_t one = ((uint64_t{1} << (exponent - 1)) - 1) << (x->width - exponent - 1);
  if (x->isConstant() && (x->number & ~sign) == one)
    return {{x->number != one, {}}};
  auto operand = [&](size_t i) { return multipliedOut(x->args[i], exponent); };
  if (x->kind == Formula::Xor && x->args[1]->is(static_cast<int64_t>(sign)))
    return product({{true, {}}}, operand(0));
  bool adds = isFloatOp(x, FloatOp::Add), fuses = isFloatOp(x, FloatOp::Fma);
  if (!adds && !fuses && !isFloatOp(x, FloatOp::Mul))
    return {{false, {x}}};
  Sum terms = adds ? operand(0) : product(operand(0), operand(1));
  if (adds || fuses)
    std::ranges::copy(operand(x->args.size() - 1), std::back_inserter(terms));
  std::ranges::sort(terms);
  return terms.size() > kMostTerms ? Sum{{false, {x}}} : terms;
}

} // namespace

std::optional<uint64_t> computeFloat(FloatOp op, unsigned width, unsigned operandWidth,
                                     const std::vector<uint64_t> &operands) {
  constexpr APFloat::roundingMode kModes[] = {APFloat::rmNearestTiesToEven,
                                              APFloat::rmTowardNegative, APFloat::rmTowardPositive,
                                              APFloat::rmTowardZero, APFloat::rmNearestTiesToAway};
  APFloat::roundingMode mode = kModes[op.mode];
  auto operand = [&](size_t i) {
    return APFloat(formatOf(operandWidth, op.operandExponent),
                   llvm::APInt(operandWidth, operands[i]));
  };
  bool isInexact = false;
  if (op.name == FloatOp::ToSigned || op.name == FloatOp::ToUnsigned) {
    llvm::APSInt whole(width, op.name == FloatOp::ToUnsigned);
    if (operand(0).convertToInteger(whole, mode, &isInexact) == APFloat::opInvalidOp)
      return std::nullopt;
    return whole.getZExtValue();
  }
  const llvm::fltSemantics &format = formatOf(width, op.resultExponent);
  bool takesInteger = op.name == FloatOp::FromSigned || op.name == FloatOp::FromUnsigned;
  APFloat result = takesInteger ? APFloat(format) : operand(0);
  switch (op.name) {
  case FloatOp::Add:
    result.add(operand(1), mode);
    break;
  case FloatOp::Mul:
    result.multiply(operand(1), mode);
    break;
  case FloatOp::Div:
    result.divide(operand(1), mode);
    break;
  case FloatOp::Remainder:
    result.mod(operand(1));
    break;
  case FloatOp::Fma:
    result.fusedMultiplyAdd(operand(1), operand(2), mode);
    break;
  case FloatOp::Whole:
    result.roundToIntegral(mode);
    break;
  case FloatOp::Sqrt:
    // A double has more than twice the digits of any narrower format, so it may round first.
    result = APFloat(std::sqrt(result.convertToDouble()));
    [[fallthrough]];
  case FloatOp::Convert:
    result.convert(format, mode, &isInexact);
    break;
  default:
    result.convertFromAPInt(llvm::APInt(operandWidth, operands[0]), op.name == FloatOp::FromSigned,
                            mode);
  }
  return (result.isNaN() ? APFloat::getQNaN(format) : result).bitcastToAPInt().getZExtValue();
}

bool isFloatOp(Bits formula, FloatOp::Name name) {
  return formula->kind == Formula::Float && formula->floatOp().name == name;
}

bool areRegrouped(Bits a, Bits b, unsigned exponentWidth) {
  return multipliedOut(a, exponentWidth) == multipliedOut(b, exponentWidth);
}

} // namespace spirule::prove
