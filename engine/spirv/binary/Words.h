// Instructions as words: SPIR-V's limits, strings, and the splitting of words into operands.
#pragma once

#include "spirv/grammar/Grammar.h"

#include <string>

namespace spirule::binary {

inline constexpr uint32_t kMagic = 0x07230203;
inline constexpr uint32_t kHeaderWords = 5;
inline constexpr uint32_t kMaxWords = 65535;
inline constexpr uint32_t kIdLimit = 4194304;
inline constexpr uint32_t kMaxCases = 16383, kMaxGlobalVariables = 65535;
inline constexpr uint32_t kMaxNesting = 1000;
/// With its number, names a capability that the grammar lacks.
inline constexpr std::string_view kNumberedCapability = "Capability";

/// With a number, tells structs of one name apart in text. The writer leaves it out again: Mesa
/// fails on an OpCopyLogical between structs of different names.
inline constexpr char kNamesakeMark = '$';

/// One instruction in memory.
struct Instruction {
  const uint32_t *words;

  uint32_t opcode() const { return words[0] & 0xFFFF; }
  uint32_t size() const { return words[0] >> 16; }
  uint32_t operator[](uint32_t index) const { return words[index]; }
  Span<uint32_t> from(uint32_t index) const { return {words + index, size() - index}; }
  /// The string that starts at a word.
  std::string text(uint32_t index) const;
};

inline uint32_t headWord(uint32_t opcode, size_t size) {
  return static_cast<uint32_t>(size) << 16 | opcode;
}
/// Appends a string with its terminator. It ends at a NUL, which SPIR-V cannot hold.
void appendString(Vec<uint32_t> &words, std::string_view text);
/// A name means nothing, so one that an instruction cannot hold is cut.
std::string_view cutToFit(std::string_view name);
/// "OpLoad", or "opcode 9999".
std::string nameOfOpcode(uint32_t opcode);

inline bool isLine(uint32_t code) { return code == opcode::OpLine || code == opcode::OpNoLine; }

inline bool isExtInst(uint32_t code) {
  return code == opcode::OpExtInst || code == opcode::OpExtInstWithForwardRefsKHR;
}

/// Whether an extended instruction set is one of those for debug information.
inline bool describesSource(std::string_view set) { return set.find("DebugInfo") != set.npos; }

/// The logical layout of a module, but for its functions, which go before the last.
enum Section : uint8_t {
  Preamble,
  Imports,
  Model,
  EntryPoints,
  Modes,
  Sources,
  Names,
  Processes,
  Annotations,
  Globals,
  Trailer,
  kSectionCount
};
/// Where an instruction stands if it is outside functions; `otherwise` if the grammar lacks it.
Section sectionOf(uint32_t code, Section otherwise);

enum class Role : uint8_t {
  Type,
  Result,
  Id,
  Literal,
  String,
  Unknown ///< Words that the grammar says nothing of.
};

struct Operand {
  Role role;
  uint16_t at, size;

  bool isUse() const { return role == Role::Type || role == Role::Id; }
};

/// What the layout of an instruction can depend on.
struct LayoutContext {
  /// Of an OpExtInst.
  std::string_view set = {};
  /// Of the selector of an OpSwitch.
  uint32_t selectorWords = 1;
};

/// Splits an instruction into `operands`. Gives what is wrong with it, or null.
const char *splitOperands(Instruction instruction, Span<grammar::Operand> layout,
                          const LayoutContext &context, Vec<Operand> &operands);

} // namespace spirule::binary
