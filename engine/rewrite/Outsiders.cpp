#include "rewrite/Outsiders.h"

#include "llvm/ADT/StringExtras.h"

namespace spirule {

void Outsiders::blame(Report &error) const {
  if (!suspicion.empty())
    error.notes.push_back(suspicion);
  std::set<std::string> here, anywhere;
  for (auto [location, rule] : fired)
    (location == error.location && location != kNoLocation ? here : anywhere).emplace(rule);
  if (!here.empty())
    error.notes.push_back("this is about what was built by " + llvm::join(here, ", "));
  else if (!anywhere.empty())
    error.notes.push_back("these rules from outside took part: " + llvm::join(anywhere, ", "));
}

} // namespace spirule
