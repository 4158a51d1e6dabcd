// Proves a rule set's goals side by side, and says what became of each rule.
#pragma once

#include "Prover.h"

namespace spirule::prove {

struct Request {
  /// Every rule, rather than those of the named files.
  bool all = false;
  /// Names of rules or claims, or starts of file names. With any, only those are proved.
  std::vector<std::string> only;
  unsigned timeoutMs = 0, threads = 1;
};

/// Progress goes to the standard error, and the report to the standard output. False if a rule is
/// refuted or unproved.
bool proveAndReport(const Theory &theory, const Request &request, AnswerCache &cache);

} // namespace spirule::prove
