// What spirule-tblgen writes for the parser, the printer and the verifier, beside each OpInfo. It
// is all that they know of dialects.
#pragma once

#include "spirule/text/Syntax.h"

namespace spirule::text {

/// `custom<name>` in the format of an op.
struct Directive {
  const char *name;
  void (*parse)(Parser &, OpState &, Fields);
  void (*print)(Printer &, const OpView &, Fields);
};

/// A constructor with a mnemonic. Its functions start after that.
struct TermSyntax {
  std::string_view mnemonic; ///< With its `!` or `#`.
  CtorId ctor;
  /// Null, having read nothing, if the text is to be kept as it is written.
  Term (*parse)(Parser &);
  void (*print)(Printer &, Term);
  /// As OpInfo::verify.
  const char *(*verify)(Rewriter &, Term);
};

/// See `Op` in prelude/Language.td.
struct OpDetails {
  Span<const char *> resultNames = {};
  std::string (*nameResult)(const OpView &) = nullptr;
  Span<OpKind> parents = {}, terminators = {};
  const char *defaultDialect = "";
  /// The constraints that look outside the op, and which of the last three arguments they read.
  const char *(*verifyPlace)(Rewriter &, Op, Op parent, Op function, Term symbol) = nullptr;
  bool readsParent = false, readsFunction = false, readsSymbol = false;
  bool keepsEmptyMasks = false, genericWithOtherAttrs = false;
};

/// How to read what a rule set does not define: old spellings, and dialects that pass through.
struct Compatibility {
  /// Today's name for an op, a dialect or an attribute. Empty if it has no other.
  std::string (*rename)(std::string_view name);
  /// Today's form of an op's attribute.
  Attribute (*upgradeAttribute)(Parser &, const AttrInfo &, Attribute);
  /// Changes what a generic form gave. `name` is that of an unknown op. False leaves the op out.
  bool (*upgradeOp)(Parser &, OpState &, std::string_view name);
  /// Called after a mnemonic. Null, having read nothing, unless an old form follows.
  Term (*parseOldTerm)(Parser &, CtorId);
  /// Whether a dialect needs no `allowUnregistered`.
  bool (*isRegistered)(std::string_view dialect);
  /// Why a dictionary cannot have this entry, whose name has a dialect's prefix. Empty if it can.
  std::string (*faultOfEntry)(Rewriter &, NamedAttr);
};

struct SyntaxTable {
  Span<Directive> directives; ///< Sorted by name.
  Span<TermSyntax> terms;
  Span<OpDetails> details;
  Span<uint16_t> detailsByKind;
  Span<const char *> dialects;
  /// Those whose values may be written as numbers.
  Span<uint32_t> openEnumerations;
  const Compatibility *compatibility;

  const OpDetails &of(OpKind kind) const { return details[detailsByKind[kind]]; }
};

} // namespace spirule::text
