// Choosing what to declare for a list of needs, from what a target offers.
#pragma once

#include "spirv/Requirements.h"

namespace spirule::spirv {

/// One attempt to meet needs, on the rewriter's target.
class Solver {
public:
  enum class Style : uint8_t {
    /// The version is the target's, and nothing is declared that it or another choice gives.
    Least,
    /// As Least, on a version below the real target's: it fails rather than take a last resort.
    Lower,
    /// Needs are met in their order, an extension is preferred to a version, and the version is
    /// whatever that leaves.
    AsMLIR
  };

  Solver(Rewriter &rewriter, Style style);

  /// Each gives false at the first need that cannot be met.
  bool require(Span<Requirement> requirements);
  /// Meets the needs that wait for a capability, where it has been declared.
  bool finish();
  /// After a failure: the error, which says what the target lacks and which op needed it.
  Report failure();

  /// The highest version that a need asked for.
  Int version() const { return version_ > customary_ ? version_ : customary_; }
  /// Without those that are only implied.
  const Vec<Word> &capabilities() const { return capabilities_; }
  const Vec<Word> &extensions() const { return extensions_; }
  /// The declared capabilities and all that they imply, as a CapabilitySet.
  Term closure();

private:
  bool split(Term need, const Requirement &from);
  bool declare(Term need, bool listed);
  bool choose(List<Term> alternatives);
  bool chooseExtension(List<Term> alternatives);
  bool holds(Term need) const;
  bool usable(Term need);
  bool settle(Term need, const Requirement &from);

  Rewriter &rewriter_;
  Terms &terms_;
  Style style_;
  Int targetVersion_, version_ = 0, customary_ = 0;
  Vec<Word> capabilities_, closure_, extensions_;
  /// One bit for each term id.
  Vec<uint64_t> seen_;
  Requirements choices_, conditional_;
  Requirement failed_ = {};
};

} // namespace spirule::spirv
