// The declarations of a rule set, free of TableGen's classes. Every stage after loading reads this.
#pragma once

#include "Expr.h"

#include <map>
#include <memory>
#include <set>
#include <string>
#include <vector>

namespace spirule::gen {

struct SourceFile {
  /// Relative to its include directory and without ".td": "ops/Arith".
  std::string stem;
  std::vector<const struct Decl *> decls;
  std::string_view text = {};
  /// The project's tests and proofs answer for a built-in file. Any other is from *outside*.
  bool builtIn = false;
  /// Itself, or if a build does not list it, the listed file that includes it.
  const SourceFile *compiledWith = nullptr;
};

/// Ends the name of a user's record that hides a built-in one, so that no test of a name, and no
/// C++ symbol, takes one for the other. Users never see it.
inline constexpr const char *kOwnMark = "\u2032";
std::string asWritten(std::string text);

/// A pattern, step or signature as it was written.
struct Syntax {
  enum Kind : uint8_t { Wild, Number, String, Name, List, Call } kind = Wild;
  const Decl *decl = nullptr;
  int64_t number = 0;
  std::string text;
  /// The `$x` that it carries, and a second one if both the operator and the dag have one.
  std::string name, outerName;
  std::vector<Syntax> args;

  bool isForm(std::string_view form) const;
  std::string str() const;
};

/// The way to a part of a definition: that part, then each that holds it.
struct Part {
  Syntax syntax;
  /// Its position among the arguments of the next, if it is one.
  size_t index = SIZE_MAX;
};
using Trail = std::vector<Part>;

struct Decl {
  enum class Kind : uint8_t {
    Sort,
    Enumerant,
    Function,
    Ctor,
    Attr,
    Option,
    Dialect,
    Trait,
    Op,
    Group,
    Phase,
    Form,
    Rule
  };
  explicit Decl(Kind kind) : kind(kind) {}
  Decl(const Decl &) = delete;
  Decl &operator=(const Decl &) = delete;
  virtual ~Decl() = default;

  template <class T> const T *as() const {
    return kind == T::kKind ? static_cast<const T *>(this) : nullptr;
  }

  Kind kind;
  std::string name;
  const SourceFile *file = nullptr;
  unsigned line = 0;
  /// Into the source buffers: the def, then the defms that made it.
  std::vector<const char *> places;
  /// And those of its classes that stand in the same file.
  std::vector<const char *> classes;
  std::string comment;
  /// Of a constructor, enumeration or attribute name: its term id. Of an op, group or hook: its
  /// index.
  unsigned id = 0;
};

template <Decl::Kind K> struct DeclOf : Decl {
  static constexpr Kind kKind = K;
  DeclOf() : Decl(K) {}
};

struct Enumerant;

struct Sort : DeclOf<Decl::Kind::Sort> {
  enum Form : uint8_t { Bool, Int, Float, Enum, Term, Node, List, Nothing, Any } form = Term;
  const Sort *element = nullptr;
  bool isEnumeration = false, open = false;
  std::string mnemonic, separator;
  int width = 64;
  std::vector<const Enumerant *> enumerants;

  bool isGeneric() const { return form == Any || (form == List && element->form == Any); }
};

struct Enumerant : DeclOf<Decl::Kind::Enumerant> {
  const Sort *sort = nullptr;
  std::string spelling, encoding, availability;
  int64_t value = 0;
};

struct Function : DeclOf<Decl::Kind::Function> {
  std::vector<const Sort *> params;
  const Sort *result = nullptr;
  bool primitive = false, partial = false, builds = false, view = false, cached = false;
  bool hoisted = false, hook = false, inHeader = false, asksOrder = false, looksAround = false;
  /// Of a test of a type: what passes it, in words.
  std::string summary;
  /// Whether its cases can reach it again.
  bool recursive = false;

  bool canFail() const { return !primitive || partial; }
};

struct Ctor : DeclOf<Decl::Kind::Ctor> {
  std::vector<std::string> fieldNames;
  std::vector<const Sort *> fields;
  const Sort *result = nullptr;
  std::string mnemonic, format;
  std::vector<Syntax> verifySyntax;
  /// Found by checking. Parameter 0 is the term.
  std::vector<Test> constraints;
};

struct Attr : DeclOf<Decl::Kind::Attr> {
  std::string key, storage;
  const Sort *holds = nullptr;
  int width = 64;
  int64_t fallback = 0, pins = 0;
  bool required = false, inherent = true;
};

struct Option : DeclOf<Decl::Kind::Option> {
  const Attr *key = nullptr;
  int64_t byDefault = 0;
  std::string summary;
};

struct Dialect : DeclOf<Decl::Kind::Dialect> {
  std::string prefix;
  std::vector<std::string> directives;
  const Function *intConstant = nullptr, *floatConstant = nullptr;
};

struct Trait : DeclOf<Decl::Kind::Trait> {
  uint32_t mask = 0;
};

struct Form : DeclOf<Decl::Kind::Form> {};

/// An operand group, successor group, region group or result group of an op.
struct Slot {
  enum Role : uint8_t { Operand, Successor, Region, Result } role = Operand;
  enum Arity : uint8_t { One, Optional, Variadic } arity = One;
  std::string name;
  Syntax pattern;
  /// Slots with one number have the same type.
  unsigned typeClass = 0;
  /// Its type, if the signature gives one that depends on nothing.
  const Expr *fixedType = nullptr;
};

struct Op : DeclOf<Decl::Kind::Op> {
  const Dialect *dialect = nullptr;
  std::string mnemonic, format, encoding, availability;
  /// Operands, successors, regions, then results.
  std::vector<Slot> slots;
  std::vector<std::string> resultNames, parents, terminators;
  std::string defaultDialect;
  bool keepsEmptyMasks = false, genericWithOtherAttrs = false;
  std::vector<const Attr *> attrs;
  uint32_t traits = 0;
  int64_t opcode = -1;
  bool bridge = false;
  std::vector<Syntax> verifySyntax, meansSyntax, undefinedSyntax, poisonSyntax;

