// The serial half of the writer: numbers types, constants and symbols, and lays out the module.
#pragma once

#include "spirv/binary/Assembler.h"
#include "spirv/binary/Origin.h"
#include "spirv/binary/Writer.h"
#include "support/Reach.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/Allocator.h"

#include <unordered_map>

namespace spirule::binary {

class Linker final : Assembler {
public:
  /// Each step may throw a Fault.
  Linker(const Module &module, const WriteOptions &options);

  /// Makes an op known. One that has a name must be, before a module-level op names it.
  void collect(const Fragment::Declaration &op, const Fragment *function);
  /// Declares a known op if it has a name, and nothing has used it yet.
  void number(const Fragment::Declaration &op);
  /// Makes room for so many words of functions.
  void expect(size_t words) { likelyWords_ = words; }
  /// Of the fragment, only the imports are read again.
  void addFunction(const Fragment &fragment);
  void finish(const Header &header, Location location, Derived &binary);

private:
  struct Symbol {
    Fragment::Declaration op;
    const Fragment *function;
    uint32_t id;
    bool started;
  };
  /// A symbol that a function has named before it was known, and where.
  struct Awaited {
    uint32_t id;
    Location location;
  };
  struct NamedStruct {
    uint32_t id = 0;
    bool open = false;
    /// Pairs of an id and a storage class: pointers to it that wait for its end.
    Words pointers = {};
  };
  /// Bounds the recursion through types, constants and symbols.
  struct Nested {
    explicit Nested(Linker &linker);
    ~Nested() { --depth; }
    uint32_t &depth;
  };

  // Link.cpp
  uint32_t symbolId(Str name) override;
  uint32_t setId(Str name) override;
  uint32_t literal(uint32_t number) override { return number; }
  uint32_t freshIds(uint32_t count = 1);
  uint32_t &slotOf(Term term) {
    uint32_t page = term.id / kSlotsInPage;
    if (page >= pageEnds_.size() || pageEnds_[page] == 0) [[unlikely]]
      addPage(page);
    return slots_[pageEnds_[page] - kSlotsInPage + term.id % kSlotsInPage];
  }
  void addPage(uint32_t page);
  Attribute attr(const Fragment::Declaration &op, Str key) const {
    return terms_.lookup(op.attrs, key);
  }
  [[noreturn]] void failForLackOf(Str name) const;
  Symbol &symbolNamed(Str name);
  uint32_t idOf(Symbol &symbol);
  uint32_t awaitedId(Str name);
  void checkAwaited();
  void declare(const Fragment::Declaration &op, uint32_t id);
  void declareVariable(const Fragment::Declaration &op, uint32_t id);
  void declareSpecConstant(const Fragment::Declaration &op, uint32_t id);
  void declareOperation(const Fragment::Declaration &op, uint32_t id);
  void declareMode(const Fragment::Declaration &op);
  void addConstants(Words &words, Attribute constants);
  /// Emits what a module-level op is.
  void emitFor(const Fragment::Declaration &op, Section section, uint32_t code,
               Span<uint32_t> operands);
  void declareRaw(const Fragment::Declaration &op, uint32_t id);
  void declareEntryPoint(const Fragment::Declaration &op);
  bool isInInterfaces(const Symbol &symbol) const;
  void addInterface(const Fragment::Declaration &entryPoint, Words &words);
  void emitName(uint32_t id, Str name);

  // LinkFunctions.cpp
  void resolve(const Fragment &fragment);
  void patch(Span<uint32_t> from, uint32_t *out) const;
  void checkSize(size_t words) const;
  void assemble(const Header &header, Derived &binary);

  // LinkTypes.cpp
  uint32_t typeId(Type type) override;
  uint32_t constantId(Type type, Attribute value) override;
  uint32_t newType(Type type);
  uint32_t pointerId(Type pointee, uint32_t storage);
  uint32_t structId(Type type);
  uint32_t partId(Type part);
  uint32_t newConstant(Type type, Attribute value);
  uint32_t denseId(Type type, List<Int> elements, Int first);
  uint32_t scalarId(Type type, Int bits);
  uint32_t uintId(Int number, const char *what);
  uint32_t word(Int number, const char *what) const;
  /// Declares a type, or with `type` a constant, unless an equal one stands.
  uint32_t unique(uint32_t code, uint32_t type, Span<uint32_t> operands, uint32_t stride = 0);
  void markBlock(Type pointer);
  void markIndexed(Type pointer, uint32_t stride);

  // LinkOrigin.cpp
  /// Gives the symbol its id in the origin, if it is still what it was there.
  void adopt(Symbol &symbol, Str name);
  void carryOrigin();
  void carryGroupTargets(Instruction instruction, uint32_t step, Words &section);

  WriteOptions options_;
  const Origin *origin_;
  uint32_t version_ = 0, bound_ = 1, depth_ = 0, variableCount_ = 0;
  bool refersForward_ = false;
  Words sections_[kSectionCount], carried_[kSectionCount];
  /// With WriteOptions::places: by the offset in each section.
  Vec<Place> places_[kSectionCount];

  /// By term: the id of a type or of a constant that says its type, or a name's symbol plus one.
  /// They come in pages, since a compiler that is kept has many terms that this module lacks.
  static constexpr uint32_t kSlotsInPage = 128;
  Words slots_, pageEnds_;
  Vec<Symbol> symbols_;
  /// Has a node for each of those, once they are all known.
  Reach reach_;
  /// By name.
  llvm::DenseMap<uint32_t, Awaited> awaited_;
  Vec<Fragment::Declaration> unnamed_;
  /// The functions so far, with and without a body.
  Derived bodies_, prototypes_;
  size_t likelyWords_ = 0;
  Words functionDecorations_;
  /// For the function at hand, what to add to a final word, to one of its own ids, and to each
  /// import.
  Words addends_;
  llvm::DenseMap<std::pair<uint32_t, uint32_t>, uint32_t> constants_;
  /// By the words of a declaration, without its id.
  llvm::StringMap<uint32_t, llvm::BumpPtrAllocator> shapes_;
  Words shape_;
  std::unordered_map<uint32_t, uint32_t> sets_;
  std::unordered_map<uint32_t, NamedStruct> structs_;
  /// The kinds and attributes of `unnamed_`; and the ids that are declared after the functions.
  llvm::DenseSet<uint64_t> seen_;
  llvm::DenseSet<uint32_t> trailing_;
  /// Pairs of a function's id and an execution mode.
  llvm::DenseSet<uint64_t> modes_;
  llvm::DenseSet<uint32_t> decoratedTypes_;
  std::unordered_map<uint32_t, Int> pointerStrides_;
  /// Unless the binary is compact: the pointers to structs, and the ids of members and elements.
  Vec<Type> structPointers_;
  llvm::DenseSet<uint32_t> nestedTypes_;

  /// By id of the origin.
  enum Fate : uint8_t { Gone, Kept, Redecorated };
  Vec<Fate> fates_;
};

} // namespace spirule::binary
