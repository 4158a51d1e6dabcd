// The parts of the spirv dialect's syntax: ops in SPIRV.cpp, the rest in files of their own.
#pragma once

#include "text/Syntax.h"

namespace spirule::text {

Type parseSPIRVType(Parser &parser, std::string_view mnemonic);
bool printSPIRVType(Printer &printer, Type type);
Attribute parseSPIRVAttribute(Parser &parser, std::string_view mnemonic);
bool printSPIRVAttribute(Printer &printer, Attribute attribute);
std::string verifySPIRV(const OpView &op, Op parent);

/// An integer in a range; `what` names it in the error.
inline Int parseBounded(Parser &parser, Int least, Int most, std::string_view what) {
  Location location = parser.here();
  Int number = parser.integer();
  if (number < least || number > most)
    parser.fail(location, std::string(what) + " must be from " + std::to_string(least) + " to " +
                              std::to_string(most));
  return number;
}

} // namespace spirule::text
