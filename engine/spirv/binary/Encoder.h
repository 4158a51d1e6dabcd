// The state behind FunctionEncoder, and how a fragment's words refer to ids.
#pragma once

#include "spirv/binary/Assembler.h"
#include "spirv/binary/Origin.h"
#include "spirv/binary/Plans.h"
#include "spirv/binary/Writer.h"

namespace spirule::binary {

/// A fragment's word with the top bit clear is final. Otherwise its low bits count among the
/// function's own ids or, with the next bit set, among its imports.
inline constexpr uint32_t kOwnId = 0x80000000, kImported = 0xC0000000, kIndexMask = 0x3FFFFFFF;

/// What the two fields of a Fragment::Import hold.
namespace imported {
enum : uint32_t {
  Literal,  ///< A number whose top bit is set.
  Type,     ///< A type.
  Constant, ///< A type and a value.
  Symbol,   ///< A name.
  Set,      ///< The name of an instruction set.
  Forward,  ///< The type of a value that was used early, and its word; 0 if nothing defined it.
  Indexed ///< A pointer type that is indexed as an array, and its stride; 0 for its pointee's size.
};
} // namespace imported

struct FunctionEncoder::State final : Assembler {
  State(const RuleSet &rules, Terms &terms, const WriteOptions &options)
      : Assembler(rules, terms), options_(options), origin_(options.origin), plans_(rules) {
    shortcuts_.assignZeros(rules.ops.size());
  }

  void encode(const Body &body, Fragment &fragment);

private:
  struct BlockState {
    Block block;
    uint32_t label;
    /// In `incoming_`, plus one.
    uint32_t firstIncoming, lastIncoming;
    bool emitted;
  };
  struct Incoming {
    Edge edge;
    uint32_t from, next;
  };
  /// Where a block's OpPhi instructions go.
  struct PhiSite {
    uint32_t at;
    Block block;
  };
  /// A merge instruction, which goes before its header's terminator. A loop has a continue target.
  struct Merge {
    Block merge = {}, continueTarget = {};
    uint32_t control = 0;
    List<Int> parameters = {};
  };
  /// The decorations that some attributes give an op of some kind.
  struct KnownDecorations {
    Term attrs;
    OpKind kind;
    uint32_t first, size;
  };

  // Encoder.cpp: ids, and the function as a whole.
  uint32_t typeId(Type type) override {
    uint32_t known = type.id < importsByTerm_.size() ? importsByTerm_[type.id] : 0;
    return known != 0 ? known : importOf(type) = import(imported::Type, type.id);
  }
  uint32_t constantId(Type type, Attribute value) override;
  uint32_t symbolId(Str name) override;
  uint32_t setId(Str name) override;
  uint32_t literal(uint32_t number) override {
    return number < kOwnId ? number : import(imported::Literal, number);
  }
  uint32_t import(uint32_t kind, uint32_t first, uint32_t second = 0);
  uint32_t &importOf(Term term);
  uint32_t uintId(Int number);
  uint32_t idOf(Value value) {
    uint32_t known = ids_[value.id];
    return known != 0 ? known : idOfNew(value);
  }
  uint32_t idOfNew(Value value);
  Attribute constantItem(Value value, unsigned depth);
  void bind(Value value, uint32_t id) {
    if (ids_[value.id] != 0) [[unlikely]]
      imports_[ids_[value.id] & kIndexMask].second = id;
    ids_[value.id] = id;
  }
  uint32_t freshId() { return kOwnId | idCount_++; }
  /// Gives the op its result id, and that its decorations.
  uint32_t define(Op op, uint32_t takenAttrs) {
    if (origin_ || (*body_)[op].attrs)
      return defineSlowly(op, takenAttrs);
    uint32_t id = freshId();
    bind(op, id);
    return id;
  }
  uint32_t defineSlowly(Op op, uint32_t takenAttrs);
  uint32_t keep(Location location, uint32_t code, Type type);
  uint32_t keep(uint32_t id, Location location);
  Location originalAfter(Location location) const;
  void encodeFunction(Op function);
  /// Whether a location is that of an instruction in one of the origin's functions.
  bool isOriginal(Location location) const {
    return origin_ && location >= origin_->functionsStart && location < origin_->words.size();
  }
  void markLine(Location location);
  void finishPlaces(Fragment &fragment, uint32_t variablesAt, Span<uint32_t> phiEnds);
  void finish(Fragment &fragment, uint32_t variablesAt);

