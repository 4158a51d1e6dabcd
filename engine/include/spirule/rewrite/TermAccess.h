// How rules make terms, and read and store attributes.
#pragma once

#include "spirule/ir/RuleSet.h"
#include "spirule/rewrite/Memo.h"
#include "spirule/rewrite/Scratch.h"

namespace spirule {

class TermAccess : public Scratch {
public:
  explicit TermAccess(Terms &terms);

  Terms &terms;

  /// As Terms::intern and Terms::string, for a constructor of one or two fields and for a literal.
  Term intern(CtorId ctor, Word a);
  Term intern(CtorId ctor, Word a, Word b);
  Str literal(const char *text) {
    Term held = recent_->find(kStringCtor, reinterpret_cast<Word>(text), 0);
    return held ? held : newLiteral(text);
  }
  /// The same, quicker, where the words are constants.
  [[gnu::always_inline]] Term constant(CtorId ctor, Word a) {
    Term held = recent_->find(ctor, a, 0);
    return held ? held : intern(ctor, a);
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

  /// The type of an op with these results.
  Type resultsType(List<Type> types);

private:
  Term smallDict(NamedAttr a, NamedAttr b);
  Str newLiteral(const char *text);

  Attribute unit_;
  /// Apart, so that what follows in a Rewriter is at short offsets.
  RecentTerms *recent_;

protected:
  ~TermAccess() { delete recent_; }
};

} // namespace spirule