  // Found by checking. Parameter 0 is the op.
  std::vector<Test> constraints;
  /// Those that read the op's parent, function or symbol: parameters 1 to 3, as `reads` tells.
  std::vector<Test> placement;
  bool reads[4] = {};
  /// The result type, which may be read once `shapeTests` hold. Null if it is not inferred.
  const Expr *resultType = nullptr;
  std::vector<Test> shapeTests;
  bool sameTypeAsFirst = false;
  /// In terms of Lane, Width and ResultWidth. Each may be null.
  const Expr *means = nullptr, *undefined = nullptr, *poison = nullptr;

  std::vector<const Slot *> slotsOf(Slot::Role role) const;
  bool segmented() const;
};

struct Group : DeclOf<Decl::Kind::Group> {
  std::vector<const Group *> over;
  bool anyOrder = false, givesWay = false;
};

struct Phase : DeclOf<Decl::Kind::Phase> {
  std::vector<const Group *> groups, helpers, cases;
  std::vector<const Option *> options;
  std::vector<const Dialect *> targets;
  std::vector<std::string> illegal;
  std::string flag, summary;
  const Function *types = nullptr, *admits = nullptr, *scope = nullptr;
  const Function *keeps = nullptr, *fixedBlock = nullptr;
  bool once = false, numbers = false, sparse = false;
  bool total = false, hoists = false, cleans = false, convertsBlocks = false;

  /// Whether the group's rewrites apply, and whether its cases of functions do.
  bool selects(const Group *group) const;
  bool includes(const Group *group) const;
};

struct Step {
  const Expr *expr;
  std::string text;
};

struct Rule : DeclOf<Decl::Kind::Rule> {
  Syntax match;
  std::vector<Syntax> stepSyntax;
  std::vector<const Rule *> over, under;
  const Group *group = nullptr;
  /// Whether it stands in its function's own definition, and so yields to every other case.
  bool isDefault = false;
  /// A rule with `EitherOrder`, or with an `Or` that binds names, is one Rule for each way to
  /// match. All have its name; `original` is the first of them, and `variant` counts them from 0.
  const Rule *original = this;
  unsigned variant = 0;
  bool hasVariants = false;

  // Found by checking. Parameters are the function's, or the op.
  const Decl *head = nullptr;
  std::vector<Test> tests;
  /// The same condition as alternatives, with `Or` multiplied out where that stays small.
  std::vector<std::vector<Test>> ways;
  /// What runs once the tests hold. The last is the result.
  std::vector<Step> steps;
  /// The author's names for values.
  std::map<const Expr *, std::string> names;
  bool builds = false;
  /// If it is from outside: the way to each op that it builds.
  std::map<const Expr *, Trail> trails;
  /// The rules that must be tried before it.
  std::set<const Rule *> after;
};

struct Model {
  /// In the order of their first declarations.
  std::vector<std::unique_ptr<SourceFile>> files;
  std::vector<std::unique_ptr<Decl>> decls;
  std::map<std::string, Decl *, std::less<>> byName;
  /// The rules of each op, trait and function, in the order in which they are tried.
  std::map<const Decl *, std::vector<const Rule *>> rulesOf;
  ExprPool exprs;
  /// The name of a text::Compatibility, or empty.
  std::string compatibility;
  /// Whether what rules from outside build goes unchecked when they run.
  bool trusted = false;
  unsigned atomCount = 0, opCount = 0, hookCount = 0;

  template <class T> std::vector<T *> all() const {
    std::vector<T *> found;
    for (const auto &decl : decls)
      if (decl->kind == T::kKind)
        found.push_back(static_cast<T *>(decl.get()));
    return found;
  }
  /// A declaration of the prelude.
  template <class T> const T *named(std::string_view name) const {
    return byName.find(name)->second->as<T>();
  }
  const Sort *sort(std::string_view name) const { return named<Sort>(name); }
  const Sort *listOf(const Sort *element);
  const std::vector<const Rule *> &rules(const Decl *head) const;

private:
  std::map<const Sort *, std::unique_ptr<Sort>> lists_;
};

/// A mistake in a declaration. Whoever knows the declaration reports it.
struct Mistake {
  std::string message;
  Trail trail = {};
};

void reportError(const Decl &decl, const Mistake &mistake);
void reportError(const Decl &decl, const std::string &message);
void reportWarning(const Decl &decl, const std::string &message);
void reportNote(const Decl &decl, const std::string &message);
bool anyError();

/// "; did you mean `x`?" for the nearest candidate, or nothing if none is near.
std::string didYouMean(const std::string &word, const std::vector<std::string> &candidates);
std::string joined(const std::vector<std::string> &parts, std::string_view separator = ", ");

} // namespace spirule::gen
