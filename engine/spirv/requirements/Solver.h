// Choosing what to declare for a list of needs, from what a target offers.
#pragma once

#include "spirv/requirements/Requirements.h"

#include "llvm/ADT/DenseSet.h"

namespace spirule::spirv {

/// Meets needs on the rewriter's target, or on a lower version of it.
class Solver {
public:
  enum class Style : uint8_t {
    /// Nothing is declared that the version or another choice gives.
    Least,
    /// Needs are met in their order, an extension is preferred to a version, and the version is
    /// whatever that leaves.
    AsMLIR
  };

  Solver(Rewriter &rewriter, Style style, Span<Requirement> requirements);

  Int targetVersion() const { return targetVersion_; }
  /// Starts afresh, with no version above `ceiling`. Like the next two, it gives false at the first
  /// need that cannot be met.
  bool attempt(Int ceiling);
  bool require(const Requirement &requirement);
  /// Meets the needs that depend on the capabilities and the version which the others came to.
  bool finish();
  /// After a failure at the target's version: what the target lacks, and which op needed it.
  Report failure();

  /// The highest version that a need asked for.
  Int version() const { return version_ > customary_ ? version_ : customary_; }
  /// Without those that are only implied.
  const Vec<Word> &capabilities() const { return capabilities_; }
  const Vec<Word> &extensions() const { return extensions_; }
  /// The declared capabilities and all that they imply, as a CapabilitySet.
  Term closure();

private:
  using TermIds = llvm::SmallDenseSet<uint32_t, 64>;
  void split(Term need, const Requirement &from, TermIds &seen);
  bool holds(Term need) const;
  bool declare(Term need, bool listed);
  bool declareCapability(Int capability, bool listed);
  bool tryToDeclare(Term need);
  bool choose(List<Term> alternatives);
  bool chooseExtension(List<Term> alternatives);

  Rewriter &rewriter_;
  Terms &terms_;
  Style style_;
  Int targetVersion_, ceiling_ = 0, version_ = 0, customary_ = 0;
  /// The distinct needs, with every AllOf opened.
  Requirements definite_, choices_, conditional_;
  Vec<Word> capabilities_, closure_, extensions_;
  Requirement failed_ = {};
};

} // namespace spirule::spirv
