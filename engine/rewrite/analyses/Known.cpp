#include "rewrite/analyses/Known.h"

#include <algorithm>
#include <bit>

namespace spirule {
namespace {

using Bits = uint64_t;
using Wide = __int128_t;
constexpr Bits kSign = Bits{1} << 63;

Bits lowMask(Int count) { return count >= 64 ? ~Bits{0} : (Bits{1} << count) - 1; }

/// With this range, unless that leaves 64 bits.
Known ranged(Wide least, Wide greatest, Bits zeros = 0, Bits ones = 0) {
  if (least < INT64_MIN || greatest > INT64_MAX)
    return Known{.zeros = zeros, .ones = ones}.tightened();
  return Known{Int(least), Int(greatest), zeros, ones}.tightened();
}

/// The fewest bits from which each of its numbers is sign-extended.
Int widthOf(const Known &a) {
  return std::bit_width(Bits(a.least < 0 ? ~a.least : 0) | Bits(std::max<Int>(a.greatest, 0))) + 1;
}

/// a + b + carry. A bit of the sum is known where those of a and b are, and the carry into it.
Known sum(const Known &a, const Known &b, bool carry) {
  Bits most = ~a.zeros + ~b.zeros + carry, fewest = a.ones + b.ones + carry;
  Bits carries = ~(most ^ a.zeros ^ b.zeros) | (fewest ^ a.ones ^ b.ones);
  Bits known = (a.zeros | a.ones) & (b.zeros | b.ones) & carries;
  return ranged(Wide{a.least} + b.least + carry, Wide{a.greatest} + b.greatest + carry,
                ~most & known, fewest & known);
}

Known inverted(const Known &a) { return {~a.greatest, ~a.least, a.ones, a.zeros}; }

Known product(const Known &a, const Known &b) {
  auto [least, greatest] = std::minmax({Wide{a.least} * b.least, Wide{a.least} * b.greatest,
                                        Wide{a.greatest} * b.least, Wide{a.greatest} * b.greatest});
  // Each factor is its known low bits plus a multiple of the first unknown one.
  Bits low = lowMask(std::min(std::countr_one(a.zeros | a.ones) + std::countr_one(b.zeros),
                              std::countr_one(b.zeros | b.ones) + std::countr_one(a.zeros)));
  return ranged(least, greatest, ~(a.ones * b.ones) & low, a.ones * b.ones & low);
}

Known quotient(const Known &a, const Known &b) {
  if (b.least < 1)
    return a.least >= 0 && b.least == 0 ? Known::between(0, a.greatest) : Known{};
  return Known::between(a.least / (a.least < 0 ? b.least : b.greatest),
                        a.greatest / (a.greatest < 0 ? b.greatest : b.least));
}

Known remainder(const Known &a, const Known &b) {
  if (b.least < 0)
    return Known::between(std::min<Int>(a.least, 0), std::max<Int>(a.greatest, 0));
  Int most = std::max<Int>(b.greatest, 1) - 1;
  Bits low = lowMask(std::countr_one(b.zeros));
  return ranged(std::clamp<Int>(a.least, -most, 0), std::clamp<Int>(a.greatest, 0, most),
                a.zeros & low, a.ones & low);
}

Known bitwise(const Known &a, const Known &b, Bits zeros, Bits ones) {
  Known result = Known::ofWidth(std::max(widthOf(a), widthOf(b)));
  return ranged(result.least, result.greatest, zeros, ones);
}

Known conjunction(const Known &a, const Known &b) {
  Known result = bitwise(a, b, a.zeros | b.zeros, a.ones & b.ones);
  for (const Known *operand : {&a, &b})
    if (operand->least >= 0)
      result.greatest = std::min(result.greatest, operand->greatest);
  return result;
}

Known shiftedRight(const Known &a, const Known &by) {
  if (by.least < 0 || by.greatest > 63)
    return Known::between(std::min<Int>(a.least, 0), std::max<Int>(a.greatest, 0));
  Int least = a.least >> (a.least < 0 ? by.least : by.greatest);
  Int greatest = a.greatest >> (a.greatest < 0 ? by.greatest : by.least);
  return by.isExact() ? ranged(least, greatest, Int(a.zeros) >> by.least, Int(a.ones) >> by.least)
                      : ranged(least, greatest);
}

Known shiftedLeft(const Known &a, const Known &by) {
  if (by.least < 0 || by.greatest > 62)
    return Known{.zeros = lowMask(std::countr_one(a.zeros))}.tightened();
  Known result = product(a, ranged(Int{1} << by.least, Int{1} << by.greatest, lowMask(by.least)));
  return by.isExact() ? ranged(result.least, result.greatest, result.zeros | a.zeros << by.least,
                               result.ones | a.ones << by.least)
                      : result;
}

Known truth(bool always, bool never) {
  return always || never ? Known::exactly(always ? 1 : 0) : Known::between(0, 1);
}

Known less(const Known &a, const Known &b) {
  return truth(a.greatest < b.least, b.greatest <= a.least);
}

/// A number that compares, read as signed, as this one does when read as unsigned.
Known biased(const Known &a) {
  bool straddles = a.least < 0 && a.greatest >= 0;
  return straddles ? Known{} : Known{Int(Bits(a.least) ^ kSign), Int(Bits(a.greatest) ^ kSign)};
}

} // namespace

Known Known::tightened() const {
  Known result = *this;
  if ((least ^ greatest) >= 0) {
    Bits shared = ~lowMask(std::bit_width(Bits(least ^ greatest)));
    result.zeros |= ~Bits(least) & shared;
    result.ones |= Bits(least) & shared;
  }
  Bits open = ~(result.zeros | result.ones);
  result.least = std::max(least, Int(result.ones | (open & kSign)));
  result.greatest = std::min(greatest, Int(result.ones | (open & ~kSign)));
  return result;
}

Known Known::signExtended(Int width) const {
  Known all = ofWidth(width);
  if (all.least <= least && greatest <= all.greatest)
    return *this;
  auto extended = [&](Bits bits) { return Int(bits << (64 - width)) >> (64 - width); };
  // The range survives if it wraps as a whole.
  if (Bits(greatest) - Bits(least) <= lowMask(width) && extended(least) <= extended(greatest))
    all = {extended(least), extended(greatest)};
  return ranged(all.least, all.greatest, extended(zeros), extended(ones));
}

Known Known::zeroExtended(Int width) const {
  Bits mask = lowMask(width);
  if (width >= 64 || (least >= 0 && Bits(greatest) <= mask))
    return *this;
  bool whole = least >> width == greatest >> width;
  return ranged(whole ? least & mask : 0, whole ? greatest & mask : mask, zeros | ~mask,
                ones & mask);
}

Known either(const Known &a, const Known &b) {
  return {std::min(a.least, b.least), std::max(a.greatest, b.greatest), a.zeros & b.zeros,
          a.ones & b.ones};
}

Known apply(formula::Step step, const Known &a, const Known &b) {
  using namespace formula;
  bool natural = a.least >= 0 && b.least >= 0;
  bool isWidth = b.isExact() && b.least >= 1 && b.least <= 64;
  switch (step) {
  case Add:
    return sum(a, b, false);
  case Sub:
    return sum(a, inverted(b), true);
  case Mul:
    return product(a, b);
  case Div:
    return quotient(a, b);
  case Rem:
    return remainder(a, b);
  case DivU:
    return natural ? quotient(a, b) : Known{};
  case RemU:
    return natural        ? remainder(a, b)
           : b.least >= 0 ? Known::between(0, std::max<Int>(b.greatest, 1) - 1)
                          : Known{};
  case BitAnd:
    return conjunction(a, b);
  case BitOr:
    return inverted(conjunction(inverted(a), inverted(b)));
  case BitXor:
    return bitwise(a, b, (a.zeros & b.zeros) | (a.ones & b.ones),
                   (a.zeros & b.ones) | (a.ones & b.zeros));
  case Shl:
    return shiftedLeft(a, b);
  case ShrS:
    return shiftedRight(a, b);
  case ShrU:
    return a.least >= 0   ? shiftedRight(a, b)
           : b.least >= 1 ? Known::between(0, Int(~Bits{0} >> std::min<Int>(b.least, 63)))
                          : Known{};
  case Signed:
    return isWidth ? a.signExtended(b.least) : Known{};
  case Unsigned:
    return isWidth ? a.zeroExtended(b.least) : Known{};
  case Min:
  case Max: {
    auto pick = [&](Int x, Int y) { return step == Min ? std::min(x, y) : std::max(x, y); };
    return ranged(pick(a.least, b.least), pick(a.greatest, b.greatest), a.zeros & b.zeros,
                  a.ones & b.ones);
  }
  case MinU:
    if (natural || (a.least < 0 && b.least < 0))
      return natural ? apply(Min, a, b) : either(a, b);
    return ranged(0, a.least >= 0 ? a.greatest : b.greatest, a.zeros & b.zeros, a.ones & b.ones);
  case MaxU:
    return natural ? apply(Max, a, b) : either(a, b);
  case Less:
    return less(a, b);
  case AtMost:
    return truth(a.greatest <= b.least, b.greatest < a.least);
  case LessU:
    return less(biased(a), biased(b));
  case Equal:
    return truth(a.isExact() && b.isExact() && a.least == b.least,
                 a.greatest < b.least || b.greatest < a.least ||
                     ((a.zeros & b.ones) | (a.ones & b.zeros)) != 0);
  default:
    return {};
  }
}

} // namespace spirule
