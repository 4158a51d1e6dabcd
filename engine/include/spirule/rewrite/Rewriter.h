// One thread's workspace for running rules: what generated matchers and primitives call.
#pragma once

#include "spirule/ir/RuleSet.h"

#include <utility>

namespace spirule {

struct Driver;

/// The result of a step that only builds.
struct Nothing {};

/// Remembers the results of functions of up to `kArguments` words. A result that loses its place
/// waits in the next, so that two busy calls which collide are not worked out again and again.
template <unsigned kBits, size_t kArguments> class Memo {
public:
  /// `salt` is any number that goes with the function. It keeps its address out of the hash.
  template <class... Words>
  [[gnu::always_inline]] const Word *find(const void *function, uint32_t salt,
                                          Words... arguments) const {
    const Entry &entry = entries_[placeOf(salt, arguments...)];
    return holds(entry, function, arguments...) ? &entry.result : nullptr;
  }
  /// After `find` has missed: brings back a result that lost its place.
  template <class... Words>
  [[gnu::noinline]] const Word *recall(const void *function, uint32_t salt, Words... arguments) {
    uint32_t place = placeOf(salt, arguments...);
    if (!holds(entries_[place ^ 1], function, arguments...))
      return nullptr;
    std::swap(entries_[place], entries_[place ^ 1]);
    return &entries_[place].result;
  }
  template <class... Words>
  [[gnu::noinline]] void fill(Word result, const void *function, uint32_t salt,
                              Words... arguments) {
    uint32_t place = placeOf(salt, arguments...);
    if (bool taken = entries_[place].tag - epoch_ - 1 < kEpochStep; taken)
      entries_[place ^ 1] = entries_[place];
    entries_[place] = {tagOf(function), {arguments...}, result};
  }
  void forget() {
    epoch_ += kEpochStep;
    if (epoch_ == 0)
      std::memset(entries_, 0, sizeof entries_);
  }

private:
  struct Entry {
    uint64_t tag;
    Word arguments[kArguments];
    Word result;
  };
  /// Above every address of code.
  static constexpr uint64_t kEpochStep = uint64_t{1} << 52;

  uint64_t tagOf(const void *function) const {
    return reinterpret_cast<uintptr_t>(function) + epoch_;
  }
  template <class... Words>
  [[gnu::always_inline]] bool holds(const Entry &entry, const void *function,
                                    Words... arguments) const {
    size_t i = 0;
    return entry.tag == tagOf(function) && ((entry.arguments[i++] == arguments) && ...);
  }
  static uint32_t placeOf(uint32_t salt, Word a = 0, Word b = 0, Word c = 0) {
    return (salt + static_cast<uint32_t>(a) * 0x9E3779B1U + static_cast<uint32_t>(b) * 0x85EBCA6BU +
            static_cast<uint32_t>(c) * 0xC2B2AE35U) >>
           (32 - kBits);
  }

  uint64_t epoch_ = 0;
  Entry entries_[1U << kBits] = {};
};

/// One thread's recent terms of up to two words, found without the table of all terms.
class RecentTerms {
public:
  /// `tag` tells apart what the words are made into, and is not 0.
  template <class Make> Term get(uint32_t tag, Word a, Word b, Make make) {
    uint64_t hash =
        (static_cast<uint64_t>(a) * 0x10001 + static_cast<uint64_t>(b) * 0x3D4D51CB + tag) *
        0x9E3779B97F4A7C15;
    Entry &entry = entries_[hash >> (64 - kBits)];
    if (entry.tag != tag || entry.a != a || entry.b != b) [[unlikely]]
      entry = {a, b, tag, make()};
    return entry.term;
  }

private:
  struct Entry {
    Word a, b;
    uint32_t tag;
    Term term;
  };
  static constexpr unsigned kBits = 8;
  Entry entries_[1U << kBits] = {};
};

class Rewriter {
public:
  Rewriter(const RuleSet &rules, Terms &terms);
  Rewriter(const Rewriter &) = delete;
  Rewriter &operator=(const Rewriter &) = delete;
  ~Rewriter();

  const RuleSet &rules;
  Terms &terms;
  /// What rules read. A phase sets it; so does whoever calls a hook or a verifier outside one.
  Body *body = nullptr;
  /// The result of an analysis, for the primitives that query it. See PhaseSettings.
  const void *analysis = nullptr;

  /// As Terms::intern and Terms::string, for a constructor of one or two fields and for a literal.
  Term intern(CtorId ctor, Word a);
  Term intern(CtorId ctor, Word a, Word b);
  Str literal(const char *text);

  Attribute target() const { return target_; }
  /// A dictionary of the `Option`s that are set.
  Term options() const { return options_; }
  /// Reads one of them that holds a Bool.
  bool option(Str key, bool fallback) const {
    return fallback ? switches_[key.id] != Switch::Off : switches_[key.id] == Switch::On;
  }
  void forgetCached();
  /// Both forget what was cached, if the setting changes.
  void setTarget(Attribute target);
  void setOptions(Term options);

