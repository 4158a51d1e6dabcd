// The state of the reader.
#pragma once

#include "spirv/binary/Assembler.h"
#include "spirv/binary/Origin.h"
#include "spirv/binary/Plans.h"
#include "spirv/binary/Reader.h"

#include <unordered_set>

namespace spirule::binary {

class Decoder {
public:
  Decoder(Module &module, Origin &origin, const ReadOptions &options)
      : module_(module), rules_(module.rules), terms_(module.terms), origin_(origin),
        options_(options), plans_(module.rules) {}

  /// Throws a Fault.
  Op read(std::string_view bytes);

private:
  /// What an id stands for.
  enum class Meaning : uint8_t {
    None,       ///< Nothing yet, or nothing that an op can use.
    Type,       ///< `term`, once it is resolved.
    Constant,   ///< `term` is its value.
    Replicated, ///< `term` is its element.
    Undefined,
    Computed, ///< An OpSpecConstantOp that an op can hold.
    Symbol,   ///< A specialisation constant or a raw instruction.
    Variable,
    Function,
    Local, ///< `value`, in the function that defines it.
    Label
  };
  struct IdInfo {
    Meaning meaning;
    /// An instruction that the grammar lacks may name it.
    bool mentioned : 1;
    bool forwardDeclared : 1;
    /// Of a type: some struct in it refers to itself.
    bool recursive : 1;
    /// Of an OpSpecConstantOp: it, or one that it uses, mixes signed and unsigned types.
    bool mixesSigns : 1;
    uint16_t depth;
    Term term;
    /// The attributes of the ops that stand for it in functions, once there is one.
    Term attrs;
    /// Of a symbol or a struct.
    Str name;
    Value value;
    Block block;
    /// The offset of its OpName, and its latest decoration plus one.
    uint32_t nameAt, decorations;
    /// The earlier type that it repeats.
    uint32_t repeats;
    /// How many terms it takes to write it out in full.
    uint32_t weight;
  };
  struct Decoration {
    uint32_t at, previous;
    /// Negative unless it is a member's.
    Int member;
  };
  /// What a phi takes from one predecessor.
  struct Incoming {
    uint32_t from, to, index, value, at;
    Edge edge;
  };
  struct ModuleOp {
    Location location;
    OpKind kind;
    Term attrs;
  };

  [[noreturn]] void fail(std::string message) const { throw Fault{at_, std::move(message)}; }
  Instruction here() const { return origin_.at(at_); }
  Instruction definitionOf(uint32_t id) const { return origin_.at(origin_.ids[id].definition); }
  bool isDefined(uint32_t id) const { return id < ids_.size() && origin_.ids[id].definition != 0; }

  // Read.cpp: the words, and what holds for every instruction.
  void load(std::string_view bytes);
  void scan();
  void define(uint32_t id);
  void guessResults();
  const grammar::Entry *entryOf(uint32_t code);
  uint32_t resultOf(uint32_t at) const;
  /// Fills `operands_`, checks the ids, and makes them name the first of repeated types.
  void split(uint32_t at);
  void annotate();
  void addDecoration(uint32_t target, uint32_t at, Int member);
  void mergeRepeatedType();
  Term moduleAttrs();

  // ReadTypes.cpp
  Type typeOf(uint32_t id);
  Type resolve(uint32_t id, uint32_t &outermostOpen);
  Type newType(uint32_t id, uint32_t &outermostOpen);
  Type newStruct(uint32_t id, List<Type> members);
  Str structName(uint32_t id);
  std::optional<Int> numberOf(uint32_t id) const;
  void readConstant(uint32_t id);
  Attribute compositeOf(Type type, Instruction instruction, IdInfo &info);
  Attribute tensorOf(Type type, Instruction instruction);
  Attribute zeroOf(Type type, uint32_t &budget);
  Attribute numberAttr(Type type, Span<uint32_t> words);
  Attribute intAttr(uint32_t word);

  // ReadGlobals.cpp
  void readGlobal();
  void nameEntryPoint();
  void readEntryPoint();
  void readExecutionMode();
  bool restatesLocalSize(uint32_t id);
  Str nameOf(uint32_t id, const char *prefix);
  Str uniqueName(std::string wanted, std::unordered_map<uint32_t, uint32_t> &taken,
                 char joiner = '_');
  Attribute symbolOf(uint32_t id);
  void declare(uint32_t id);
  /// A number or a vector as an attribute that says its type, and anything else as a symbol.
  Attribute constantOperands(Span<uint32_t> ids);
  Attribute itemFor(uint32_t id);
  /// The attributes of a spirv.Instruction. In a function, `values` gets the ids of its operands.
  void describeRaw(Vec<NamedAttr> &attrs, Words *values);
  Vec<Decoration> decorationsOf(uint32_t id) const;
  void addDecorations(uint32_t id, Vec<NamedAttr> &attrs, Span<AttrInfo> taken = {});
  Attribute decorationValue(const grammar::Entry &entry, Instruction instruction, uint32_t first);
  Attribute listedDecoration(Decoration decoration);
  Attribute parameterAttrs(uint32_t id);

  // ReadFunction.cpp
  Op readFunction();
  void makeBlocks(Region region, Span<Type> parameters);
  bool readInstruction();
  bool readControl();
  void addStride(Type type);
  Edge edgeTo(uint32_t label, bool passes);
  Value valueOf(uint32_t id);
  Value computed(uint32_t id);
  Op append(OpKind kind, Type type, Term attrs, Location location, Span<Value> operands = {},
            Span<Extra> extras = {});
  Op appendResult(OpKind kind, Span<AttrInfo> taken);

  // ReadOperands.cpp
  OpKind opFor(uint32_t code, uint32_t set);
  /// Whether the op can hold these operands. If so, `uses_` and `attrs_` have them.
  bool fit(OpKind kind, Span<Operand> operands);
  bool fitAccess(const OpInfo &info, Step step, Span<Operand> &operands);
  bool fitNumber(const AttrInfo &attr, uint32_t number);
  bool isValue(uint32_t id) const;

  Module &module_;
  const RuleSet &rules_;
  Terms &terms_;
  Origin &origin_;
  ReadOptions options_;
  Plans plans_;
  /// The instruction at hand.
  uint32_t at_ = 0;
  Vec<Operand> operands_;
  Vec<IdInfo> ids_;
  Vec<Decoration> decorations_;
  Words functions_, unknown_;
  const grammar::Entry *commonEntries_[512] = {};
  std::unordered_map<uint32_t, std::string> setNames_;
  std::unordered_map<std::string, uint32_t> typeShapes_;

  /// The types being resolved, outermost first, and how many more may be resolved anew.
  Words openTypes_;
  Int unfoldings_ = 1 << 16;
  std::unordered_map<uint32_t, uint32_t> symbolNames_, structNames_, opKinds_;
  std::unordered_map<uint32_t, Str> decorationKeys_;
  OpKind commonKinds_[512] = {};
  Words undeclared_;
  Vec<ModuleOp> moduleOps_;

  Body *body_ = nullptr;
  Position cursor_;
  uint32_t begin_ = 0, end_ = 0, label_ = 0;
  Vec<Incoming> incoming_;
  Words uses_;
  Vec<NamedAttr> attrs_;
  Vec<Value> values_;
  /// The merge instruction that waits for its block's branch.
  uint32_t mergeAt_ = 0;
};

} // namespace spirule::binary
