// The ways through a rule, each of which some proved path must take.
#pragma once

#include "Model.h"

namespace spirule::prove {

/// An arm of a `Cond` or an `OrElse`, an alternative, or the body of a loop. Both are null for the
/// rule as a whole.
struct Branch {
  const gen::Expr *choice = nullptr, *arm = nullptr;
  /// Whether `arm` is one of several values that `choice` may have.
  bool isValue = false;
  bool operator==(const Branch &) const = default;
};

/// The rule as a whole comes first. What only refuses or declines is no branch, so a rule that
/// always refuses has none.
std::vector<Branch> branchesOf(const gen::Rule &rule);

/// In the rule's own words.
std::string describe(const gen::Rule &rule, const Branch &branch);

} // namespace spirule::prove
