// The prover's arithmetic: its models against the engine's C++, its simplifications, and its
// lemmas.
#include "prove/Floats.h"
#include "prove/IntModels.h"
#include "prove/Lemmas.h"
#include "prove/Polynomials.h"
#include "prove/Solver.h"
#include "spirule/rewrite/Primitives.h"

#include <gtest/gtest.h>

#include <functional>
#include <random>

namespace spirule::prove {
namespace {

class FormulasTest : public testing::Test {
protected:
  Formulas f;
  Cache cache;
  Solver solver{f, cache, 60000};
};

using Computed = std::function<std::optional<Int>(Rewriter &, Int, Int)>;

template <class R> Computed computed(R (*primitive)(Rewriter &, Int)) {
  return [=](Rewriter &rw, Int a, Int) { return Int{primitive(rw, a)}; };
}
template <class R> Computed computed(R (*primitive)(Rewriter &, Int, Int)) {
  return [=](Rewriter &rw, Int a, Int b) { return Int{primitive(rw, a, b)}; };
}
Computed computed(bool (*primitive)(Rewriter &, Int, Int, Int &)) {
  return [=](Rewriter &rw, Int a, Int b) {
    Int result = 0;
    return primitive(rw, a, b, result) ? std::optional(result) : std::nullopt;
  };
}

TEST_F(FormulasTest, EachIntegerModelAgreesWithItsPrimitive) {
#define NAMED(name)                                                                                \
  {                                                                                                \
    #name, computed(prim::name)                                                                    \
  }
  const std::map<std::string, Computed> primitives = {
      NAMED(Add),      NAMED(Sub),      NAMED(Mul),          NAMED(Min),           NAMED(Max),
      NAMED(BitAnd),   NAMED(BitOr),    NAMED(BitXor),       NAMED(Shl),           NAMED(ShrS),
      NAMED(ShrU),     NAMED(MulHighS), NAMED(MulHighU),     NAMED(Div),           NAMED(Rem),
      NAMED(DivU),     NAMED(RemU),     NAMED(Less),         NAMED(AtMost),        NAMED(LessU),
      NAMED(Neg),      NAMED(BitNot),   NAMED(PopCount),     NAMED(LowMask),       NAMED(Signed),
      NAMED(Unsigned), NAMED(Has),      NAMED(LeadingZeros), NAMED(TrailingZeros), NAMED(Union),
      NAMED(Without)};
#undef NAMED
  const Int edges[] = {0,  1,  2,  7,  8,  31,        32,        63,
                       64, 65, -1, -2, -8, INT64_MIN, INT64_MAX, 0x123456789ABCDEF};
  Terms terms(builtInRules());
  Rewriter rw(builtInRules(), terms);
  Bits x = f.variable(0, 64), y = f.variable(1, 64);
  ASSERT_EQ(primitives.size(), intModels().size());
  for (const auto &[name, model] : intModels())
    for (Int a : edges)
      for (Int b : edges) {
        std::optional<Int> expected = primitives.at(name)(rw, a, b);
        ASSERT_EQ(!expected, model.divides && b == 0) << name;
        solver.setExample({{x, a}, {y, b}});
        for (Bits first : {x, f.constant(a)})
          for (Bits second : {y, f.constant(b)})
            ASSERT_TRUE(!expected ||
                        Int(solver.valueOf(model.compute(f, first, second))) == *expected)
                << name << " " << a << " " << b;
      }
}

/// A formula on variables, and the same steps on their values, which only fold constants.
TEST_F(FormulasTest, SimplifyingKeepsTheValue) {
  std::mt19937_64 random(1);
  std::vector<IntModel> models;
  for (const auto &[name, model] : intModels())
    models.push_back(model);
  for (int round = 0; round < 400; ++round) {
    std::vector<std::pair<Bits, Bits>> made;
    Example example;
    for (uint64_t i = 0; i < 3; ++i) {
      unsigned width = 1 + random() % (i == 0 ? 64 : 12);
      Bits variable = f.variable(i, width), value = f.constant(random(), width);
      example[variable] = value->number;
      made.emplace_back(f.resizeS(variable, 64), f.resizeS(value, 64));
      made.emplace_back(f.constant(random() % 20), nullptr);
      made.back().second = made.back().first;
    }
    solver.setExample(example);
    for (int step = 0; step < 12; ++step) {
      auto [a, aValue] = made[random() % made.size()];
      auto [b, bValue] = made[random() % made.size()];
      size_t which = random() % (models.size() + 6);
      unsigned first = random() % 3 == 0 ? random() % 16 : 0, width = 1 + random() % 48;
      bool isSigned = random() % 2 == 0;
      auto apply = [&](Bits x, Bits y) {
        Bits whole = which < models.size() ? models[which].compute(f, x, y)
                     : which % 2 == 0      ? f.equal(x, y)
                                           : f.choice(f.slice(x, 0, 1), x, y);
        whole = f.resizeU(whole, 64);
        Bits cut = step % 2 == 0 ? whole : f.slice(whole, first, width);
        return isSigned ? f.resizeS(cut, 64) : f.resizeU(cut, 64);
      };
      auto [formula, value] = made.emplace_back(apply(a, b), apply(aValue, bValue));
      ASSERT_TRUE(value->isConstant());
      ASSERT_EQ(solver.valueOf(formula), value->number) << "round " << round << ", step " << step;
    }
    Substitution known(f);
    for (auto [variable, value] : example)
      known.replace(variable, f.constant(value, variable->width));
    ASSERT_EQ(known.of(made.back().first), made.back().second) << "round " << round;
  }
}

/// The solver confirms each example that is guessed.
TEST_F(FormulasTest, GuessesAreExamples) {
  size_t found = 0;
  for (unsigned width : {5U, 32U, 64U})
    for (const auto &[name, model] : intModels()) {
      Bits a = f.resizeS(f.variable(0, width), 64), b = f.resizeS(f.variable(1, width), 64);
      for (unsigned bit : {0U, 2U, 63U}) {
        Bits truth = f.slice(f.resizeS(model.compute(f, a, b), 64), bit, 1);
        if (std::optional<Example> example = guessExample(truth)) {
          solver.setExample(*example);
          EXPECT_EQ(solver.valueOf(truth), 1U) << name << " " << width << " " << bit;
          ++found;
        }
      }
    }
  EXPECT_GT(found, 200U);
}

/// Constants are folded without the solver.
TEST_F(FormulasTest, FloatsAgreeWithTheSolver) {
  const uint64_t halves[] = {0, 0x8000, 1, 0x3FF, 0x3C00, 0x3C01, 0xC100, 0x7BFF, 0x7C00, 0x7E00};
  Bits x = f.variable(0, 16), y = f.variable(1, 16);
  for (uint64_t a : halves)
    for (uint64_t b : halves) {
      solver.setExample({{x, a}, {y, b}});
      auto expectSame = [&](FloatOp::Name name, unsigned count, uint8_t resultExponent = 5) {
        FloatOp op{name, static_cast<FloatOp::Mode>((a + b) % 5), 5, resultExponent};
        std::vector<Bits> unknown = {x, y, x},
                          known = {f.constant(a, 16), f.constant(b, 16), f.constant(a, 16)};
        unknown.resize(count);
        known.resize(count);
        Bits folded = f.floating(op, 16, known);
        ASSERT_TRUE(folded->isConstant());
        EXPECT_EQ(solver.valueOf(f.floating(op, 16, unknown)), folded->number)
            << int{name} << " " << a << " " << b;
      };
      for (FloatOp::Name name : {FloatOp::Add, FloatOp::Mul, FloatOp::Div})
        expectSame(name, 2);
      for (FloatOp::Name name : {FloatOp::Whole, FloatOp::FromSigned, FloatOp::FromUnsigned})
        expectSame(name, 1);
      expectSame(FloatOp::Fma, 3);
      expectSame(FloatOp::Convert, 1, 8);
    }
}

/// On constants, which are computed with both roundings.
TEST_F(FormulasTest, ADoubleBetweenChangesNoRounding) {
  std::mt19937_64 random(1);
  for (auto [width, exponent] : {std::pair<unsigned, uint8_t>{16, 5}, {16, 8}, {32, 8}})
    for (FloatOp::Name name : {FloatOp::Add, FloatOp::Mul, FloatOp::Div}) {
      auto byWayOfDouble = [&](Bits a, Bits b) {
        FloatOp widen{FloatOp::Convert, FloatOp::Even, exponent, 11};
        Bits negated = f.differ(f.floating(widen, 64, {b}), f.constant(INT64_MIN));
        Bits wide =
            f.floating({name, FloatOp::Even, 11, 11}, 64, {f.floating(widen, 64, {a}), negated});
        return f.floating({FloatOp::Convert, FloatOp::Even, 11, exponent}, width, {wide});
      };
      Bits x = f.variable(0, width), y = f.variable(1, width), once = byWayOfDouble(x, y);
      ASSERT_TRUE(isFloatOp(once, name));
      for (int round = 0; round < 500; ++round) {
        Bits a = f.constant(random(), width),
             b = f.constant(a->number ^ random() >> (random() % 64), width);
        Substitution known(f);
        known.replace(x, a);
        known.replace(y, b);
        EXPECT_EQ(known.of(once), byWayOfDouble(a, b)) << a->number << " " << b->number;
      }
    }
}

/// Whatever it settles, the solver confirms on the circuits.
TEST_F(FormulasTest, PolynomialsSettleOnlyWhatIsTrue) {
  constexpr unsigned kWidth = 4;
  std::mt19937_64 random(1);
  Polynomials polynomials(f);
  size_t settled = 0;
  for (int round = 0; round < 30; ++round) {
    std::vector<Bits> made = {f.variable(0, kWidth), f.variable(1, kWidth),
                              f.constant(random(), kWidth)};
    for (int step = 0; step < 40; ++step) {
      Bits a = made[random() % made.size()], b = made[random() % made.size()];
      Bits part = f.slice(a, random() % 2, 1 + random() % 3);
      const Bits next[] = {f.add(a, b),
                           f.subtract(a, b),
                           f.multiply(a, b),
                           f.invert(a),
                           f.nonlinear(Formula::MulHighS, a, b),
                           f.nonlinear(Formula::MulHighU, a, b),
                           f.choice(f.isNegative(b), a, b),
                           f.shift(Formula::Shl, a, f.constant(1 + random() % 3)),
                           f.both(f.resizeS(f.isNegative(a), kWidth), b),
                           f.resizeS(part, kWidth),
                           f.resizeU(part, kWidth)};
      made.push_back(next[random() % std::size(next)]);
    }
    for (Bits a : made)
      for (Bits b : made)
        if (Bits answer = polynomials.equal(a, b); answer != f.equal(a, b) && a < b) {
          ++settled;
          EXPECT_EQ(solver.findExample(f.differ(answer, f.equal(a, b))), Answer::Never);
        }
  }
  EXPECT_GT(settled, 50U);

  Bits a = f.variable(2, 64), b = f.variable(3, 64), c = f.variable(4, 64);
  EXPECT_TRUE(
      polynomials.equal(f.multiply(f.add(a, b), c), f.add(f.multiply(a, c), f.multiply(c, b)))
          ->is(1));
  for (unsigned width : {2U, 5U}) {
    Bits x = f.slice(a, 0, width), y = f.slice(b, 0, width), zero = f.constant(0, width);
    Bits excess = f.add(f.choice(f.isNegative(x), y, zero), f.choice(f.isNegative(y), x, zero));
    Bits high = f.nonlinear(Formula::MulHighU, x, y), corrected = f.subtract(high, excess);
    Bits signedHigh = f.nonlinear(Formula::MulHighS, x, y);
    EXPECT_TRUE(polynomials.equal(signedHigh, corrected)->is(1));
    EXPECT_EQ(solver.findExample(f.invert(f.equal(signedHigh, corrected))), Answer::Never);
  }
}

/// No lemma depends on the width, so small ones, where circuits can be solved, show them.
TEST_F(FormulasTest, LemmasHold) {
  for (unsigned width : {3U, 4U}) {
    uint64_t count = 0;
    auto any = [&](Formula::Kind kind, unsigned bits) {
      Bits a = f.variable(count++, bits), b = f.variable(count++, bits);
      return f.isZero(kind == Formula::Mul ? f.multiply(a, b) : f.nonlinear(kind, a, b));
    };
    Bits divisions = f.all({any(Formula::DivU, width), any(Formula::RemU, width),
                            any(Formula::RemU, width), any(Formula::RemU, width)});
    Bits products = f.all({any(Formula::DivU, width), any(Formula::Mul, width),
                           any(Formula::Mul, width - 1), any(Formula::MulHighS, width),
                           any(Formula::MulHighS, width), any(Formula::MulHighU, width)});
    for (Bits formula : {divisions, products}) {
      Bits lemmas = lemmasFor(f, formula);
      ASSERT_GT(lemmas->args.size(), 10U);
      for (Bits lemma : lemmas->args)
        EXPECT_EQ(solver.findExample(f.invert(lemma)), Answer::Never);
    }
  }
}

} // namespace
} // namespace spirule::prove
