// Reading `Need` terms from C++: asking the rules about one, and putting it in words.
#pragma once

#include "generated/rules/requirements/Needs.h"

#include <string>

namespace spirule::spirv {

/// Whether the rewriter's target meets the need.
bool meets(Rewriter &rewriter, Term need);

/// The part of the need that the rewriter's target lacks: "capability Int8 and SPIR-V 1.3".
std::string describeUnmet(Rewriter &rewriter, Term need);

std::string_view capabilityName(Int capability);

/// Appends, once each, the capabilities that those in the list imply.
void addImplied(Vec<Word> &capabilities);

} // namespace spirule::spirv
