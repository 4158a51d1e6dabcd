// Compiling a `format` to a list of elements. It depends on nothing else in the engine, so
// that the generator can check formats too.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace spirule {

/// The names that a format may use.
struct FormatSignature {
  std::vector<std::string_view> operands = {}, results = {}, successors = {}, regions = {},
                                attributes = {};
  /// Those of `attributes` that are only present or absent.
  std::vector<std::string_view> units = {};
  /// Of a type or an attribute. Its fields are `attributes`, and none may be left out.
  bool ofTerm = false;
};

/// An element that has parts is followed by them, up to `end`.
struct FormatElement {
  enum Kind : uint8_t {
    Literal,
    Blank, ///< A space or a new line.
    Operands,
    OperandTypes,
    ResultTypes,
    Successors,
    Regions,
    Attribute,
    AttrDict,
    AttrDictWithKeyword,
    PropDict,
    Word,           ///< A bare argument of a directive.
    FunctionalType, ///< Two parts, both types.
    Custom,         ///< Its parts are its arguments.
    Optional,       ///< Its parts from `otherwise` on stand in its absence.
    Clauses,        ///< An oilist. Its parts are Clause elements.
    Clause,
    Struct ///< Its parts are fields, whose `text` is their key.
  };
  enum Style : uint8_t {
    Default,
    Bare,
    Quoted,
    Angled,
    Qualified,
    Symbol,
    Shape,
    Arrow,
    ArrowParens
  };
  static constexpr uint8_t kAll = 255;

  Kind kind = Literal;
  Style style = Default;
  uint8_t index = 0; ///< In the signature's list of that kind, or kAll.
  bool spaceBefore = false;
  /// Of operand types: whether the operands come earlier, so that their number is known.
  bool counted = false;
  /// Of a part of a Struct.
  bool optional = false;
  uint16_t end = 0, otherwise = 0, anchor = 0;
  std::string_view text = {};
};

struct Format {
  std::vector<FormatElement> elements;
  /// Whether it starts with a directive that has no arguments, and so may read anything.
  bool wholeOp = false;
};

/// Gives what is wrong with the format, or nothing. The result points into `text`.
std::string compileFormat(std::string_view text, const FormatSignature &signature, Format &format);

} // namespace spirule