  //===- Scratch memory: lasts until the input op at hand is done, or to releaseScratch
  //----------===//

  Word *scratch(size_t count) {
    if (count > scratchLeft_) [[unlikely]]
      growScratch(count);
    scratchLeft_ -= count;
    return scratch_ + scratchLeft_;
  }
  template <class T> List<T> list(Span<T> items) {
    Word *words = scratch(items.size());
    for (size_t i = 0; i < items.size(); ++i)
      words[i] = toWord(items[i]);
    return Span<Word>(words, items.size());
  }
  /// Room for values or extras, to hand to `build`.
  template <class Id> Id *scratchIds(size_t count) {
    return reinterpret_cast<Id *>(scratch((count + 1) / 2));
  }
  Span<Value> values(List<Value> items) {
    Value *out = scratchIds<Value>(items.words().size());
    for (Int i = 0; i < items.size(); ++i)
      out[i] = items[i];
    return {out, items.words().size()};
  }
  /// `items` without so many at the front and at the back.
  template <class Id> List<Id> between(Span<Id> items, size_t front, size_t back) {
    return list(items.take(items.size() - back).drop(front));
  }
  Span<Word> concat(Span<Word> a, Span<Word> b) {
    return a.empty() ? b : b.empty() ? a : copyBoth(a, b);
  }
  /// For callers of hooks and verifiers outside a phase.
  void releaseScratch();

  //===- Reading ops
  //----------------------------------------------------------------------------===//

  /// One operand group of a Segmented op.
  List<Value> segment(Op op, unsigned group);
  Span<Value> results(Op op);
  Attribute attr(Value op, Str key) const {
    // An opaque op keeps no plain dictionary, and blocks keep a link there.
    const Node &node = (*body)[op];
    return node.kind >= node::FirstOp ? terms.lookup(node.attrs, key) : Attribute{};
  }
  /// Of a dictionary, or of a DictAttr. Null if `dict` is neither.
  Attribute entry(Term dict, Str key) const;
  Term dict(Span<NamedAttr> entries);
  Term dict(NamedAttr a, NamedAttr b = {}) { return a.value || b.value ? smallDict(a, b) : Term{}; }
  /// `base` with these entries set or removed.
  Term dict(Term base, Span<NamedAttr> entries) { return terms.with(base, entries); }
  Term merge(Term base, Term overrides);
  /// These decode a stored attribute, which may be absent.
  Int readInt(Attribute stored, Int fallback) const {
    // An IntAttr and an EnumAttr both hold their number second.
    return terms[stored].size == 2 ? terms.field(stored, 1) : fallback;
  }
  Term readTerm(Attribute stored, Storage storage) const;
  List<Int> readInts(Attribute stored);
  Attribute storeInt(Int number, unsigned width);
  Attribute storeEnum(Int number, uint32_t enumeration);
  Attribute storeUnit() const { return unit_; }
  Attribute storeTerm(Term held, Storage storage);
  Attribute storeInts(List<Int> numbers, Storage storage, unsigned width);

  //===- Building
  //-------------------------------------------------------------------------------===//

  /// Builds an op and applies the phase's rules to it. A null `type` is inferred. Gives what stands
  /// for the op, or null if it fails.
  Value build(OpKind kind, Type type, Term attrs, Span<Value> operands, Span<Extra> extras = {});
  /// The same, quicker, for so many operands.
  Value build(OpKind kind, Type type, Term attrs, Value a);
  Value build(OpKind kind, Type type, Term attrs, Value a, Value b);
  Value build(OpKind kind, Type type, Term attrs, Value a, Value b, Value c);
  /// And for no operand, but one edge or region.
  Value buildAround(OpKind kind, Type type, Term attrs, Extra extra);
  /// The type of an op with these results.
  Type resultsType(List<Type> types);
  /// The result type for an op of `kind` that takes the place of `replaced`.
  bool typeInPlaceOf(OpKind kind, Op replaced, Type &type);
  /// The type that `value` has as an operand of an op of `kind`. Null if it cannot be one.
  Type operandType(OpKind kind, Value value);
  /// Null if the value has no single converted form.
  Value lowered(Value value) {
    Value known = loweredYet(value);
    return known ? known : lowerSlowly(value);
  }
  /// The converted value, if there is one without a cast.
  Value loweredYet(Value value) const {
    return value.id < slots_.size() ? slots_[value.id].lowered : Value{};
  }
  /// The ConstantLike op that `value` is, or that it became. Null if there is none.
  Op constantBehind(Value value) const {
    if (constantKinds_.has(body->kind(value)))
      return Op(value);
    Value known = loweredYet(value);
    return constantKinds_.has(body->kind(known)) ? Op(known) : Op{};
  }

