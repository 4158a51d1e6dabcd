// Reading `Need` terms from C++: asking the rules about one, and putting it in words.
#pragma once

#include "generated/rules/requirements/Needs.h"

#include <string>

namespace spirule::spirv {

/// Makes a target the rewriter's for as long as it lives.
class TargetScope {
public:
  TargetScope(Rewriter &rewriter, Attribute target)
      : rewriter_(rewriter), outer_(rewriter.target()) {
    rewriter.setTarget(target);
  }
  TargetScope(const TargetScope &) = delete;
  TargetScope &operator=(const TargetScope &) = delete;
  ~TargetScope() { rewriter_.setTarget(outer_); }

private:
  Rewriter &rewriter_;
  Attribute outer_;
};

/// Whether the rewriter's target meets the need.
bool meets(Rewriter &rewriter, Term need);

/// The part of the need that the rewriter's target lacks: "capability Int8 and SPIR-V 1.3".
std::string describeUnmet(Rewriter &rewriter, Term need);

std::string_view capabilityName(Int capability);

/// Appends, once each, the capabilities that those in the list imply.
void addImplied(Vec<Word> &capabilities);

} // namespace spirule::spirv
