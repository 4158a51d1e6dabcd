#include "Lemmas.h"

#include <algorithm>
#include <set>

namespace spirule::prove {
namespace {

using F = Formula;

struct Division {
  Bits dividend, divisor, quotient, rest;
};

class Lemmas {
public:
  explicit Lemmas(Formulas &formulas) : f_(formulas) {}

  Bits about(Bits formula) {
    collect(formula);
    for (const Division &division : divisions_) {
      ofDivision(division);
      for (const Division &other : divisions_)
        if (&other != &division && other.divisor->width == division.divisor->width)
          ofDivisions(division, other);
    }
    for (size_t i = 0; i < others_.size(); ++i) {
      if (others_[i]->kind != F::Float)
        ofProduct(others_[i]);
      for (size_t j = 0; j < i; ++j)
        ofEqualOperands(others_[i], others_[j]);
    }
    return f_.all(facts_);
  }

private:
  void collect(Bits formula) {
    if (!seen_.insert(formula).second)
      return;
    for (Bits arg : formula->args)
      collect(arg);
    if (formula->kind != F::DivU && formula->kind != F::RemU) {
      if (isCostly(formula))
        others_.push_back(formula);
      return;
    }
    Bits a = formula->args[0], b = formula->args[1];
    if (std::none_of(divisions_.begin(), divisions_.end(),
                     [&](const Division &old) { return old.dividend == a && old.divisor == b; }))
      divisions_.push_back({a, b, f_.nonlinear(F::DivU, a, b), f_.nonlinear(F::RemU, a, b)});
  }

  void state(std::vector<Bits> given, std::vector<Bits> follows) {
    facts_.push_back(f_.implies(f_.all(std::move(given)), f_.all(std::move(follows))));
  }

  void ofDivision(const Division &d) {
    Bits one = f_.constant(1, d.divisor->width), below = f_.subtract(d.divisor, one);
    Bits defined = f_.invert(f_.isZero(d.divisor));
    state({defined}, {f_.lessU(d.rest, d.divisor), f_.invert(f_.lessU(d.dividend, d.quotient))});
    state({defined, f_.isZero(f_.both(d.divisor, below))},
          {f_.equal(d.rest, f_.both(d.dividend, below)),
           f_.equal(d.quotient, f_.shift(F::ShrU, d.dividend, f_.countZeros(d.divisor, false)))});
    state({f_.lessU(d.dividend, d.divisor)}, {f_.isZero(d.quotient), f_.equal(d.rest, d.dividend)});
  }

  void ofDivisions(const Division &a, const Division &b) {
    Bits one = f_.constant(1, a.divisor->width), sameDivisor = f_.equal(a.divisor, b.divisor);
    Bits defined = f_.invert(f_.isZero(a.divisor));
    state({sameDivisor, f_.equal(a.dividend, b.dividend)},
          {f_.equal(a.quotient, b.quotient), f_.equal(a.rest, b.rest)});
    // The quotient of the number before is one less just where nothing is left over.
    state(
        {sameDivisor, defined, f_.invert(f_.isZero(a.dividend)),
         f_.equal(b.dividend, f_.subtract(a.dividend, one))},
        {f_.equal(a.quotient, f_.choice(f_.isZero(a.rest), f_.add(b.quotient, one), b.quotient))});
    // Taking away multiples of a multiple leaves a remainder as it is.
    for (const Division &outer : divisions_)
      for (const Division &multiple : divisions_)
        if (divisions_.size() <= 4 && std::set{&a, &b, &outer, &multiple}.size() == 4 &&
            outer.divisor->width == one->width && multiple.divisor->width == one->width)
          state({f_.equal(a.dividend, b.dividend), f_.equal(outer.dividend, a.rest),
                 f_.equal(multiple.dividend, a.divisor), f_.equal(outer.divisor, b.divisor),
                 f_.equal(multiple.divisor, b.divisor), f_.isZero(multiple.rest)},
                {f_.equal(outer.rest, b.rest)});
  }

  void ofProduct(Bits product) {
    unsigned width = product->width;
    for (size_t side = 0; side < 2; ++side) {
      Bits a = product->args[side], b = product->args[1 - side];
      Bits byOne = product->kind == F::Mul        ? b
                   : product->kind == F::MulHighU ? f_.constant(0, width)
                                                  : f_.resizeS(f_.isNegative(b), width);
      state({f_.isZero(a)}, {f_.isZero(product)});
      state({f_.equal(a, f_.constant(1, width))}, {f_.equal(product, byOne)});
      for (const Division &d : divisions_)
        if (product->kind == F::Mul && width <= d.divisor->width)
          ofQuotientTimesDivisor(product, a, b, d);
    }
  }

  /// With either sign on either factor.
  void ofQuotientTimesDivisor(Bits product, Bits a, Bits b, const Division &d) {
    auto cut = [&](Bits bits, bool negated) {
      return f_.slice(negated ? f_.negate(bits) : bits, 0, product->width);
    };
    for (bool first : {false, true})
      for (bool second : {false, true})
        state({f_.equal(a, cut(d.quotient, first)), f_.equal(b, cut(d.divisor, second))},
              {f_.equal(product, cut(f_.subtract(d.dividend, d.rest), first != second))});
  }

  /// The low bits of a product depend on the low bits of its factors alone.
  void ofEqualOperands(Bits a, Bits b) {
    if (a->kind != b->kind || a->number != b->number || (a->kind != F::Mul && a->width != b->width))
      return;
    if (a->kind == F::Float && a->args[0]->width != b->args[0]->width)
      return;
    unsigned width = std::min(a->width, b->width),
             read = a->kind == F::Mul ? width : a->args[0]->width;
    bool commutes = a->kind != F::Float || a->floatOp().name <= FloatOp::Mul;
    for (size_t swapped = 0; swapped < (commutes ? 2U : 1U); ++swapped) {
      std::vector<Bits> same;
      for (size_t i = 0; i < a->args.size(); ++i)
        same.push_back(
            f_.equal(f_.slice(a->args[i], 0, read), f_.slice(b->args[i ^ swapped], 0, read)));
      state(same, {f_.equal(f_.lowBitsAsTheyAre(a, width), f_.lowBitsAsTheyAre(b, width))});
    }
  }

  Formulas &f_;
  std::set<Bits> seen_;
  std::vector<Division> divisions_;
  std::vector<Bits> others_, facts_;
};

} // namespace

bool isCostly(Bits formula) {
  if (formula->kind == F::Float)
    return true;
  if (formula->kind == F::Mul)
    return !formula->args[1]->isConstant();
  return formula->kind >= F::MulHighS && formula->kind <= F::RemU;
}

Bits lemmasFor(Formulas &formulas, Bits formula) { return Lemmas(formulas).about(formula); }

} // namespace spirule::prove
