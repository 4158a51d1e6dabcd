#include "Polynomials.h"

#include <algorithm>

namespace spirule::prove {
namespace {

using F = Formula;

constexpr size_t kMostTerms = 200, kMostFactors = 16;

bool goesBefore(Bits a, Bits b) { return a->digest < b->digest; }

} // namespace

bool Polynomials::ByContent::operator()(const Factors &a, const Factors &b) const {
  return std::lexicographical_compare(a.begin(), a.end(), b.begin(), b.end(), goesBefore);
}

Polynomials::Sum Polynomials::plus(Sum a, const Sum &b, uint64_t scale) {
  for (const auto &[factors, coefficient] : b)
    if ((a[factors] += coefficient * scale) == 0)
      a.erase(factors);
  return a;
}

std::optional<Polynomials::Sum> Polynomials::times(const Sum &a, const Sum &b) {
  if (a.size() * b.size() > kMostTerms)
    return std::nullopt;
  Sum product;
  for (const auto &[these, x] : a)
    for (const auto &[those, y] : b) {
      Factors all(these.size() + those.size());
      std::merge(these.begin(), these.end(), those.begin(), those.end(), all.begin(), goesBefore);
      // A single bit is its own square.
      all.erase(std::unique(all.begin(), all.end(),
                            [](Bits p, Bits q) { return p == q && p->width == 1; }),
                all.end());
      if (all.size() > kMostFactors)
        return std::nullopt;
      product[all] += x * y;
    }
  return product;
}

Polynomials::Sum Polynomials::exactly(Bits a) {
  if (a->kind == F::Not)
    return plus(exactly(f_.constant(-1, a->width)), exactly(a->args[0]), -1);
  return a->isConstant() ? Sum{{{}, a->number}} : Sum{{{a}, 1}};
}

std::optional<Polynomials::Sum> Polynomials::opened(Bits a) {
  const std::vector<Bits> &args = a->args;
  switch (a->kind) {
  case F::Not:
    return plus(exactly(f_.constant(-1)), modular(args[0]), -1);
  case F::Add:
    return plus(modular(args[0]), modular(args[1]), 1);
  case F::Mul:
    return times(modular(args[0]), modular(args[1]));
  case F::MulHighS: {
    auto first = times(exactly(f_.isNegative(args[0])), modular(args[1]));
    auto second = times(exactly(f_.isNegative(args[1])), modular(args[0]));
    if (!first || !second)
      return std::nullopt;
    return plus(exactly(f_.nonlinear(F::MulHighU, args[0], args[1])), plus(*first, *second, 1), -1);
  }
  case F::And:
    // A mask of one bit's copies multiplies by that bit.
    for (size_t i = 0; args.size() == 2 && i < 2; ++i)
      if (args[i]->kind == F::SignExtension && args[i]->args[0]->width == 1)
        return times(exactly(args[i]->args[0]), modular(args[1 - i]));
    return std::nullopt;
  case F::Choice: {
    auto change = times(exactly(args[0]), plus(modular(args[1]), modular(args[2]), -1));
    return change ? std::optional(plus(*change, modular(args[2]), 1)) : std::nullopt;
  }
  case F::Slice:
    return a->number == 0 ? modular(args[0])
                          : exactly(f_.slice(args[0], a->number, args[0]->width - a->number));
  case F::Join:
    return plus(exactly(args[1]), modular(args[0]), uint64_t{1} << args[1]->width);
  case F::SignExtension:
    return plus(exactly(args[0]), exactly(f_.isNegative(args[0])), ~uint64_t{0} << args[0]->width);
  default:
    return std::nullopt;
  }
}

const Polynomials::Sum &Polynomials::modular(Bits a) {
  if (auto found = known_.find(a); found != known_.end())
    return found->second;
  std::optional<Sum> sum = opened(a);
  if (!sum || sum->size() > kMostTerms)
    sum = exactly(a);
  std::erase_if(*sum, [&](const auto &term) { return term.second << (64 - a->width) == 0; });
  return known_[a] = std::move(*sum);
}

std::optional<uint64_t> Polynomials::difference(Bits a, Bits b) {
  auto [place, isNew] = differences_.try_emplace({a, b});
  if (!isNew)
    return place->second;
  Sum rest = plus(modular(a), modular(b), -1);
  std::erase_if(rest, [&](const auto &term) { return term.second << (64 - a->width) == 0; });
  if (rest.size() == rest.count({}))
    place->second = rest.empty() ? 0 : rest.begin()->second;
  return place->second;
}

Bits Polynomials::equal(Bits a, Bits b) {
  std::optional<uint64_t> apart = a == b ? 0 : difference(a, b);
  return apart ? f_.truth(*apart == 0) : f_.equal(a, b);
}

} // namespace spirule::prove
