#include "Bits.h"

#include "Floats.h"

#include "llvm/ADT/DenseSet.h"

#include <algorithm>
#include <bit>
#include <tuple>

namespace spirule::prove {
namespace {

using F = Formula;

uint64_t lowMask(unsigned width) { return width >= 64 ? ~uint64_t{0} : (uint64_t{1} << width) - 1; }

uint64_t mixed(uint64_t word) {
  word = (word ^ (word >> 30)) * 0xBF58476D1CE4E5B9;
  word = (word ^ (word >> 27)) * 0x94D049BB133111EB;
  return word ^ (word >> 31);
}

/// By content, with constants last.
bool goesBefore(Bits a, Bits b) {
  if (a->isConstant() != b->isConstant())
    return b->isConstant();
  return std::tie(a->outline, a->firstVariable, a->digest) <
         std::tie(b->outline, b->firstVariable, b->digest);
}

void collectParts(Bits formula, llvm::DenseSet<Bits> &seen, std::vector<Bits> &parts) {
  if (!seen.insert(formula).second)
    return;
  for (Bits arg : formula->args)
    collectParts(arg, seen, parts);
  parts.push_back(formula);
}

/// Squaring again and again would give very many.
constexpr size_t kMostFactors = 16;

void collectFactors(Bits a, std::vector<Bits> &factors) {
  if (a->kind != F::Mul || factors.size() > kMostFactors)
    return factors.push_back(a);
  for (Bits factor : a->args)
    collectFactors(factor, factors);
}

/// How many of the lowest bits determine the rest, as their extension by sign or by zeros.
unsigned significantBits(Bits a, bool isSigned) {
  if (a->isConstant())
    return isSigned ? std::bit_width<uint64_t>(std::max(a->asSigned(), ~a->asSigned())) + 1
                    : std::max<unsigned>(std::bit_width(a->number), 1);
  if (a->kind == F::SignExtension && isSigned)
    return a->args[0]->width;
  if (a->kind == F::Join && a->args[0]->is(0))
    return significantBits(a->args[1], false) + (isSigned ? 1 : 0);
  return a->width;
}

} // namespace

void Digest::add(uint64_t word) {
  low = mixed(low + word + 0x9E3779B97F4A7C15);
  high = mixed(std::rotl(high, 29) ^ word ^ (low * 0xD1342543DE82EF95));
}

bool Formula::is(int64_t value) const {
  return isConstant() && number == (static_cast<uint64_t>(value) & lowMask(width));
}

int64_t Formula::asSigned() const {
  return static_cast<int64_t>(number << (64 - width)) >> (64 - width);
}

FloatOp Formula::floatOp() const { return std::bit_cast<FloatOp>(static_cast<uint32_t>(number)); }

std::vector<Bits> partsOf(Bits formula) {
  llvm::DenseSet<Bits> seen;
  std::vector<Bits> parts;
  collectParts(formula, seen, parts);
  return parts;
}

Bits Formulas::make(F::Kind kind, unsigned width, std::vector<Bits> args, uint64_t number) {
  Digest digest;
  digest.add(kind << 8 | width);
  digest.add(number);
  for (Bits arg : args) {
    digest.add(arg->digest.high);
    digest.add(arg->digest.low);
  }
  Bits &shared = shared_[digest];
  if (shared)
    return shared;
  F &made = formulas_.emplace_back(F{kind, width, number, std::move(args), digest});
  made.id = formulas_.size() - 1;
  made.outline = mixed(mixed(kind << 8 | width) + (kind == F::Variable ? 0 : number));
  if (kind == F::Variable) {
    made.firstVariable = number;
    made.variables.set(number % made.variables.size());
  }
  for (Bits arg : made.args) {
    made.outline = mixed(made.outline * 3 + arg->outline);
    made.firstVariable = std::min(made.firstVariable, arg->firstVariable);
    made.variables |= arg->variables;
  }
  return shared = &made;
}

Bits Formulas::constant(uint64_t value, unsigned width) {
  value &= lowMask(width);
  Bits &shared = width == 1                             ? truths_[value]
                 : width == 64 && value < small_.size() ? small_[value]
                                                        : constants_[{value, width}];
  return shared ? shared : shared = make(F::Constant, width, {}, value);
}

Bits Formulas::variable(uint64_t index, unsigned width) {
  return make(F::Variable, width, {}, index);
}

/// A sum, product, quotient or root of narrow floats that is taken in a double, and then rounded to
/// their format, is as if rounded once: a double has more than twice their digits and two more.
Bits Formulas::withoutDouble(FloatOp rounding, unsigned width, Bits wide) {
  if (rounding.name != FloatOp::Convert || rounding.mode != FloatOp::Even || width > 32 ||
      wide->kind != F::Float || wide->width != 64)
    return nullptr;
  FloatOp op = wide->floatOp();
  if ((op.name > FloatOp::Div && op.name != FloatOp::Sqrt) || op.mode != FloatOp::Even)
    return nullptr;
  std::vector<Bits> operands;
  for (Bits arg : wide->args) {
    bool isNegated = arg->kind == F::Xor && arg->args[1]->is(INT64_MIN);
    Bits widened = isNegated ? arg->args[0] : arg;
    if (!isFloatOp(widened, FloatOp::Convert) || widened->args[0]->width != width ||
        widened->floatOp().operandExponent != rounding.resultExponent)
      return nullptr;
    operands.push_back(
        differ(widened->args[0], constant(uint64_t{isNegated ? 1U : 0U} << (width - 1), width)));
  }
  op.operandExponent = op.resultExponent = rounding.resultExponent;
  return floating(op, width, std::move(operands));
}

Bits Formulas::floating(FloatOp op, unsigned width, std::vector<Bits> args) {
  if (Bits narrow = withoutDouble(op, width, args[0]))
    return narrow;
  // Widening loses nothing, so a conversion may start from before it.
  if (Bits wide = args[0]; op.name == FloatOp::Convert && wide->kind == F::Float &&
                           wide->floatOp().name == FloatOp::Convert &&
                           wide->args[0]->width < wide->width) {
    op.operandExponent = wide->floatOp().operandExponent;
    args = wide->args;
  }
  if (op.name == FloatOp::Convert && args[0]->width < width)
    op.mode = FloatOp::Even;
  if (op.name == FloatOp::Add || op.name == FloatOp::Mul)
    std::sort(args.begin(), args.end(), goesBefore);
  // The factors commute, and it does not matter which of them is negated.
  if (op.name == FloatOp::Fma) {
    Bits sign = constant(uint64_t{1} << (width - 1), width), flips = constant(0, width);
    for (size_t i = 0; i < 2; ++i)
      if (args[i]->kind == F::Xor && args[i]->args[1] == sign) {
        args[i] = args[i]->args[0];
        flips = differ(flips, sign);
      }
    std::sort(args.begin(), args.begin() + 2, goesBefore);
    args[0] = differ(args[0], flips);
  }
  if (std::all_of(args.begin(), args.end(), [](Bits arg) { return arg->isConstant(); })) {
    std::vector<uint64_t> numbers;
    numbers.reserve(args.size());
    for (Bits arg : args)
      numbers.push_back(arg->number);
    if (auto result = computeFloat(op, width, args[0]->width, numbers))
      return constant(*result, width);
  }
  return make(F::Float, width, std::move(args), std::bit_cast<uint32_t>(op));
}

//===- Logic ----------------------------------------------------------------------------------===//

Bits Formulas::invert(Bits a) {
  if (a->isConstant())
    return constant(~a->number, a->width);
  if (a->kind == F::Join)
    return join(invert(a->args[0]), invert(a->args[1]));
  if (a->kind == F::SignExtension)
    return resizeS(invert(a->args[0]), a->width);
  return a->kind == F::Not ? a->args[0] : make(F::Not, a->width, {a});
}

/// As runs of its own bits and of zeros.
Bits Formulas::masked(Bits a, uint64_t mask) {
  unsigned run = std::min<unsigned>(
      (mask & 1) != 0 ? std::countr_one(mask) : std::countr_zero(mask), a->width);
  Bits lower = (mask & 1) != 0 ? slice(a, 0, run) : constant(0, run);
  return run == a->width ? lower : join(masked(slice(a, run, a->width - run), mask >> run), lower);
}

Bits Formulas::all(std::vector<Bits> parts) {
  unsigned width = parts.empty() ? 1 : parts[0]->width;
  uint64_t mask = lowMask(width);
  std::vector<Bits> flat;
  for (Bits part : parts) {
    if (part->isConstant())
      mask &= part->number;
    else if (part->kind == F::And)
      flat.insert(flat.end(), part->args.begin(), part->args.end());
    else
      flat.push_back(part);
  }
  std::sort(flat.begin(), flat.end(), goesBefore);
  flat.erase(std::unique(flat.begin(), flat.end()), flat.end());
  auto has = [&](Bits part) { return std::find(flat.begin(), flat.end(), part) != flat.end(); };
  for (Bits part : flat) {
    Bits denied = part->kind == F::Not ? part->args[0] : nullptr;
    if (denied &&
        (denied->kind == F::And ? std::all_of(denied->args.begin(), denied->args.end(), has)
                                : has(denied)))
      mask = 0;
  }
  if (mask == 0 || flat.empty())
    return constant(mask, width);
  // Fields that were shifted into place meet piece by piece.
  for (Bits part : flat)
    if (flat.size() > 1 && part->kind == F::Join) {
      unsigned cut = part->args[1]->width;
      std::vector<Bits> upper, lower;
      for (Bits each : flat) {
        upper.push_back(slice(each, cut, width - cut));
        lower.push_back(slice(each, 0, cut));
      }
      return masked(join(all(upper), all(lower)), mask);
    }
  Bits whole = flat.size() == 1 ? flat[0] : make(F::And, width, std::move(flat));
  return masked(whole, mask);
}

Bits Formulas::differ(Bits a, Bits b) {
  if (goesBefore(b, a))
    std::swap(a, b);
  if (a->isConstant() || a == b)
    return constant(a->number ^ b->number, a->width);
  if (b->is(0) || b->is(-1))
    return b->is(0) ? a : invert(a);
  if (b->isConstant() && a->kind == F::Xor && a->args[1]->isConstant())
    return differ(a->args[0], differ(a->args[1], b));
  if (a->kind == F::Not || b->kind == F::Not)
    return invert(a->kind == F::Not ? differ(a->args[0], b) : differ(a, b->args[0]));
  return make(F::Xor, a->width, {a, b});
}

Bits Formulas::choice(Bits condition, Bits a, Bits b) {
  if (condition->isConstant() || a == b)
    return condition->is(0) ? b : a;
  if (condition->kind == F::Not)
    return choice(condition->args[0], b, a);
  if (a->width == 1 && a->isConstant())
    return a->is(0) ? both(invert(condition), b) : either(condition, b);
  if (a->width == 1 && b->isConstant())
    return b->is(0) ? both(condition, a) : implies(condition, a);
  if (b->is(0) && (a->is(1) || a->is(-1)))
    return a->is(1) ? resizeU(condition, a->width) : resizeS(condition, a->width);
  return make(F::Choice, a->width, {condition, a, b});
}

Bits Formulas::equal(Bits a, Bits b) {
  if (a == b || (a->isConstant() && b->isConstant()))
    return truth(a == b);
  if (a->width == 1)
    return invert(differ(a, b));
  for (bool isSigned : {true, false})
    if (unsigned bits = std::max(significantBits(a, isSigned), significantBits(b, isSigned));
        bits < a->width)
      return equal(slice(a, 0, bits), slice(b, 0, bits));
  if (goesBefore(b, a))
    std::swap(a, b);
  return make(F::Equal, 1, {a, b});
}

Bits Formulas::lessU(Bits a, Bits b) {
  if (a == b || b->is(0) || (a->isConstant() && b->isConstant()))
    return truth(a != b && !b->is(0) && a->number < b->number);
  // Either extension keeps the unsigned order.
  for (bool isSigned : {false, true})
    if (unsigned bits = std::max(significantBits(a, isSigned), significantBits(b, isSigned));
        bits < a->width)
      return lessU(slice(a, 0, bits), slice(b, 0, bits));
  return a->width == 1 ? both(invert(a), b) : make(F::LessU, 1, {a, b});
}

Bits Formulas::lessS(Bits a, Bits b) {
  if (b->is(0))
    return isNegative(a);
  unsigned bits = std::min(std::max(significantBits(a, true), significantBits(b, true)), a->width);
  Bits sign = constant(uint64_t{1} << (bits - 1), bits);
  return lessU(differ(slice(a, 0, bits), sign), differ(slice(b, 0, bits), sign));
}

//===- Arithmetic -----------------------------------------------------------------------------===//

Bits Formulas::add(Bits a, Bits b) {
  if (goesBefore(b, a))
    std::swap(a, b);
  if (a->isConstant())
    return constant(a->number + b->number, a->width);
  if (a->width == 1)
    return differ(a, b);
  if (b->is(0))
    return a;
  if (a == b)
    return shift(F::Shl, a, constant(1));
  if (unsigned bits = std::max(significantBits(a, false), significantBits(b, false)) + 1;
      bits < a->width)
    return resizeU(add(slice(a, 0, bits), slice(b, 0, bits)), a->width);
  return make(F::Add, a->width, {a, b});
}

Bits Formulas::multiply(Bits a, Bits b) {
  std::vector<Bits> factors;
  collectFactors(a, factors);
  collectFactors(b, factors);
  if (factors.size() > kMostFactors)
    factors = {a, b};
  if (a->width == 1)
    return all(factors);
  std::sort(factors.begin(), factors.end(), goesBefore);
  uint64_t scale = 1;
  Bits product = nullptr;
  for (Bits factor : factors) {
    if (factor->isConstant())
      scale *= factor->number;
    else
      product = product ? make(F::Mul, a->width, {product, factor}) : factor;
  }
  Bits known = constant(scale, a->width);
  if (!product || known->is(0))
    return known;
  if (std::has_single_bit(known->number))
    return shift(F::Shl, product, constant(std::countr_zero(known->number)));
  return make(F::Mul, a->width, {product, known});
}

Bits Formulas::nonlinear(F::Kind kind, Bits a, Bits b) {
  unsigned width = a->width;
  bool divides = kind == F::DivU || kind == F::RemU;
  if (divides && b->isConstant() && std::has_single_bit(b->number))
    return kind == F::DivU ? shift(F::ShrU, a, constant(std::countr_zero(b->number)))
                           : masked(a, b->number - 1);
  if (!divides && goesBefore(b, a))
    std::swap(a, b);
  if (!a->isConstant() || !b->isConstant())
    return make(kind, width, {a, b});
  if (kind == F::MulHighS)
    return constant(static_cast<uint64_t>(__int128_t{a->asSigned()} * b->asSigned() >> width),
                    width);
  if (kind == F::MulHighU)
    return constant(static_cast<uint64_t>(__uint128_t{a->number} * b->number >> width), width);
  if (b->is(0))
    return kind == F::DivU ? invert(b) : a;
  return constant(kind == F::DivU ? a->number / b->number : a->number % b->number, width);
}

Bits Formulas::divideS(Bits a, Bits b) {
  Bits size = nonlinear(F::DivU, magnitude(a), magnitude(b));
  return choice(differ(isNegative(a), isNegative(b)), negate(size), size);
}

Bits Formulas::remainderS(Bits a, Bits b) {
  Bits size = nonlinear(F::RemU, magnitude(a), magnitude(b));
  return choice(isNegative(a), negate(size), size);
}

Bits Formulas::shift(F::Kind kind, Bits a, Bits by) {
  unsigned width = a->width;
  if (by->isConstant()) {
    auto count =
        static_cast<unsigned>(std::min<uint64_t>(by->number, kind == F::ShrS ? width - 1 : width));
    if (count == 0 || count == width)
      return count == 0 ? a : constant(0, width);
    if (kind == F::Shl)
      return join(slice(a, 0, width - count), constant(0, count));
    Bits kept = slice(a, count, width - count);
    return kind == F::ShrS ? resizeS(kept, width) : resizeU(kept, width);
  }
  bool isSigned = kind == F::ShrS;
  if (unsigned bits = significantBits(a, isSigned); kind != F::Shl && bits < width) {
    Bits narrow = shift(kind, slice(a, 0, bits), by);
    return isSigned ? resizeS(narrow, width) : resizeU(narrow, width);
  }
  return a->is(0) ? a : make(kind, width, {a, slice(by, 0, significantBits(by, false))});
}

/// As the sum of its halves' counts, so that counting by words gives the same formula.
Bits Formulas::countOnes(Bits a) {
  if (a->isConstant())
    return constant(std::popcount(a->number));
  if (a->width == 1)
    return resizeU(a, 64);
  unsigned half = std::bit_ceil(a->width) / 2;
  return add(countOnes(slice(a, 0, half)), countOnes(slice(a, half, a->width - half)));
}

Bits Formulas::countZeros(Bits a, bool leading) {
  constexpr unsigned kCountWidth = 7;
  Bits count = constant(a->width, kCountWidth);
  for (unsigned i = a->width; i-- > 0;)
    count = choice(slice(a, leading ? a->width - 1 - i : i, 1), constant(i, kCountWidth), count);
  return resizeU(count, 64);
}

//===- Widths ---------------------------------------------------------------------------------===//

Bits Formulas::slice(Bits a, unsigned first, unsigned width) {
  if (width == a->width)
    return a;
  if (a->isConstant())
    return constant(a->number >> first, width);
  std::pair key(a, first << 8 | width);
  if (auto found = slices_.find(key); found != slices_.end())
    return found->second;
  Bits made = sliceAnew(a, first, width);
  return slices_[key] = made;
}

/// Moves the cut toward the leaves, so that arithmetic on 64 bits shrinks to the bits that count.
Bits Formulas::sliceAnew(Bits a, unsigned first, unsigned width) {
  const std::vector<Bits> &args = a->args;
  unsigned end = first + width;
  auto part = [&](size_t i) { return slice(args[i], first, width); };
  auto low = [&](size_t i) { return slice(args[i], 0, end); };
  switch (a->kind) {
  case F::Not:
    return invert(part(0));
  case F::And: {
    std::vector<Bits> parts;
    for (size_t i = 0; i < args.size(); ++i)
      parts.push_back(part(i));
    return all(parts);
  }
  case F::Xor:
    return differ(part(0), part(1));
  case F::Choice:
    return choice(args[0], part(1), part(2));
  case F::Slice:
    return slice(args[0], first + a->number, width);
  case F::Join: {
    unsigned cut = args[1]->width;
    if (end <= cut || first >= cut)
      return end <= cut ? part(1) : slice(args[0], first - cut, width);
    return join(slice(args[0], 0, end - cut), slice(args[1], first, cut - first));
  }
  case F::SignExtension: {
    unsigned from = std::min(first, args[0]->width - 1);
    return resizeS(slice(args[0], from, std::min(width, args[0]->width - from)), width);
  }
  case F::Add:
  case F::Mul:
  case F::Shl:
    if (end == a->width)
      break;
    return slice(a->kind == F::Add   ? add(low(0), low(1))
                 : a->kind == F::Mul ? multiply(low(0), low(1))
                                     : shift(F::Shl, low(0), args[1]),
                 first, width);
  default:
    break;
  }
  return make(F::Slice, width, {a}, first);
}

Bits Formulas::join(Bits upper, Bits lower) {
  unsigned width = upper->width + lower->width;
  if (upper->isConstant() && lower->isConstant())
    return constant(upper->number << lower->width | lower->number, width);
  if (upper->isConstant() && lower->kind == F::Join && lower->args[0]->isConstant())
    return join(join(upper, lower->args[0]), lower->args[1]);
  if (upper->kind == F::Slice && upper->number >= lower->width &&
      slice(upper->args[0], upper->number - lower->width, lower->width) == lower &&
      (lower->kind == F::Slice && lower->args[0] == upper->args[0]))
    return slice(upper->args[0], lower->number, width);
  return make(F::Join, width, {upper, lower});
}

Bits Formulas::resizeS(Bits a, unsigned width) {
  if (width <= a->width)
    return slice(a, 0, width);
  if (a->isConstant())
    return constant(a->asSigned(), width);
  if (a->kind == F::Join && a->args[0]->isConstant())
    return join(resizeS(a->args[0], width - a->args[1]->width), a->args[1]);
  return make(F::SignExtension, width, {a->kind == F::SignExtension ? a->args[0] : a});
}

Bits Formulas::resizeU(Bits a, unsigned width) {
  return width <= a->width ? slice(a, 0, width) : join(constant(0, width - a->width), a);
}

} // namespace spirule::prove
