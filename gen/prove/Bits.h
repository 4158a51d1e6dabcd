// Bit-vector formulas of 1 to 64 bits; a truth is one bit. Equal formulas are one object, and each
// is simplified as it is made, so that most proofs never reach the solver.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <unordered_map>
#include <vector>

namespace spirule::prove {

using std::size_t;

/// Stands for a formula's content.
struct Digest {
  uint64_t high = 0, low = 0;

  void add(uint64_t word);
  auto operator<=>(const Digest &) const = default;
  struct Hash {
    size_t operator()(const Digest &digest) const { return digest.low; }
  };
};

/// An IEEE 754 operation on encodings. A NaN result is the quiet one.
struct FloatOp {
  enum Name : uint8_t {
    Add,
    Mul,
    Div,
    Remainder, ///< Of the quotient toward zero. The solver knows only that it is a function.
    Fma,
    Sqrt,
    Whole,
    Convert,
    FromSigned,
    FromUnsigned,
    ToSigned,
    ToUnsigned
  } name = Add;
  /// Numbered as arith's rounding modes.
  enum Mode : uint8_t { Even, Down, Up, Zero, Away } mode = Even;
  uint8_t operandExponent = 0, resultExponent = 0;
};

struct Formula {
  enum Kind : uint8_t {
    Constant,
    Variable,
    Not,
    And,
    Xor,
    Add,
    Mul,
    MulHighS,
    MulHighU,
    DivU,
    RemU,
    Shl,
    ShrS,
    ShrU,
    Equal,
    LessU,
    Choice,
    Slice, ///< From bit `number` up.
    Join,  ///< The upper part comes first.
    SignExtension,
    Float
  } kind = Constant;
  unsigned width = 0;
  /// A constant's bits, a variable's index, or a FloatOp.
  uint64_t number = 0;
  std::vector<const Formula *> args = {};
  Digest digest = {};

  bool isConstant() const { return kind == Constant; }
  bool is(int64_t value) const;
  int64_t asSigned() const;
  FloatOp floatOp() const;
};
using Bits = const Formula *;

/// Operands have one width, unless an operation says otherwise. Shifts and divisions are total, as
/// in SMT-LIB.
class Formulas {
public:
  Bits constant(uint64_t value, unsigned width = 64);
  Bits truth(bool value) { return constant(value ? 1 : 0, 1); }
  Bits variable(uint64_t index, unsigned width);

  Bits invert(Bits a);
  Bits all(std::vector<Bits> parts);
  Bits both(Bits a, Bits b) { return all({a, b}); }
  Bits either(Bits a, Bits b) { return invert(both(invert(a), invert(b))); }
  Bits implies(Bits a, Bits b) { return either(invert(a), b); }
  Bits differ(Bits a, Bits b);
  Bits choice(Bits condition, Bits a, Bits b);
  Bits equal(Bits a, Bits b);
  Bits lessU(Bits a, Bits b);
  Bits lessS(Bits a, Bits b);
  Bits isZero(Bits a) { return equal(a, constant(0, a->width)); }
  Bits isNegative(Bits a) { return slice(a, a->width - 1, 1); }

  Bits add(Bits a, Bits b);
  Bits negate(Bits a) { return add(invert(a), constant(1, a->width)); }
  Bits subtract(Bits a, Bits b) { return a == b ? constant(0, a->width) : add(a, negate(b)); }
  Bits multiply(Bits a, Bits b);
  /// `kind` is MulHighS, MulHighU, DivU or RemU.
  Bits nonlinear(Formula::Kind kind, Bits a, Bits b);
  Bits magnitude(Bits a) { return choice(isNegative(a), negate(a), a); }
  Bits divideS(Bits a, Bits b);
  Bits remainderS(Bits a, Bits b);
  /// `kind` is Shl, ShrS or ShrU. The amount has any width.
  Bits shift(Formula::Kind kind, Bits a, Bits by);
  Bits countOnes(Bits a);
  Bits countZeros(Bits a, bool leading);

  Bits slice(Bits a, unsigned first, unsigned width);
  /// Where `slice` would make a narrower product, this keeps the one that there is.
  Bits lowBitsAsTheyAre(Bits a, unsigned width) {
    return width == a->width ? a : make(Formula::Slice, width, {a});
  }
  Bits join(Bits upper, Bits lower);
  /// They cut as well as extend.
  Bits resizeS(Bits a, unsigned width);
  Bits resizeU(Bits a, unsigned width);
  Bits floating(FloatOp op, unsigned width, std::vector<Bits> args);

private:
  Bits make(Formula::Kind kind, unsigned width, std::vector<Bits> args, uint64_t number = 0);
  Bits sliceAnew(Bits a, unsigned first, unsigned width);
  Bits masked(Bits a, uint64_t mask);

  std::deque<Formula> formulas_;
  std::unordered_map<Digest, Bits, Digest::Hash> shared_, slices_;
};

} // namespace spirule::prove
