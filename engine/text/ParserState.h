// The parser's own state, and what its files call in each other.
#pragma once

#include "ir/Numbers.h"
#include "text/BlockNames.h"
#include "text/FileState.h"
#include "text/OpTable.h"
#include "text/ValueNames.h"
#include "text/Verifier.h"

namespace spirule::text {

/// A value that has been used and not yet defined.
struct ForwardUse {
  Value placeholder;
  Location location;
  std::string_view name;
};
/// By the name's slot and the number after `#`.
using ForwardUses = std::unordered_map<uint64_t, ForwardUse>;

struct ResultName {
  ValueNames::Slot slot;
  uint32_t count;
  Location location;
};

/// An op being read. There is one for each depth of regions, and it is reused.
struct OpFrame {
  OpState op;
  Vec<ResultName> results;
  /// Those of the region around the op.
  BlockNames blocks;
  std::unique_ptr<OpFrame> inner;
};

/// Where the parser stands among regions.
struct Nesting {
  /// That of the op being read, or of the next one.
  OpFrame *frame = nullptr;
  uint32_t regions = 0;
  /// Directly in a module of `Module::top`, where functions are units.
  bool inModule = false;
  /// Anywhere in a module that is no builtin.module.
  bool onDevice = false;
  /// In the header of a deferred function.
  bool skipRegions = false;
};

inline constexpr size_t kMaxCachedSpelling = 512;

/// Direct-mapped caches: a collision only costs time.
struct ParserCaches {
  /// The first and the last eight characters are all of most names.
  struct OpName {
    uint64_t head, tail;
    size_t length;
    OpSyntax *syntax;
    /// Null until the op has been met often enough.
    const Way *ways;
    char text[40];
  };
  struct ShortType {
    /// No text is at a place under these.
    uint64_t characters = 1, mask = 0;
    uint32_t length = 0;
    Type type;
  };
  using Written = WrittenType;
  /// A type or attribute that ends in `>`. Its text is in `spellings`.
  struct Spelled {
    uint32_t offset;
    uint16_t length, depth;
    Term term;
    /// If it holds only for the text at hand: the `epoch` of that.
    uint32_t epoch;
  };
  struct Dictionary {
    uint64_t entries[2];
    uint32_t kind;
    Term dict;
  };
  /// An attribute as a step of a format read it.
  struct Value {
    /// With the character after it.
    char text[32];
    uint32_t length;
    const Step *step;
    Attribute attr;
    /// If it is the op's only one: the dictionary, and without operands the type. Else null.
    Term dict;
    Type type;
  };

  ShortType &shortType(const char *at) {
    return shortTypes[static_cast<uint32_t>(wide::word(at)) * (0x9E3779B1U << 8) >> 26];
  }

  Written &writtenOf(Type type) { return written[type.id % std::size(written)]; }

  static constexpr size_t kPlacesForName = 4;
  OpName opNames[128 + kPlacesForName - 1] = {};
  ShortType shortTypes[64] = {};
  Written written[64] = {};
  Spelled spelled[256] = {};
  Dictionary dictionaries[256] = {};
  Value values[128] = {};
  /// For some steps, the last that each has read.
  uint8_t lastValues[64] = {};
  std::string spellings;
  uint32_t epoch = 0;
};

struct ParserState {
  explicit ParserState(Rewriter &rewriter);

  Parser parser;
  Rewriter &rewriter;
  OpTable ops;
  Verifier verifier;
  ValueNames names;
  ForwardUses forwardUses;
  Nesting nesting;
  OpFrame outermost;

  const Source *source = nullptr;
  FileState *file = nullptr;
  /// Null while a deferred function is read.
  Module *module = nullptr;
  /// Whether the body at hand has needed a placeholder, or a second block.
  bool hasForwards = false, hasBranches = false;
  /// For each unit of the module, whether its body has.
  std::vector<bool> unitsUnordered;

  /// Of types and attributes: the depth now, and the greatest since it was last reset.
  uint32_t depth = 0, deepest = 0;
  /// Grows by the size of each alias that is used, and for whatever else depends on the file.
  size_t borrowed = 0;

  /// Whether locations in functions are noted, as those outside them always are.
  bool notesLocations = false;
  std::vector<TrailingLocation> locations;
  /// Why the first op that was taken for host code could not be read.
  std::optional<SyntaxError> hostError;
  bool sawDeviceModule = false;
  Body header;
  /// That of the function whose header is being read.
  FunctionText function;

