#include "Guess.h"

#include <algorithm>

namespace spirule::prove {
namespace {

using F = Formula;

constexpr int kGuesses = 64;

/// A formula's parts, each after its operands.
class Circuit {
public:
  /// False if it has floats.
  bool add(Bits formula) {
    if (places_.count(formula))
      return true;
    Gate gate{formula, {}};
    for (Bits arg : formula->args) {
      if (formula->kind == F::Float || !add(arg))
        return false;
      gate.inputs.push_back(places_[arg]);
    }
    places_[formula] = gates_.size();
    gates_.push_back(std::move(gate));
    return true;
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

  /// Zeros first, then mostly small numbers.
  uint64_t guess(unsigned width) {
    random_.add(1);
    if (guesses_ == 0 || (width == 1 && random_.high % 4 != 0))
      return 0;
    uint64_t small = random_.low >> (64 - 1 - (random_.high >> 8) % 6);
    uint64_t options[] = {small, small, small, small, 1, ~small, ~uint64_t{0}, random_.low};
    return options[(random_.high >> 32) % 8];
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
    default:
      return asSigned(a);
    }
  }

  std::unordered_map<Bits, size_t> places_;
  std::vector<Gate> gates_;
  Digest random_;
  int guesses_ = 0;
};

} // namespace

bool holdsForSomeGuess(Bits truth) {
  Circuit circuit;
  if (!circuit.add(truth))
    return false;
  for (int i = 0; i < kGuesses; ++i)
    if (circuit.holdsForNextGuess())
      return true;
  return false;
}

} // namespace spirule::prove
