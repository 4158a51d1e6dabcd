// What is kept of a binary beside its IR, so that writing it again loses nothing.
#pragma once

#include "spirule/ir/Module.h"
#include "spirv/binary/Words.h"

#include <unordered_map>

namespace spirule::binary {

/// An op that was read has its instruction's word offset as its location. While it stays as it
/// was read, the writer gives it that instruction's id, and so its names, lines and decorations.
struct Origin {
  struct Id {
    /// Where its instruction is, or 0.
    uint32_t definition;
    /// What its op was given.
    OpKind kind;
    Type type;
    Term attrs;
  };

  Instruction at(uint32_t offset) const { return {&words[offset]}; }

  /// In this machine's byte order. Uses of a repeated type name its first declaration.
  Vec<uint32_t> words;
  /// By id, up to the highest in use.
  Vec<Id> ids;
  /// The offsets of the instructions outside functions, but for those of repeated types.
  Vec<uint32_t> globals;
  /// Where the first function starts.
  uint32_t functionsStart = 0;
  /// By word offset: where the last run of OpLine and OpNoLine in force starts. Empty if no
  /// function has one.
  Vec<uint32_t> lines;
  /// Ids by the term id of a type, of a symbol's name, or of an instruction set's name.
  std::unordered_map<uint32_t, uint32_t> types, symbols, sets;
  /// Ids by the term ids of a constant's type, in the upper half, and of its value.
  std::unordered_map<uint64_t, uint32_t> constants;
};

} // namespace spirule::binary
