// Each op's format, bound to its attributes and directives.
#pragma once

#include "spirule/text/SyntaxTable.h"
#include "support/Format.h"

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
  /// Empty if the op has only the generic form.
  std::vector<Step> steps;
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