  ParserCaches caches;
  std::vector<const EnumInfo *> enumerations;
  std::vector<std::string> registered;
  Vec<Value> values;
  Vec<Extra> extras;
  Vec<Word> words;
  Vec<Type> types;
};

/// Counts one level of types or attributes, while it lives.
class Nested {
public:
  explicit Nested(Parser &parser) : state_(parser.state) {
    reach(parser, 1);
    ++state_.depth;
  }
  Nested(const Nested &) = delete;
  Nested &operator=(const Nested &) = delete;
  ~Nested() { --state_.depth; }

  /// Notes something of so many levels at the current depth.
  static void reach(Parser &parser, uint32_t levels) {
    ParserState &state = parser.state;
    if (state.depth + levels > kMaxNesting) [[unlikely]]
      parser.fail("types or attributes are nested deeper than the limit of 1,000");
    if (state.depth + levels > state.deepest)
      state.deepest = state.depth + levels;
  }

private:
  ParserState &state_;
};

template <class T> List<T> listOf(const std::vector<Word> &words) { return Span<Word>(words); }

// ParseDialect.cpp
/// The text up to the cursor, without the blanks before that. Empty if it may hold a comment.
std::string_view readSince(const Parser &parser, const char *start);
/// Gives what `parse` reads here, from the cache if the same text has been read before.
Term parseCached(Parser &parser, Term (*parse)(Parser &));
/// An alias, or a dialect's type or attribute, from its `!` or `#`.
Term parseDialectTerm(Parser &parser);
/// Empty unless the name is an old spelling.
inline std::string todaysName(const RuleSet &rules, std::string_view name) {
  return rules.syntax->compatibility ? rules.syntax->compatibility->rename(name) : std::string();
}
/// The text with each alias written out.
Str expandAliases(Parser &parser, std::string_view text);
void parseAliasDefinition(Parser &parser);
void requireRegistered(Parser &parser, std::string_view dialect, Location location);
bool atEnumerant(Parser &parser, const EnumInfo &info);

// ParseAttribute.cpp
bool atAttribute(Parser &parser);
/// Appends the entries of `{...}`.
void parseEntries(Parser &parser, Vec<NamedAttr> &entries);
/// From `loc`, as a LocationAttr.
Attribute parseLocation(Parser &parser);
/// `type` if it is given, else `: type`.
Type typeOrColonType(Parser &parser, Type type);

// ParseAffine.cpp
/// `(d0)[s0] : (d0 - s0 >= 0)`
Attribute parseAffineSet(Parser &parser);

// ParseElements.cpp
Attribute parseNumber(Parser &parser, Type type);
/// Each of these follows its keyword.
Attribute parseDense(Parser &parser, Location keyword, Type type);
Attribute parseDenseArray(Parser &parser);
Attribute parseDenseResource(Parser &parser, Type type);
/// `{-# ... #-}`
void parseFileMetadata(Parser &parser);

// ParseType.cpp
/// Reads any type, and notes where it stands.
Type parseAndNoteType(Parser &parser);

// ParseFormat.cpp
void parseFormat(Parser &parser, const OpSyntax &syntax, OpState &op);

// ParseUsual.cpp
/// Reads ops for as long as they are written in their usual form, as `parseOps` does.
Position parseUsualOps(Parser &parser, Position cursor);

// ParseOp.cpp
/// Reads an op with its result names. It is in no block yet. Null for an op that is left out.
Op parseOp(Parser &parser);
/// Reads ops up to a label, a `}` or the end, and links them after `cursor`, which it gives back.
Position parseOps(Parser &parser, Position cursor);

// ParseGeneric.cpp
/// What follows the name. `name` is that of an unknown op, which has no `syntax`.
Op parseGeneric(Parser &parser, const OpSyntax *syntax, Str name, OpState &op);

// MakeOp.cpp
/// Checks the shape of what has been read, and adds it to the body.
Op makeOp(Parser &parser, const OpSyntax &syntax, OpState &state, bool generic);
/// Parts of that: the op's attributes as a checked dictionary, and the types of its results.
Term dictionaryOf(Parser &parser, const OpSyntax &syntax, OpState &op);
void inferResults(Parser &parser, const OpInfo &info, const OpState &state, Op op);
Op makeOpaqueOp(Parser &parser, OpState &op, Str name, Attribute properties);
[[noreturn]] void failOp(Parser &parser, const OpState &op, const std::string &problem);

// ParseRegion.cpp
[[noreturn]] void failRedefinition(Parser &parser, const ResultName &name);
void resolveForwardUses(Parser &parser, const ResultName &name, Value first);
/// Fails if a value is used and not defined.
void checkForwardUses(Parser &parser);
Block parseBlockReference(Parser &parser);

// Reader.cpp
/// Reads the function that starts at `begin` as a unit, and gives its stand-in.
Op parseUnit(Parser &parser, Location begin);
/// As parseOp, but null for host code that cannot be read.
Op parseOpOrSkip(Parser &parser);

} // namespace spirule::text
