// Sums and products multiplied out. A solver cannot see that a product distributes over a sum.
#pragma once

#include "Bits.h"

#include <map>
#include <optional>
#include <unordered_map>

namespace spirule::prove {

class Polynomials {
public:
  explicit Polynomials(Formulas &formulas) : f_(formulas) {}

  /// As `Formulas::equal`, but a constant wherever the two differ by one once multiplied out.
  Bits equal(Bits a, Bits b);

  /// Nothing unless it is a constant.
  std::optional<uint64_t> difference(Bits a, Bits b);

private:
  /// Each stands for its bits as an unsigned number.
  using Factors = std::vector<Bits>;
  struct ByContent {
    bool operator()(const Factors &a, const Factors &b) const;
  };
  using Sum = std::map<Factors, uint64_t, ByContent>;

  static Sum plus(Sum a, const Sum &b, uint64_t scale);
  /// Nothing if it would be too long.
  static std::optional<Sum> times(const Sum &a, const Sum &b);
  Sum exactly(Bits a);
  /// These are right in as many bits as the formula has.
  std::optional<Sum> opened(Bits a);
  const Sum &modular(Bits a);

  Formulas &f_;
  std::unordered_map<Bits, Sum> known_;
  llvm::DenseMap<std::pair<Bits, Bits>, std::optional<uint64_t>> differences_;
};

} // namespace spirule::prove
