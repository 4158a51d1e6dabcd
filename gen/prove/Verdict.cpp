#include "Verdict.h"

#include "Model.h"

namespace spirule::prove {
namespace {

constexpr size_t kMostOmissionsShown = 4;

/// Empty if none is missing.
std::string runsOf(const std::set<int64_t> &counts) {
  std::vector<std::string> runs;
  for (int64_t first : counts) {
    int64_t last = first;
    while (counts.count(last + 1))
      ++last;
    if (!counts.count(first - 1))
      runs.push_back(std::to_string(first) + (last == first ? "" : "-" + std::to_string(last)));
  }
  bool isWhole = runs.size() == 1 && *counts.begin() <= 1;
  return isWhole ? "" : " (" + gen::joined(runs) + ")";
}

} // namespace

void Limits::add(const Limits &other) {
  for (const auto &[unit, counts] : other.counts_)
    counts_[unit].insert(counts.begin(), counts.end());
  omissions_.insert(other.omissions_.begin(), other.omissions_.end());
}

std::string Limits::text() const {
  std::vector<std::string> bounds, omissions(omissions_.begin(), omissions_.end());
  bounds.reserve(counts_.size());
  for (const auto &[unit, counts] : counts_)
    bounds.push_back(std::to_string(*counts.rbegin()) + " " + unit + runsOf(counts));
  if (omissions.size() > kMostOmissionsShown + 1) {
    omissions.resize(kMostOmissionsShown);
    omissions.push_back("in " + std::to_string(omissions_.size() - kMostOmissionsShown) +
                        " more cases");
  }
  return (bounds.empty() ? "" : ", up to " + gen::joined(bounds)) +
         (omissions.empty() ? "" : "; not " + gen::joined(omissions, ", nor "));
}

} // namespace spirule::prove
