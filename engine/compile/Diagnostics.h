// Turning the engine's reports into diagnostics that people read.
#pragma once

#include "spirule/spirule.h"

namespace spirule {

namespace text {
class Source;
}

/// Places a report in a text.
Diagnostic locate(Report report, const text::Source &source);
/// Places a report in the bytes of a binary. With none, it only keeps the location.
Diagnostic locate(Report report, std::string_view binary);

/// Gives what `work` does, or false with an error if it runs out of memory or of operands.
template <class Work> bool withinLimits(Reports &reports, Work &&work) {
  try {
    return work();
  } catch (const TooManyOperands &error) {
    reports.push_back(
        {Severity::Error, error.location, "an op would exceed the limit of 65,535 operands"});
  } catch (const std::bad_alloc &) {
    reports.push_back({Severity::Error, kNoLocation, "out of memory"});
  }
  return false;
}

/// `text` with whatever a terminal might act on, or fail to decode, written as `\xNN`.
std::string escapeControls(std::string_view text);

/// "; did you mean 'x'?" for the nearest of `known`, or nothing if none is near.
std::string suggestion(std::string_view name, Span<std::string_view> known);

} // namespace spirule
