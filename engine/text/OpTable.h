// Each op's format, bound to its attributes and directives.
#pragma once

#include "spirule/text/SyntaxTable.h"
#include "support/Format.h"

#include <memory>

namespace spirule::text {

struct Step : FormatElement {
  Arity arity = Arity::Variadic;
  /// Whether it prints nothing for an op without attributes.
  bool needsAttribute = false;
  Field field;
  const Directive *directive = nullptr;
  Fields arguments;
};

/// One way for the text of an op to go on, as it is printed: some punctuation, and then what is
/// read there. The ways from one place are consecutive, and the last of them matches any text.
struct Way {
  enum Action : uint8_t {
    Operand,
    OperandType,
    ResultType,
    End,
    MoreOperands, ///< Of a group that may have any number.
    OperandTypes,
    Attribute,
    Directive,
    Nothing,
    GiveUp
  };

  uint64_t characters = 0, mask = 0;
  /// How many of them it takes. The last may be the start of what is read.
  uint8_t length = 0;
  Action action = GiveUp;
  /// For a type: how many operands stand before its group, and for OperandTypes how many after. If
  /// the first is negative, it counts from the end.
  int8_t before = 0, after = 0;
  uint16_t step = 0;
  /// The first of the ways from the next place.
  const Way *next = nullptr;
  /// What must not come next, as it would start an optional part: a bit for each `c % 64`.
  uint64_t barred = 0;
};
inline constexpr int kMostUsualOperands = 16;

/// Numbers of operands, say, that are sure to fit a signature.
struct Counts {
  uint32_t least = 1, most = 0;
  bool has(uint32_t count) const { return count >= least && count <= most; }
};

struct OpSyntax {
  OpKind kind = node::None;
  const OpInfo *info = nullptr;
  /// `dialect` is empty if the name cannot go without it.
  std::string_view name, dialect;
  /// Empty if the op has only the generic form.
  std::vector<Step> steps;
  /// Its usual forms. See ParseUsual.cpp.
  std::vector<Way> ways;
  /// How often it has been read without them.
  uint32_t uses = 0;
  /// The attributes that other steps show; and with those of `prop-dict`, what `attr-dict` leaves
  /// out.
  std::vector<Str> shown, elided;
  /// How many of the first groups of operands hold one each.
  uint8_t singleOperands = 0;
  Counts operands, results, successors, regions;
  uint8_t requiredAttributes = 0;
  /// Whether the op has a fixed number of operands and results, and no successor or region.
  bool plain = false;
  /// Whether its format gives it operands that fit, in their order, and at most one result.
  bool simple = false;
  bool hasResult = false, sameTypeAsFirst = false;
  /// By step, so that a directive's arguments are consecutive.
  std::vector<Field> fields;
};

/// Compiles a format when it is first asked for.
class OpTable {
public:
  explicit OpTable(const RuleSet &rules) : rules_(rules) {}

  OpSyntax &operator[](OpKind kind) {
    return kind < ops_.size() && ops_[kind] ? *ops_[kind] : compile(kind);
  }

private:
  OpSyntax &compile(OpKind kind);

  const RuleSet &rules_;
  std::vector<std::unique_ptr<OpSyntax>> ops_;
};

bool isSimple(const OpSyntax &syntax);
/// Sets the `ways` of one that is simple.
void planWays(OpSyntax &syntax);

/// Null if the op has no such attribute.
const AttrInfo *findAttr(const OpInfo &info, Str key);

inline bool isMask(const AttrInfo &attr) {
  return attr.storage == Storage::Enum && *attr.enumeration->separator != 0;
}

/// For messages: `'text'`, and "1 result" or "2 results".
inline std::string quote(std::string_view text) { return "'" + std::string(text) + "'"; }
inline std::string plural(size_t count, const char *noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

inline const EnumInfo &enumerationOf(const RuleSet &rules, Int id) {
  return *rules.atoms[static_cast<size_t>(id)].enumeration;
}

} // namespace spirule::text
