#include "spirule/rewrite/TermAccess.h"

#include "generated/prelude/Builtin.h"

namespace spirule {

TermAccess::TermAccess(Terms &terms)
    : terms(terms), unit_(UnitAttr::intern(terms)), recent_(new RecentTerms) {}

Term TermAccess::intern(CtorId ctor, Word a) {
  return recent_->get(ctor, a, 0, [&] { return terms.intern(ctor, {a}); });
}

Term TermAccess::intern(CtorId ctor, Word a, Word b) {
  return recent_->get(ctor, a, b, [&] { return terms.intern(ctor, {a, b}); });
}

Str TermAccess::newLiteral(const char *text) {
  return recent_->get(kStringCtor, reinterpret_cast<Word>(text), 0,
                      [&] { return terms.string(text); });
}

Term TermAccess::smallDict(NamedAttr a, NamedAttr b) {
  // That of a number needs no search, and most are met only once.
  if (a.name == key::value && !b.value)
    return terms.dict({a});
  return recent_->get(kDictCtor, a.packed(), b.packed(),
                      [&] { return b.value ? terms.dict({a, b}) : terms.dict({a}); });
}

Term TermAccess::dict(Span<NamedAttr> entries) {
  NamedAttr present[2] = {};
  size_t count = 0;
  for (const NamedAttr &entry : entries)
    if (entry.value && count++ < 2)
      present[count - 1] = entry;
  return count > 2 ? terms.dict(entries) : dict(present[0], present[1]);
}

Attribute TermAccess::entry(Term dict, Str key) const {
  if (auto wrapped = terms.as<DictAttr>(dict))
    dict = wrapped->entries;
  return terms.ctor(dict) == kDictCtor ? terms.lookup(dict, key) : Attribute{};
}

Term TermAccess::merge(Term base, Term overrides) {
  for (uint32_t i = 0; i < terms.entryCount(overrides); ++i)
    base = terms.with(base, terms.entry(overrides, i).name, terms.entry(overrides, i).value);
  return base;
}

Term TermAccess::readTerm(Attribute stored, Storage storage) const {
  CtorId holder = storage == Storage::Str      ? StringAttr::kId
                  : storage == Storage::Symbol ? SymbolAttr::kId
                                               : TypeAttr::kId;
  return terms.ctor(stored) == holder ? fromWord<Term>(terms.field(stored, 0)) : Term{};
}

List<Int> TermAccess::readInts(Attribute stored) {
  if (auto dense = terms.as<DenseArrayAttr>(stored))
    return dense->elements;
  ListBuilder numbers;
  if (auto array = terms.as<ArrayAttr>(stored))
    for (Attribute element : array->elements)
      numbers.append(*this, {readInt(element, 0)});
  return numbers.words();
}

Attribute TermAccess::storeInt(Int number, unsigned width) {
  unsigned spare = width <= 1 ? 0 : 64 - width;
  Type type = width == 0 ? IndexType::intern(terms) : constant(IntType::kId, width);
  return intern(IntAttr::kId, toWord(type),
                static_cast<Int>(static_cast<uint64_t>(number) << spare) >> spare);
}

Attribute TermAccess::storeEnum(Int number, uint32_t enumeration) {
  return intern(EnumAttr::kId, enumeration, number);
}

Attribute TermAccess::storeTerm(Term held, Storage storage) {
  return storage == Storage::Str      ? intern(StringAttr::kId, toWord(held))
         : storage == Storage::Symbol ? intern(SymbolAttr::kId, toWord(held), 0)
                                      : intern(TypeAttr::kId, toWord(held));
}

Attribute TermAccess::storeInts(List<Int> numbers, Storage storage, unsigned width) {
  if (storage == Storage::DenseInts)
    return terms.get(DenseArrayAttr{constant(IntType::kId, width), numbers});
  auto store = [&] {
    ListBuilder elements;
    for (Int number : numbers)
      elements.append(*this, {toWord(storeInt(number, width))});
    return terms.get(ArrayAttr{elements.words()});
  };
  // The index of a lane, above all.
  return numbers.size() == 1 ? recent_->get(kListCtor, numbers[0], width, store) : store();
}

Type TermAccess::resultsType(List<Type> types) {
  return types.empty() ? Type{} : types.size() == 1 ? types[0] : terms.get(ResultsType{types});
}

} // namespace spirule
