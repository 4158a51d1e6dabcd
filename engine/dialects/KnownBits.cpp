// What the spirv ops behind an integer tell of its upper bits. The search is shallow, so it takes
// constant time and keeps no state.
#include "generated/ops/SPIRVArithmetic.h"
#include "generated/ops/SPIRVBase.h"
#include "generated/ops/SPIRVExtended.h"
#include "generated/prelude/Primitives.h"
#include "generated/rules/types/Bits.h"
#include "spirule/rewrite/Primitives.h"

#include <algorithm>
#include <bit>

namespace spirule {
namespace {

constexpr int kDepth = 5;

/// How many upper bits are zero, and how many equal the highest, in every lane.
struct UpperBits {
  Int zeros = 0, signs = 1;
};

class Analysis {
public:
  explicit Analysis(Rewriter &rewriter) : rw_(rewriter), body_(*rewriter.body) {}

  UpperBits of(Value value, int depth) const {
    Int width = widthOf(value);
    if (width < 2 || width > 64 || depth == 0)
      return {};
    UpperBits known = fromOp(Op(value), width, depth - 1);
    known.zeros = std::clamp<Int>(known.zeros, 0, width);
    known.signs = std::clamp<Int>(std::max(known.signs, known.zeros), 1, width);
    return known;
  }

private:
  Int widthOf(Value value) const {
    Int width = 0;
    return prim::BitWidth(rw_, body_.type(value), width) ? width : 0;
  }

  /// A constant operand below `limit`, or -1.
  Int smallConstant(Op op, uint32_t index, Int limit) const {
    Int number = 0;
    bool isSmall =
        prim::Const(rw_, body_.operand(op, index), number) && number >= 0 && number < limit;
    return isSmall ? number : -1;
  }

  static UpperBits ofNumber(Int number, Int width) {
    Int top = static_cast<Int>(static_cast<uint64_t>(number) << (64 - width));
    auto bits = static_cast<uint64_t>(top);
    return {std::countl_zero(bits), top < 0 ? std::countl_one(bits) : 0};
  }

  /// What holds for two operands alike. The second is not looked at if nothing holds for the first.
  UpperBits common(Op op, uint32_t first, int depth) const {
    UpperBits a = of(body_.operand(op, first), depth);
    if (a.zeros == 0 && a.signs == 1)
      return a;
    UpperBits b = of(body_.operand(op, first + 1), depth);
    return {std::min(a.zeros, b.zeros), std::min(a.signs, b.signs)};
  }

  UpperBits fromOp(Op op, Int width, int depth) const {
    auto operand = [&](uint32_t index) { return of(body_.operand(op, index), depth); };
    switch (body_.kind(op)) {
    case op::spirv_Constant: {
      Int number = 0;
      return prim::Const(rw_, op, number) ? ofNumber(number, width) : UpperBits{};
    }
    case op::spirv_BitwiseAnd:
    case op::spirv_GL_UMin:
    case op::spirv_CL_u_min: {
      UpperBits a = operand(0), b = operand(1);
      return {std::max(a.zeros, b.zeros), std::min(a.signs, b.signs)};
    }
    case op::spirv_BitwiseOr:
    case op::spirv_BitwiseXor:
    case op::spirv_GL_UMax:
    case op::spirv_CL_u_max:
    case op::spirv_GL_SMin:
    case op::spirv_CL_s_min:
    case op::spirv_GL_SMax:
    case op::spirv_CL_s_max:
      return common(op, 0, depth);
    case op::spirv_Select:
      return common(op, 1, depth);
    case op::spirv_IAdd: {
      UpperBits both = common(op, 0, depth);
      return {both.zeros - 1, both.signs - 1};
    }
    case op::spirv_ISub:
      return {0, common(op, 0, depth).signs - 1};
    case op::spirv_IMul: {
      UpperBits a = operand(0);
      UpperBits b = a.signs > 1 ? operand(1) : UpperBits{};
      return {a.zeros + b.zeros - width, a.signs + b.signs - width - 1};
    }
    case op::spirv_UDiv:
      return {operand(0).zeros};
    case op::spirv_UMod:
      return {std::max(operand(0).zeros, operand(1).zeros)};
    case op::spirv_ShiftLeftLogical: {
      Int by = smallConstant(op, 1, width);
      UpperBits a = by < 0 ? UpperBits{} : operand(0);
      return by < 0 ? a : UpperBits{a.zeros - by, a.signs - by};
    }
    case op::spirv_ShiftRightLogical:
      return {operand(0).zeros + std::max<Int>(smallConstant(op, 1, width), 0)};
    case op::spirv_ShiftRightArithmetic: {
      Int by = std::max<Int>(smallConstant(op, 1, width), 0);
      UpperBits a = operand(0);
      return {a.zeros > 0 ? a.zeros + by : 0, a.signs + by};
    }
    case op::spirv_BitFieldUExtract:
    case op::spirv_BitFieldSExtract: {
      Int count = smallConstant(op, 2, width);
      if (count < 0)
        return {};
      return {body_.kind(op) == op::spirv_BitFieldUExtract ? width - count : 0,
              body_.kind(op) == op::spirv_BitFieldSExtract ? width - count + 1 : 0};
    }
    case op::spirv_UConvert:
    case op::spirv_SConvert: {
      Int added = width - widthOf(body_.operand(op, 0));
      UpperBits a = operand(0);
      if (body_.kind(op) == op::spirv_UConvert && added > 0)
        return {a.zeros + added};
      return {a.zeros > 0 ? a.zeros + added : 0, a.signs + added};
    }
    default:
      return {};
    }
  }

  Rewriter &rw_;
  const Body &body_;
};

} // namespace

Int prim::KnownSignBits(Rewriter &rewriter, Value value) {
  return Analysis(rewriter).of(value, kDepth).signs;
}

Int prim::KnownLeadingZeros(Rewriter &rewriter, Value value) {
  return Analysis(rewriter).of(value, kDepth).zeros;
}

} // namespace spirule
