// What fast-math flags mean. Some make poison, some let a result go either way, and the others are
// only handed on.
#include "Floats.h"
#include "Path.h"

#include <algorithm>

namespace spirule::prove {
namespace {

bool rounds(Bits result) { return result->kind == Formula::Float; }

FloatOp renamed(Bits formula, FloatOp::Name name) {
  FloatOp op = formula->floatOp();
  op.name = name;
  return op;
}

/// Where a product is one by a power of two that loses no bit, so that no grouping rounds it.
Bits isExactScaling(Formulas &f, Bits result) {
  if (!isFloatOp(result, FloatOp::Mul))
    return f.truth(false);
  unsigned bits = result->floatOp().resultExponent, places = result->width - 1 - bits;
  auto exponent = [&](Bits x) { return f.resizeU(f.slice(x, places, bits), 16); };
  auto isNormal = [&](Bits field) {
    return f.lessU(f.subtract(field, f.constant(1, 16)), f.constant((1U << bits) - 2, 16));
  };
  Bits exact = f.truth(false);
  for (size_t i = 0; i < 2; ++i) {
    Bits x = result->args[i], scale = result->args[1 - i];
    Bits sum =
        f.subtract(f.add(exponent(x), exponent(scale)), f.constant((1U << (bits - 1)) - 1, 16));
    exact = f.either(exact, f.all({f.isZero(f.slice(scale, 0, places)), isNormal(exponent(scale)),
                                   f.either(f.isZero(f.slice(x, 0, x->width - 1)),
                                            f.both(isNormal(exponent(x)), isNormal(sum)))}));
  }
  return exact;
}

} // namespace

/// An op of the rule may go either way against it, and one of the source either way for it. The
/// likeliest way for that is the one that an op of the rule with the same key goes.
Bits Path::eitherWay(Bits key) {
  Bits way = fresh(1);
  strict.replace(way, f.truth(false));
  if (!isAfterRule_ || !inSource_) {
    waysOfRule_.try_emplace(key, way);
    return way;
  }
  usual.replace(way, f.truth(false));
  freedoms.push_back(way);
  Bits alike = waysOfRule_.lookup(usual.of(key));
  return alike ? f.differ(alike, way) : way;
}

Bits Path::hasFlag(Bits flags, std::string_view name) {
  const auto *flag = theory_.model.named<gen::Enumerant>("FastMathFlags_" + std::string(name));
  return f.invert(f.isZero(f.both(flags, f.constant(flag->value))));
}

/// A sum with an unrounded product, a fused one that rounds twice, or a product with a reciprocal.
Bits Path::contracted(Bits result, const Lanes &operands, Bits flags) {
  unsigned width = result->width;
  Bits made = result, sign = f.constant(uint64_t{1} << (width - 1), width);
  auto allow = [&](Bits where, FloatOp::Name name, std::vector<Bits> args) {
    if (where->is(0))
      return;
    Bits other = f.floating(renamed(result, name), width, std::move(args));
    made = f.choice(f.both(where, eitherWay(other)), other, made);
  };
  const std::vector<Bits> &args = result->args;
  if (isFloatOp(result, FloatOp::Fma))
    allow(hasFlag(flags, "contract"), FloatOp::Add,
          {f.floating(renamed(result, FloatOp::Mul), width, {args[0], args[1]}), args[2]});
  if (isFloatOp(result, FloatOp::Div)) {
    Bits one = f.floating({FloatOp::FromSigned, FloatOp::Even, 0, result->floatOp().resultExponent},
                          width, {f.constant(1)});
    allow(hasFlag(flags, "arcp"), FloatOp::Mul,
          {args[0], f.floating(result->floatOp(), width, {one, args[1]})});
  }
  for (size_t i = 0; isFloatOp(result, FloatOp::Add) && i < 2; ++i)
    for (const Lane &operand : operands)
      if (operand.product && (args[i] == operand.bits || args[i] == f.differ(operand.bits, sign))) {
        const std::vector<Bits> &factors = operand.product->args;
        allow(f.both(hasFlag(flags, "contract"), operand.mayFuse), FloatOp::Fma,
              {args[i] == operand.bits ? factors[0] : f.differ(factors[0], sign), factors[1],
               args[1 - i]});
      }
  return made;
}

Lane Path::relaxed(Data op, Bits flags, const Lanes &operands, Lane result) {
  Bits exact = result.bits;
  bool isFloat = exponentWidth(result.type) != 0, isReplaced = inSource_ && isAfterRule_;
  floatSteps_.push_back({isReplaced  ? FloatStep::Replaced
                         : inSource_ ? FloatStep::Kept
                                     : FloatStep::Built,
                         exact, flags, node(op).op});
  if (flags->is(0))
    return result;
  auto isZero = [&](Bits x) { return f.isZero(f.slice(x, 0, x->width - 1)); };
  // What the rule's own ops may contract, `expectNoNewFlags` holds against the source's.
  if (isFloat && isReplaced && rounds(exact))
    result.bits = contracted(exact, operands, flags);
  if (isFloatOp(exact, FloatOp::Mul)) {
    result.product = exact;
    result.mayFuse = hasFlag(flags, "contract");
  }

  Lanes floats = operands;
  floats.push_back(result);
  for (const Lane &lane : floats) {
    unsigned size = lane.bits->width - 1, exponent = exponentWidth(lane.type);
    if (exponent == 0)
      continue;
    Bits isInfinite =
        f.equal(f.slice(lane.bits, 0, size), f.constant(~uint64_t{0} << (size - exponent), size));
    result.poison = f.either(result.poison, f.either(f.both(hasFlag(flags, "nnan"), isNaN(lane)),
                                                     f.both(hasFlag(flags, "ninf"), isInfinite)));
  }

  if (Bits nsz = hasFlag(flags, "nsz"); isFloat && !nsz->is(0)) {
    Bits signIsFree = isZero(result.bits);
    if (isFloatOp(exact, FloatOp::Div))
      signIsFree = f.either(signIsFree, isZero(exact->args[1]));
    Bits sign = f.constant(uint64_t{1} << (exact->width - 1), exact->width);
    result.bits = f.choice(f.all({nsz, signIsFree, eitherWay(exact)}), f.differ(result.bits, sign),
                           result.bits);
  }
  return result;
}

/// Those that all of its ops have that round; or if none does, that all have.
Bits Path::flagsOfSource(bool withKept) {
  std::vector<Bits> all, rounding;
  for (const FloatStep &step : floatSteps_)
    if (step.side == FloatStep::Replaced || (withKept && step.side == FloatStep::Kept))
      (rounds(step.result) ? rounding : all).push_back(step.flags);
  return rounding.empty() && all.empty() ? f.constant(0) : f.all(rounding.empty() ? all : rounding);
}

/// Under `reassoc` the source may be grouped as the rule's ops are, with its own flags on each.
Bits Path::isRegrouped(const Lane &want, const Lane &have) {
  Bits flags = flagsOfSource(true), allowed = hasFlag(flags, "reassoc");
  if (allowed->is(0) || want.type != have.type)
    return f.truth(false);
  Bits a = strict.of(want.bits), b = strict.of(have.bits);
  if (a == b || !rounds(a) || !areRegrouped(a, b, exponentWidth(want.type)))
    return f.truth(false);
  for (const FloatStep &step : floatSteps_)
    if (step.side == FloatStep::Built)
      allowed = f.both(allowed, f.isZero(f.both(step.flags, f.invert(flags))));
  return allowed;
}

/// These flags let later rules and the driver change a result, so no proof of values sees them.
void Path::expectNoNewFlags() {
  Bits shared = flagsOfSource(false);
  for (const FloatStep &built : std::vector(floatSteps_)) {
    if (built.side != FloatStep::Built || built.flags->is(0) || !rounds(built.result))
      continue;
    Bits allowed = shared, mayRound = f.invert(isExactScaling(f, built.result));
    for (const FloatStep &step : floatSteps_)
      if (step.side != FloatStep::Built && strict.of(step.result) == strict.of(built.result))
        allowed = f.either(allowed, step.flags);
    for (const char *name : {"contract", "reassoc", "arcp", "afn"})
      forbid(f.both(mayRound, hasFlag(f.both(built.flags, f.invert(allowed)), name)),
             "it lets " + built.op->mnemonic + " have `" + name + "`, which the source does not");
  }
}

} // namespace spirule::prove
