#include "Report.h"

#include <algorithm>
#include <cstdio>

namespace spirule::prove {

void report(const Theory &theory, const std::vector<Finding> &findings, const Cache &cache) {
  auto print = [&](const char *indent, auto accept) {
    for (const Finding &finding : findings)
      if (accept(finding))
        std::printf("%s%s%s%s\n", indent, placeOf(*finding.rule).c_str(),
                    finding.text.empty() ? "" : ": ", gen::asWritten(finding.text).c_str());
  };
  print("", [](const Finding &finding) { return finding.status <= Finding::Holds; });
  for (const Exemption &exemption : theory.exemptions) {
    auto isCovered = [&](const Finding &finding) {
      return finding.status == Finding::OutOfReach &&
             theory.info(*finding.rule).exemption == &exemption;
    };
    if (std::ranges::any_of(findings, isCovered))
      std::printf("out of reach: %s; tested by %s\n", exemption.reason.c_str(),
                  exemption.test.c_str());
    print("  ", isCovered);
  }
  print("", [](const Finding &finding) { return finding.fails(); });

  auto count = [&](Finding::Status status) {
    return std::ranges::count(findings, status, &Finding::status);
  };
  std::printf("%zu questions went to the solver, and %zu were answered before\n", cache.solved,
              cache.reused);
  std::printf("%td proved, %td refuted, %td unproved, %td out of reach\n", count(Finding::Proved),
              count(Finding::Refuted), count(Finding::Unproved), count(Finding::OutOfReach));
}

} // namespace spirule::prove
