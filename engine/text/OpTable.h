// Each op's format, bound to its attributes and directives; and the list of dialects.
#pragma once

#include "support/Format.h"
#include "text/Syntax.h"

#include <memory>

namespace spirule::text {

struct Step : FormatElement {
  Arity arity = Arity::Variadic;
  Field field;
  const Directive *directive = nullptr;
  Fields arguments;
};

struct OpSyntax {
  OpKind kind = node::None;
  const OpInfo *info = nullptr;
  const DialectSyntax *dialect = nullptr;
  /// Empty if the op has only the generic form, or after an error.
  std::vector<Step> steps;
  std::string error;
  /// The attributes that `attr-dict` leaves out.
  std::vector<Str> shown;
  bool hasPropDict = false;
  bool requiresAttribute = false;
  /// Whether the op has a fixed number of operands and results, and no successor or region.
  bool plain = false;
  /// By step, so that a directive's arguments are consecutive.
  std::vector<Field> fields;
};

/// Compiles a format when it is first asked for.
class OpTable {
public:
  explicit OpTable(const RuleSet &rules) : rules_(rules) {}

  const OpSyntax &operator[](OpKind kind) {
    return kind < ops_.size() && ops_[kind] ? *ops_[kind] : compile(kind);
  }

private:
  const OpSyntax &compile(OpKind kind);

  const RuleSet &rules_;
  std::vector<std::unique_ptr<OpSyntax>> ops_;
};

Span<const DialectSyntax *> dialects();
/// Null if the dialect has no hand-written syntax.
const DialectSyntax *findDialect(std::string_view name);
/// Whether mlir-opt reads this dialect without --allow-unregistered-dialect, or the rules have it.
bool isRegistered(const RuleSet &rules, std::string_view dialect);

/// Null if the op has no such attribute.
const AttrInfo *findAttr(const OpInfo &info, Str key);

/// Whether MLIR reads this absent mask as the empty one. Otherwise it tells the two apart, and so
/// does SPIR-V's encoding.
bool isDefaultedMask(const OpInfo &info, const AttrInfo &attr);

/// For messages: `'text'`, and "1 result" or "2 results".
inline std::string quote(std::string_view text) { return "'" + std::string(text) + "'"; }
inline std::string plural(size_t count, const char *noun) {
  return std::to_string(count) + " " + noun + (count == 1 ? "" : "s");
}

inline const EnumInfo &enumerationOf(const RuleSet &rules, Int id) {
  return *rules.atoms[static_cast<size_t>(id)].enumeration;
}

} // namespace spirule::text
