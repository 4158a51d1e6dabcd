// The tables that spirule-tblgen writes. They are all that the engine knows of ops and rules.
#pragma once

#include "spirule/ir/Body.h"

#include <iosfwd>

namespace spirule {

class Rewriter;
namespace text {
struct SyntaxTable;
}

struct EnumerantInfo {
  const char *name;
  Int value;
  const char *encoding;
  const char *availability;
};

struct EnumInfo {
  const char *name;
  /// As in `#arith.overflow<nsw>`. Empty if generic text has a plain integer of `width` bits.
  const char *mnemonic;
  /// Between the names of a mask. Empty if the enumerants do not combine.
  const char *separator;
  uint32_t id; ///< The first field of an EnumAttr.
  uint8_t width;
  Span<EnumerantInfo> enumerants;
};

/// How an op's dictionary holds an attribute. See `Attr` in prelude/Language.td.
enum class Storage : uint8_t {
  Unit,
  Bool,
  Int,
  Enum,
  Str,
  Symbol,
  Type,
  DenseInts,
  IntArray,
  Any,
  Float
};

/// The number in a FloatAttr, or else `fallback`; and the FloatAttr of an IEEE float.
Float readFloat(const Terms &terms, Attribute stored, Int fallback);
Attribute storeFloat(Terms &terms, Float number, unsigned width);

struct AttrInfo {
  const char *name;
  Str key;
  Storage storage;
  uint8_t width; ///< Of the integers of Int, DenseInts and IntArray. 0 is `index`.
  bool required;
  bool inherent; ///< A property in MLIR's generic form, rather than a discardable attribute.
  Int fallback;  ///< What an absent Bool, Int or Enum reads as.
  const EnumInfo *enumeration;
  Int pins = 0; ///< Bits that keep an unused ReadsOnly op.
};

enum class Arity : uint8_t { One, Optional, Variadic };

/// A named operand, result, successor or region of an op's signature.
struct SlotInfo {
  const char *name;
  Arity arity;
};

/// The bits of OpInfo::traits. Each is a `Trait` of prelude/Language.td.
namespace trait {
enum : uint32_t {
  Pure = 1U << 0,
  ReadsOnly = 1U << 1,
  Terminator = 1U << 2,
  Yields = 1U << 3,
  ConstantLike = 1U << 4,
  FunctionLike = 1U << 5,
  ModuleLike = 1U << 6,
  Elementwise = 1U << 7,
  Commutes = 1U << 8,
  RunsRegions = 1U << 20,
  RepeatsRegions = 1U << 21,
  Jumps = 1U << 22,
  FixedRegions = 1U << 23,
  /// Derived: the one result has the type of the first operand.
  SameTypeAsFirst = 1U << 30,
  /// Derived: several operand groups vary, so `operandSegmentSizes` holds the size of every group.
  Segmented = 1U << 31
};
} // namespace trait

/// What `means` gives for operands that are sign-extended from `width`. Fails where the op is
/// undefined or gives poison.
using Evaluator = bool (*)(Rewriter &, Op, const Int *operands, Int width, Int resultWidth, Int &);

struct OpInfo {
  const char *name = nullptr; ///< Null for an id that no op has.
  const char *dialect = "";
  uint32_t traits = 0;
  Span<SlotInfo> operands = {}, results = {}, successors = {}, regions = {};
  Span<AttrInfo> attrs = {};
  const char *format = "";
  Int code = -1;
  const char *encoding = "";
  const char *availability = "";
  /// Gives the first constraint that the op breaks, or null. The numbers of operands, results and
  /// regions and the storage of attributes must already be right. Null if there is no constraint.
  const char *(*verify)(Rewriter &, Op) = nullptr;
  /// Gives the result type, a ResultsType for several. Null if the signature does not fix it.
  bool (*infer)(Rewriter &, Op, Type &) = nullptr;
  Evaluator evaluate = nullptr;
  /// Its `means` in the steps of support/Formula.h, or empty.
  const char *formula = "";
};

/// Tries an op's rules, and tells whether one replaced it.
using Matcher = bool (*)(Rewriter &, Op);

struct TraitMatcher {
  uint32_t trait;
  Matcher matcher;
};

/// A term id that is fixed at build time: a constructor, an attribute's name or an enumeration.
struct AtomInfo {
  enum Kind : uint8_t { Unused, Ctor, Name, Enum } kind = Unused;
  const char *name = nullptr;
  /// Of a constructor, a letter a field: t(erm), i(nteger), f(loat), or T, I, F for a list of them.
  const char *fields = "";
  const EnumInfo *enumeration = nullptr;
};

struct RuleInfo {
  const char *name;
  const char *file;
  uint32_t line;
  int32_t group;  ///< -1 for a case of a function that holds in every phase.
  OpKind op;      ///< The op that it rewrites, if it names one.
  uint32_t trait; ///< The trait whose ops it rewrites, if it names one.
  bool isOutside; ///< Whether it is a user's, and not built in.
};

/// What a phase's plan needs of a rule that rewrites ops, in little memory.
struct RewriteInfo {
  int32_t group : 12;
  uint32_t rule : 19;
  /// Whether it matches only where an operand is ConstantLike, or two are the same value.
  uint32_t onlyFolds : 1;
};

struct OptionInfo {
  AttrInfo attr;
  const char *summary;
};

struct PhaseInfo {
  const char *name; ///< The record's.
  const char *flag; ///< The pass name in spirule-opt, or empty.
  const char *summary;
  Span<int32_t> groups, helpers, cases;
  Span<const char *> targets, illegal;
  Span<OptionInfo> options;
  bool (*convert)(Rewriter &, Type, Type &);
  bool (*admits)(Rewriter &, Int kind, bool &);
  bool (*scope)(Rewriter &, Value op, Attribute outer, Attribute &);
  bool (*keeps)(Rewriter &, Value op, bool &);
  bool (*fixedBlock)(Rewriter &, Block, bool &);
  bool once, numbers, sparse;
  /// Equal for phases that see the same cases of functions, and so can share what is cached.
  uint8_t view;
  bool total, hoists, cleans, convertsBlocks, isOutside;
};

using HookFunction = void (*)();

struct RuleSet {
  Span<OpInfo> ops;       ///< By OpKind.
  Span<uint32_t> traits;  ///< Those of `ops` again, close together for walks over many ops.
  Span<Matcher> matchers; ///< By OpKind.
  Span<OpKind> opsByName; ///< Sorted by name.
  Span<AtomInfo> atoms;   ///< By term id.
  Span<HookFunction> hooks;
  Span<RuleInfo> rules;
  Span<const char *> groups;
  Span<PhaseInfo> phases; ///< By the generated `phase::Name`.
  OpKind bridge;          ///< The cast between converted and unconverted values.
  Span<TraitMatcher> traitMatchers;
  /// Those of each op in turn, and where each op's start. Traits' stand for node::None.
  Span<RewriteInfo> rewrites;
  Span<uint32_t> firstRewrites;
  /// A type or attribute as text, for diagnostics from floors that know no syntax.
  std::string (*show)(const RuleSet &, const Terms &, Term);
  const text::SyntaxTable *syntax;

  /// node::None if there is none.
  OpKind findOp(std::string_view name) const;
  /// By the record's name or by the pass name. Null if there is none.
  const PhaseInfo *findPhase(std::string_view name) const;
};

/// The rules of patterns/. Defined by the generated library, which the engine does not link.
const RuleSet &builtInRules();

} // namespace spirule
