// The parts of the spirv dialect's syntax: ops in SPIRV.cpp, the rest in files of their own.
#pragma once

#include "text/Syntax.h"

namespace spirule::text::spirv {

Type parseType(Parser &parser, std::string_view mnemonic);
bool printType(Printer &printer, Type type);
Attribute parseAttribute(Parser &parser, std::string_view mnemonic);
bool printAttribute(Printer &printer, Attribute attribute);
std::string verifyOp(const OpView &op, Op parent);

/// The directives of SPIRVMemory.cpp.
void parseVariable(Parser &parser, OpState &op, Fields fields);
void printVariable(Printer &printer, const OpView &op, Fields fields);
void parseGlobalVariable(Parser &parser, OpState &op, Fields fields);
void printGlobalVariable(Printer &printer, const OpView &op, Fields fields);
void parseChainTypes(Parser &parser, OpState &op, Fields fields);
void printChainTypes(Printer &printer, const OpView &op, Fields fields);
void parseLoad(Parser &parser, OpState &op, Fields fields);
void printLoad(Printer &printer, const OpView &op, Fields fields);
void parseStore(Parser &parser, OpState &op, Fields fields);
void printStore(Printer &printer, const OpView &op, Fields fields);
void parseCopyMemory(Parser &parser, OpState &op, Fields fields);
void printCopyMemory(Printer &printer, const OpView &op, Fields fields);
void parseBlockWrite(Parser &parser, OpState &op, Fields fields);
void printBlockWrite(Printer &printer, const OpView &op, Fields fields);
void parseImageOperands(Parser &parser, OpState &op, Fields fields);
void printImageOperands(Printer &printer, const OpView &op, Fields fields);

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

/// Takes back the space that a format puts before a directive.
inline void unspace(Printer &printer) {
  if (printer.out.ends_with(' '))
    printer.out.pop_back();
}

} // namespace spirule::text::spirv
