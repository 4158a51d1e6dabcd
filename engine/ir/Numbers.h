// The widths and encodings of builtin integers and floats, and floats as text.
#pragma once

#include "spirule/ir/Term.h"

#include <string>

namespace spirule {

struct NumberType {
  enum Kind : uint8_t { None, Signless, Signed, Unsigned, Floating } kind = None;
  Int width = 0;

  bool isInteger() const { return kind != None && kind != Floating; }
  bool isBool() const { return kind == Signless && width == 1; }
  /// The lowest bits of a number, extended as an IntAttr or a FloatAttr holds them.
  Int normalise(uint64_t bits) const;
};

/// `index` is a signless integer of 64 bits.
NumberType numberTypeOf(const Terms &terms, Type type);
/// Of a NamedFloatType; 0 if there is no such float.
Int namedFloatWidth(std::string_view name);

/// Both need a float of at most 64 bits. The first fails on a value that the type has no sign or
/// zero for.
bool encodeFloat(const Terms &terms, Type type, std::string_view digits, bool negative, Int &bits);
bool floatToBits(const Terms &terms, Type type, double value, Int &bits);
double floatFromBits(const Terms &terms, Type type, Int bits);
void appendFloat(const Terms &terms, Type type, Int bits, std::string &out);
void appendDouble(double value, std::string &out);

} // namespace spirule
