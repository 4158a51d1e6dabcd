// Bit-vector formulas of 1 to 64 bits; a truth is one bit. Equal formulas are one object, and each
// is simplified as it is made, so that most proofs never reach the solver.
#pragma once

#include "llvm/ADT/DenseMap.h"

#include <array>
#include <bitset>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <deque>
#include <vector>

namespace spirule::prove {

using std::size_t;

/// Stands for a formula's content.
struct Digest {
  uint64_t high = 0, low = 0;

  void add(uint64_t word);
  auto operator<=>(const Digest &) const = default;

  // For llvm::DenseMap.
  static Digest getEmptyKey() { return {0, 1}; }
  static Digest getTombstoneKey() { return {0, 2}; }
  static unsigned getHashValue(const Digest &digest) { return digest.low; }
  static bool isEqual(const Digest &a, const Digest &b) { return a == b; }
};
template <class T> using ByDigest = llvm::DenseMap<Digest, T, Digest>;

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

/// Indices of variables, modulo its size.
using Variables = std::bitset<256>;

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
  /// A hash that leaves out which variables it has, and the least index of those. Operands are
  /// ordered by them, so that one lane's formula is another's but for its variables.
  uint64_t outline = 0, firstVariable = UINT64_MAX;
  Variables variables = {};
  /// Its place among those of its maker.
  size_t id = 0;

  bool isConstant() const { return kind == Constant; }
  bool is(int64_t value) const;
  int64_t asSigned() const;
  FloatOp floatOp() const;
};
using Bits = const Formula *;

/// Each part of a formula once, after its operands.
std::vector<Bits> partsOf(Bits formula);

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
  /// Null if it is no such operation.
  Bits withoutDouble(FloatOp rounding, unsigned width, Bits wide);

  std::deque<Formula> formulas_;
  ByDigest<Bits> shared_;
  llvm::DenseMap<std::pair<Bits, unsigned>, Bits> slices_;
  llvm::DenseMap<std::pair<uint64_t, unsigned>, Bits> constants_;
  std::array<Bits, 2> truths_ = {};
  std::array<Bits, 2048> small_ = {};
};

/// Formulas with some of their parts replaced, and simplified anew.
class Substitution {
public:
  explicit Substitution(Formulas &formulas) : f_(formulas) {}

  /// Before `of` meets that part.
  void replace(Bits old, Bits by) { made_[old] = by; }
  Bits of(Bits old);

private:
  Bits rebuilt(Bits old, const std::vector<Bits> &args);

  Formulas &f_;
  llvm::DenseMap<Bits, Bits> made_;
};

} // namespace spirule::prove
