// Typed expressions. Equal pure ones are one object, so sharing a test between rules and finding
// that two rules exclude each other are both comparisons of pointers.
#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <string>
#include <unordered_map>
#include <vector>

namespace spirule::gen {

struct Decl;
struct Sort;

struct Expr {
  enum Kind : uint8_t {
    Literal,     ///< `number`; a Float's bits; a Str's `text`. `decl` is an enumerant or an op.
    Parameter,   ///< The `number`th of the function. 0 is the op of a rewrite or a signature.
    Variable,    ///< Of a loop.
    Lane,        ///< In a meaning: the `number`th operand.
    Width,       ///< In a meaning.
    ResultWidth, ///< In a meaning.
    Call,        ///< Of the function `decl`.
    Construct,   ///< A term of the constructor `decl`.
    Field,       ///< The `number`th of args[0], a term of the constructor `decl`.
    CtorOf,      ///< The constructor's id of a term.
    KindOf,      ///< The op's id of a value.
    SlotOf,      ///< The `number`th slot of args[0], an op `decl`.
    ReadAttr,    ///< The attribute `decl` of an op or a dictionary.
    ReadOption,  ///< The option `decl`.
    OneOf,       ///< Whether args[0] is any of the literals after it.
    Equal,
    Not,
    And,
    Or,
    Cond,
    Do,       ///< Runs its arguments in a scope of their own, and gives the last.
    Guard,    ///< Fails unless args[0] holds.
    Succeeds, ///< Whether args[0] does not fail.
    OrElse,
    Cast,
    MakeList,
    Map, ///< Each loop: `number` pairs of a Variable and a list, then the body.
    FlatMap,
    Filter,
    All,
    Any,
    Fold,        ///< As a loop, with the accumulator and its first value before the body.
    Spread,      ///< Operands: values and lists of values, in a row.
    Entry,       ///< The attribute `decl`, set to args[0].
    MakeDict,    ///< Of Entry arguments, and dictionaries to add.
    Build,       ///< The op `decl` from a Spread, a MakeDict, a Spread of extras, and maybe a type.
    OperandType, ///< The type of args[0] as an operand of the op `decl`.
    ResultsType, ///< The type of an op whose results have the types args[0].
    ReplacedType, ///< The type for an op `decl` that replaces args[0].
    Within,       ///< A region of what args[0] builds.
    Declare,
  };

  Kind kind = Literal;
  const Sort *sort = nullptr;
  const Decl *decl = nullptr;
  int64_t number = 0;
  std::string text = {};
  std::vector<const Expr *> args = {};
  /// Whether it, or anything that it reads, builds.
  bool impure = false;
  bool canFail = false;

  bool isLoop() const { return kind >= Map && kind <= Fold; }
};

/// Whether `accept` holds for `expr` or anything in it.
bool anyPart(const Expr *expr, const std::function<bool(const Expr *)> &accept);

/// `subject` is one of `values`, or with `negated` none. A Bool subject has the one value true.
struct Test {
  const Expr *subject = nullptr;
  std::vector<const Expr *> values;
  bool negated = false;
  /// The pattern or guard that asks for it.
  std::string text;

  bool has(int64_t value) const;
  bool implies(const Test &other) const;
  bool excludes(const Test &other) const;
};

class ExprPool {
public:
  /// The one object for a pure expression; a new one for a variable and for one that builds.
  const Expr *get(Expr expr);

private:
  std::deque<Expr> exprs_;
  std::unordered_map<std::string, const Expr *> shared_;
};

} // namespace spirule::gen
