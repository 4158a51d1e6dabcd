// The SPIR-V grammar as tables: every instruction and enumerant, with its operand layout.
#pragma once

#include "spirule/support/Vec.h"

#include <string_view>

#include "grammar/SPIRVNames.inc"

namespace spirule::grammar {

enum class Category : uint8_t { Id, Literal, Enum, Mask, Pair };
enum class Quantifier : uint8_t { One, Optional, Many };
enum class Set : uint8_t { Core, GLSL, OpenCL };

struct Operand {
  Kind kind;
  Quantifier quantifier;
};

/// An instruction, or an enumerant with the parameters that follow it.
struct Entry {
  /// The opcode, or the enumerant's value.
  uint32_t number;
  uint32_t nameOffset, availabilityOffset;
  uint16_t firstOperand, operandCount, firstCapability, capabilityCount;

  /// Of several aliases, the one that MLIR uses.
  std::string_view name() const;
  /// `1.3 Int8 SPV_KHR_x`: versions or `never`, capabilities, extensions. Empty if it is free.
  std::string_view availability() const;
  Span<Operand> operands() const;
  /// Of a capability, those that it implies. Of anything else, those of which one is needed.
  Span<uint32_t> capabilities() const;
};

/// Each of these gives null for what the grammar lacks.
const Entry *findInstruction(uint32_t opcode);
const Entry *findInstruction(Set set, uint32_t number);
/// Of a mask, `value` is one bit.
const Entry *findEnumerant(Kind kind, uint32_t value);
/// By any of its aliases.
const Entry *findEnumerant(Kind kind, std::string_view name);

/// By the name of its attribute: `no_signed_wrap` is NoSignedWrap.
const Entry *findDecoration(std::string_view snakeCase);

/// In the order of their numbers.
Span<Entry> instructions(Set set);
Span<Entry> enumerants(Kind kind);
std::string_view name(Kind kind);
/// False if no kind has this name.
bool findKind(std::string_view name, Kind &kind);
Category category(Kind kind);
/// The two halves of a Pair.
Span<Operand> bases(Kind kind);

} // namespace spirule::grammar