  // EncodeOps.cpp
  /// Encodes ops from `op` on while they have a shortcut. Gives the first that it leaves, which is
  /// at the latest the block's last.
  Op encodePlainOps(Op op);
  /// Gives words to all that it names, in the order of `encodeOp`: ids follow that order, and must
  /// not show which shortcuts a thread has learnt.
  void importFor(Op op);
  void encodeOp(Op op);
  void encodeStepwise(Op op, const Plan &plan);
  void encodeAccess(Op op, Step step, uint32_t start, uint32_t &skipped);
  uint32_t operandConstant(uint32_t position, Int number);
  void encodeVariable(Op op);
  void encodeCall(Op op);
  void encodeRaw(Op op);
  void close(uint32_t start, uint32_t code) { code_[start] = head(code, code_.size() - start); }
  Attribute attr(Op op, Str key) const { return terms_.lookup((*body_)[op].attrs, key); }

  // EncodeControl.cpp
  BlockState &stateOf(Block block) {
    if (ids_[block.id] == 0) [[unlikely]]
      meet(block);
    return blocks_[ids_[block.id] - 1];
  }
  void meet(Block block);
  void encodeBlocks(Op function, Region region);
  void encodeReachable(uint32_t base);
  void openBlock(Block block);
  void openLabel(uint32_t label);
  void encodeOps(Block block, Merge merge);
  void encodeSelection(Op op);
  void encodeLoop(Op op);
  void leaveRegion(Op op, Block merge);
  Merge mergeOf(Op op, Block merge, Block continueTarget);
  void encodeMerge(const Merge &merge);
  void encodeJump(Edge edge);
  void encodeBranch(Op op, const Merge &merge);
  void addIncoming(Edge edge);
  void encodePhis(Block block, Words &words);

  WriteOptions options_;
  const Origin *origin_;
  Plans plans_;
  /// By kind, once an op of it has been met: how to encode it without its plan.
  struct Shortcut {
    /// The last three are the numbers of words before the operands.
    enum Form : uint8_t { None = 0, Skip = 2, NoResult = 1, Result = 3, Extended = 5 } form;
    /// Without attributes it is its operands in order; some of its attributes are operands.
    bool isPlain, takesAttrs;
    /// Of the instruction, and in its set if that is OpExtInst.
    uint16_t opcode, code;
    Str set;
  };
  /// Attributes that were met lately, and came to one decoration without an operand, or to one
  /// literal after the operands.
  struct UsualAttrs {
    Term attrs;
    OpKind kind;
    bool isLiteral;
    uint32_t word;
  };
  UsualAttrs &usualAttrs(const Node &node) {
    return usualAttrs_[(node.attrs.id * 7 + node.kind) % std::size(usualAttrs_)];
  }
  UsualAttrs usualAttrs_[64] = {};
  Vec<Shortcut> shortcuts_;
  const Body *body_ = nullptr;

  /// By node: a value's word, or a block's place in `blocks_` plus one.
  Words ids_;
  /// By term: the word of its import.
  Words importsByTerm_;
  Vec<Term> importedTerms_;
  Vec<Fragment::Import> imports_;
  /// The latest import of an instruction set, or 0.
  uint32_t setWord_ = 0;
  uint32_t idCount_ = 0;
  Words code_, variables_, decorations_, spliced_, phiEnds_;
  KnownDecorations knownDecorations_[32] = {};
  Words knownWords_;

  Vec<BlockState> blocks_;
  Vec<Incoming> incoming_;
  Vec<PhiSite> phiSites_;
  Vec<Block> pending_;
  uint32_t label_ = 0, constructDepth_ = 0;

  /// With an origin: the function's words there, the ids that it keeps, and the OpLine in force.
  Location begin_ = 0, end_ = 0;
  Words kept_;
  /// Of all functions, since one may hold a copy of another.
  Vec<uint8_t> isKept_;
  uint32_t line_ = 0;
  /// Whether an instruction has been written that no variable may follow.
  bool pastVariables_ = false;
  /// With WriteOptions::places: by the offsets in `code_` and in `variables_`.
  Vec<Place> places_, variablePlaces_;
};

} // namespace spirule::binary
