// What the files of the spirv dialect's syntax share.
#pragma once

#include "spirule/text/Syntax.h"

namespace spirule::text {

/// The dictionary that old texts have for `#spirv.resource_limits`, as one of those.
Attribute parseOldLimits(Parser &parser);
/// `#spirv.resource_limits` with these entries, but for those that have their default.
Attribute limitsOf(Parser &parser, Span<NamedAttr> entries);

/// An integer in a range; `what` names it in the error.
inline Int parseBounded(Parser &parser, Int least, Int most, std::string_view what) {
  Location location = parser.here();
  Int number = parser.integer();
  if (number < least || number > most)
    parser.fail(location, std::string(what) + " must be from " + std::to_string(least) + " to " +
                              std::to_string(most));
  return number;
}

/// A 32-bit word, signed or not.
inline Attribute parseWord(Parser &parser) {
  Int number = parseBounded(parser, INT32_MIN, UINT32_MAX, "this number");
  return parser.integerAttr(static_cast<int32_t>(number), 32);
}

} // namespace spirule::text
