#include "IntModels.h"

namespace spirule::prove {
namespace {

using F = Formula;

template <Bits (Formulas::*method)(Bits, Bits)> Bits binary(Formulas &f, Bits a, Bits b) {
  return (f.*method)(a, b);
}
template <F::Kind kind> Bits shift(Formulas &f, Bits a, Bits b) { return f.shift(kind, a, b); }
template <F::Kind kind> Bits nonlinear(Formulas &f, Bits a, Bits b) {
  return f.nonlinear(kind, a, b);
}

Bits lowMask(Formulas &f, Bits width, Bits = nullptr) {
  return f.invert(f.shift(F::Shl, f.constant(-1), width));
}

Bits signExtended(Formulas &f, Bits a, Bits width) {
  Bits whole = f.constant(64);
  Bits spare = f.choice(f.lessU(width, whole), f.subtract(whole, width), f.constant(0));
  return f.shift(F::ShrS, f.shift(F::Shl, a, spare), spare);
}

} // namespace

const std::map<std::string, IntModel> &intModels() {
  static const std::map<std::string, IntModel> models = {
      {"Add", {binary<&Formulas::add>}},
      {"Sub", {binary<&Formulas::subtract>}},
      {"Mul", {binary<&Formulas::multiply>}},
      {"BitAnd", {binary<&Formulas::both>}},
      {"BitOr", {binary<&Formulas::either>}},
      {"Union", {binary<&Formulas::either>}},
      {"BitXor", {binary<&Formulas::differ>}},
      {"Less", {binary<&Formulas::lessS>}},
      {"LessU", {binary<&Formulas::lessU>}},
      {"Shl", {shift<F::Shl>}},
      {"ShrS", {shift<F::ShrS>}},
      {"ShrU", {shift<F::ShrU>}},
      {"MulHighS", {nonlinear<F::MulHighS>}},
      {"MulHighU", {nonlinear<F::MulHighU>}},
      {"Div", {binary<&Formulas::divideS>, true}},
      {"Rem", {binary<&Formulas::remainderS>, true}},
      {"DivU", {nonlinear<F::DivU>, true}},
      {"RemU", {nonlinear<F::RemU>, true}},
      {"LowMask", {lowMask}},
      {"Signed", {signExtended}},
      {"Unsigned", {[](Formulas &f, Bits a, Bits b) { return f.both(a, lowMask(f, b)); }}},
      {"Min", {[](Formulas &f, Bits a, Bits b) { return f.choice(f.lessS(a, b), a, b); }}},
      {"Max", {[](Formulas &f, Bits a, Bits b) { return f.choice(f.lessS(a, b), b, a); }}},
      {"AtMost", {[](Formulas &f, Bits a, Bits b) { return f.invert(f.lessS(b, a)); }}},
      {"Has", {[](Formulas &f, Bits a, Bits b) { return f.invert(f.isZero(f.both(a, b))); }}},
      {"Without", {[](Formulas &f, Bits a, Bits b) { return f.both(a, f.invert(b)); }}},
      {"Neg", {[](Formulas &f, Bits a, Bits) { return f.negate(a); }}},
      {"BitNot", {[](Formulas &f, Bits a, Bits) { return f.invert(a); }}},
      {"PopCount", {[](Formulas &f, Bits a, Bits) { return f.countOnes(a); }}},
      {"LeadingZeros", {[](Formulas &f, Bits a, Bits) { return f.countZeros(a, true); }}},
      {"TrailingZeros", {[](Formulas &f, Bits a, Bits) { return f.countZeros(a, false); }}},
  };
  return models;
}

} // namespace spirule::prove
