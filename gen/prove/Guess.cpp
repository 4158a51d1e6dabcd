#include "Guess.h"

#include "Floats.h"

#include <algorithm>

namespace spirule::prove {
namespace {

using F = Formula;

constexpr int kGuesses = 96;

/// A formula's parts, each after its operands.
class Circuit {
public:
  explicit Circuit(Bits whole) {
    llvm::DenseMap<Bits, size_t> places;
    for (Bits formula : partsOf(whole)) {
      places[formula] = gates_.size();
      Gate &gate = gates_.emplace_back(Gate{formula, {}});
      for (Bits arg : formula->args)
        gate.inputs.push_back(places[arg]);
    }
  }

  Example example() const {
    Example values;
    for (const Gate &gate : gates_)
      if (gate.formula->kind == F::Variable || isRemainder(gate.formula))
        values[gate.formula] = gate.value;
    return values;
  }

  bool holdsForNextGuess() {
    for (Gate &gate : gates_)
      gate.value = compute(gate) & (~uint64_t{0} >> (64 - gate.formula->width));
    ++guesses_;
    return gates_.back().value != 0;
  }

private:
  struct Gate {
    Bits formula;
    std::vector<size_t> inputs;
    uint64_t value = 0;
  };

  /// Zeros first, then mostly small numbers. Later come those that are plain as floats.
  uint64_t guess(unsigned width) {
    random_.add(1);
    if (guesses_ == 0 || (width == 1 && random_.high % 4 != 0))
      return 0;
    uint64_t small = random_.low >> (64 - 1 - (random_.high >> 8) % 6);
    uint64_t options[] = {small, small, small, small, 1, ~small, ~uint64_t{0}, random_.low};
    uint64_t sign = uint64_t{1} << (width - 1),
             nearOne = sign >> 1 | random_.low >> 1 >> (68 - std::max(width, 5U));
    uint64_t floats[] = {0,           sign,     nearOne,  nearOne, sign | nearOne,
                         random_.low, sign - 1, sign >> 1};
    return (guesses_ < kGuesses / 2 || width < 16 ? options : floats)[(random_.high >> 32) % 8];
  }

  uint64_t compute(const Gate &gate) {
    Bits formula = gate.formula;
    if (gate.inputs.empty())
      return formula->isConstant() ? formula->number : guess(formula->width);
    uint64_t a = gates_[gate.inputs[0]].value, b = gates_[gate.inputs.back()].value;
    unsigned spare = 64 - formula->args[0]->width;
    auto asSigned = [&](uint64_t bits) { return static_cast<int64_t>(bits << spare) >> spare; };
    switch (formula->kind) {
    case F::Not:
      return ~a;
    case F::And:
      for (size_t input : gate.inputs)
        a &= gates_[input].value;
      return a;
    case F::Xor:
      return a ^ b;
    case F::Add:
      return a + b;
    case F::Mul:
      return a * b;
    case F::MulHighS:
      return static_cast<uint64_t>(__int128_t{asSigned(a)} * asSigned(b) >> formula->width);
    case F::MulHighU:
      return static_cast<uint64_t>(__uint128_t{a} * b >> formula->width);
    case F::DivU:
      return b == 0 ? ~b : a / b;
    case F::RemU:
      return b == 0 ? a : a % b;
    case F::Shl:
      return b < 64 ? a << b : 0;
    case F::ShrU:
      return b < 64 ? a >> b : 0;
    case F::ShrS:
      return asSigned(a) >> std::min<uint64_t>(b, 63);
    case F::Equal:
      return a == b ? 1 : 0;
    case F::LessU:
      return a < b ? 1 : 0;
    case F::Choice:
      return a != 0 ? gates_[gate.inputs[1]].value : b;
    case F::Slice:
      return a >> formula->number;
    case F::Join:
      return a << formula->args[1]->width | b;
    case F::Float: {
      std::vector<uint64_t> numbers;
      numbers.reserve(gate.inputs.size());
      for (size_t input : gate.inputs)
        numbers.push_back(gates_[input].value);
      return computeFloat(formula->floatOp(), formula->width, 64 - spare, numbers).value_or(0);
    }
    default:
      return asSigned(a);
    }
  }

  std::vector<Gate> gates_;
  Digest random_;
  int guesses_ = 0;
};

} // namespace

std::optional<Example> guessExample(Bits truth) {
  Circuit circuit(truth);
  for (int i = 0; i < kGuesses; ++i)
    if (circuit.holdsForNextGuess())
      return circuit.example();
  return std::nullopt;
}

} // namespace spirule::prove
