// Most lines of a function repeat an earlier one but for the names of values. This remembers the op
// that a line gave, under its text with each operand's name replaced by that operand's type, and so
// reads the repeats without running a format. What it holds never changes what is read.
#pragma once

#include "spirule/text/Syntax.h"

namespace spirule::text {

class LineCache {
public:
  /// Reads lines for as long as they are known, links their ops after `cursor`, and gives the last.
  Position replay(Parser &parser, Position cursor);
  /// Learns from the op that the parser has just read where `replay` stopped.
  void record(Parser &parser, const OpState &state, Op op);
  /// Keeps the op being read from being learnt, because it depends on which values its operands
  /// are.
  void forgetLine() { line_.length = 0; }

private:
  static constexpr unsigned kMaxKey = 224, kMaxUses = 8, kMaxKeys = 1 << 15, kSetBits = 8,
                            kWays = 2;

  struct Entry {
    uint32_t hash;
    uint16_t key; ///< Where it starts in `keys_`.
    uint8_t length;
    /// What the next line has been seen to start with. Anything else might continue the op.
    uint8_t followers;
    OpKind kind;
    /// For each operand, its position in the line, in four bits; 0 if they are in order.
    uint32_t order;
    Type type;
    Term attrs;
    /// If it holds only for the text at hand: the parser's epoch.
    uint32_t epoch;
  };
  /// The line that `replay` did not know. Its length is 0 if it cannot be learnt.
  struct Line {
    uint32_t hash, length, uses;
    bool cut; ///< Whether the key leaves out the number of a location.
    const char *end;
    size_t borrowed;
    const char *places[kMaxUses];
  };

  Entry *setOf(uint32_t hash) { return entries_ + (hash >> (32 - kSetBits)) * kWays; }
  Entry *find(uint32_t hash, uint32_t length, uint32_t epoch);

  alignas(16) char key_[kMaxKey + 96] = {};
  Line line_ = {};
  Entry entries_[kWays << kSetBits] = {};
  Vec<char> keys_;
};

} // namespace spirule::text