  /// Where building stands. Only what is built after it can be undone.
  struct Mark {
    Position cursor;
    Block block;
    Region region;
    uint32_t changes;
  };
  Mark mark() const { return {cursor_, block_, region_, changes_.size()}; }
  [[gnu::cold]] void undo(const Mark &mark);
  /// Each of these moves building elsewhere, until `leave`.
  Region enterRegion();
  void enterModule();
  void leave(const Mark &mark);
  /// Whether `Hoisted` builders are hoisted here.
  bool hoisting() const { return hoisting_; }
  Value findHoisted(const void *builder, Word a, Word b, Word c);
  void enterPrologue();
  void leavePrologue(const Mark &mark, const void *builder, Word a, Word b, Word c, Value built);

  /// Records what the results of `op` became. Fails if their number is wrong.
  bool replace(Op op, Value result);
  bool replace(Op op, List<Value> results);
  /// For an op that is known to have one result.
  bool replaceSole(Op op, Value result) {
    if (result.id >= slots_.size() || !slots_[result.id].lowered) [[unlikely]]
      return replace(op, result);
    slots_[op.id] = slots_[result.id];
    return true;
  }

  //===- Observing rules
  //------------------------------------------------------------------------===//

  /// Whether a group's rules apply to the op at hand; and whether its cases of functions do.
  bool selects(uint32_t group) const { return selected_[group]; }
  bool includes(uint32_t group) const { return included_[group]; }
  /// False for a rule that the user switched off. A matcher names a rule by the first of its file.
  bool enabled(const uint32_t &first, uint32_t more = 0) const {
    return __builtin_expect(!disabled_, 1) || isLeftOn(first, more);
  }
  /// Whether a match is being replayed to explain it. Caches are then passed by.
  bool tracing() const { return tracing_; }
  /// A test or step stopped a rule; or, with no rule, the function `test` had no case.
  void miss(const char *rule, const char *test) {
    if (tracing_) [[unlikely]]
      recordMiss(rule, test);
  }
  /// While tracing: a cause in the user's words, such as a missing capability.
  [[gnu::cold]] void because(std::string_view reason);
  void fired(const uint32_t &first, uint32_t more) {
    if (observing_) [[unlikely]]
      recordFired(first, more);
  }
  /// Bounds a recursive function. If this succeeds, `leaveCall` must follow.
  bool enterCall(const char *function);
  void leaveCall() { --callDepth_; }

  /// The engine's own state, behind the rule primitives.
  Driver &driver() { return *driver_; }

private:
  friend struct Driver;
  /// What a node became: its converted value, and a pack or a value of its own type.
  struct Slot {
    Value lowered, other;
  };
  /// What `undo` must take back outside the current block: a cast of `source`, or a block that was
  /// linked after or into `source`.
  struct Change {
    NodeId source;
    Slot before;
    NodeId added;
  };

  enum class Switch : uint8_t { Unset, Off, On };

  Term smallDict(NamedAttr a, NamedAttr b);
  Span<Word> copyBoth(Span<Word> a, Span<Word> b);
  void growScratch(size_t count);
  [[gnu::cold]] bool isLeftOn(const uint32_t &first, uint32_t more) const;
  Value lowerSlowly(Value value);
  [[gnu::cold]] void recordMiss(const char *rule, const char *test);
  [[gnu::cold]] void recordFired(const uint32_t &first, uint32_t more);

  // What matchers read most comes first, where offsets take one byte.
  /// Taken from the end downward.
  Word *scratch_ = nullptr;
  size_t scratchLeft_ = 0;
  /// While a phase runs, it reaches past the nodes, and the body has room for that many.
  Vec<Slot> slots_;
  const uint8_t *disabled_ = nullptr;
  const bool *selected_ = nullptr, *included_ = nullptr;
  Driver *driver_;
  bool tracing_ = false, observing_ = false, hoisting_ = false;
  Position cursor_;
  Block block_;
  Region region_;
  uint32_t callDepth_ = 0;
  Vec<Change> changes_;
  /// By the id of an option's key.
  Vec<Switch> switches_;
  Attribute unit_, target_;
  Term options_;
  KindSet constantKinds_;
  RecentTerms recent_;

public:
  /// Of `Cached` functions, by their number of parameters.
  Memo<9, 2> memo;
  Memo<5, 3> wideMemo;
  /// In front of `findHoisted`.
  Memo<6, 3> recentlyHoisted;
};

/// A list that grows in scratch memory.
class ListBuilder {
public:
  void reserve(Rewriter &rewriter, size_t capacity) {
    Word *grown = rewriter.scratch(capacity);
    for (size_t i = 0; i < size_; ++i)
      grown[i] = data_[i];
    data_ = grown;
    capacity_ = capacity;
  }
  void push(Rewriter &rewriter, Word word) {
    if (size_ == capacity_) [[unlikely]]
      reserve(rewriter, 2 * size_ + 4);
    data_[size_++] = word;
  }
  void append(Rewriter &rewriter, Span<Word> more) {
    if (size_ + more.size() > capacity_)
      reserve(rewriter, 2 * (size_ + more.size()) + 2);
    for (Word word : more)
      data_[size_++] = word;
  }
  Span<Word> words() const { return {data_, size_}; }

private:
  Word *data_ = nullptr;
  size_t size_ = 0, capacity_ = 0;
};

} // namespace spirule
