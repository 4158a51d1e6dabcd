// The rules from outside that have fired. No test of ours answers for what they make, so that is
// checked, and a fault is laid at their door.
#pragma once

#include "spirule/ir/Module.h"

#include <set>
#include <string_view>

namespace spirule {

struct Outsiders {
  /// Each rule, with the place of the op at hand if the rule may build, and otherwise kNoLocation.
  std::set<std::pair<Location, std::string_view>> fired;
  /// Whether one has built since this was last taken.
  bool unverified = false;
  /// Valid SPIR-V need not meet the dialect's constraints, so in a binary only the validator
  /// judges. The first fault that would have been an error is kept for then.
  bool inBinary = false;
  std::string suspicion;

  bool anyBuilt() const { return !fired.empty() && fired.begin()->first != kNoLocation; }
  /// Adds notes on the rules that may have caused an error.
  void blame(Report &error) const;
};

} // namespace spirule
