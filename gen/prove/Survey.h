// Proves a rule set's goals side by side, and finds what that shows of each rule.
#pragma once

#include "Prover.h"

namespace spirule::prove {

struct Request {
  /// Every rule, rather than those of the named files.
  bool all = false;
  /// Names of rules or claims, or starts of file names. With any, only those are proved.
  std::vector<std::string> only = {};
  Patience patience = {};
  unsigned threads = 1;
  /// A digest of the prover itself.
  uint64_t program = 0;
  /// The rule that has been changed for a trial. The survey is then silent, keeps no verdict, and
  /// stops at the first failure.
  std::string mutated = {};
  /// A trial also stops once its proofs have taken so long. Then it finds nothing at all.
  double secondsForTrial = 0;
};

struct Finding {
  /// What Holds is a claim, or a rule that only refuses.
  enum Status : uint8_t { Proved, Holds, Refuted, Unproved, OutOfReach } status;
  const gen::Rule *rule;
  /// What follows the rule's name. It may have several lines.
  std::string text;

  bool fails() const { return status == Refuted || status == Unproved; }
};

/// In the order of the rules. Progress goes to the standard error.
std::vector<Finding> survey(const Theory &theory, const Request &request, Cache &cache);

/// "file.td:line: Name"
std::string placeOf(const gen::Rule &rule);

} // namespace spirule::prove
