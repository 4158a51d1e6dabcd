// The rewriter's scratch memory, and its reading and storing of attributes.
#include "rewrite/Driver.h"

#include "generated/prelude/Builtin.h"

#include <algorithm>

namespace spirule {

Rewriter::Rewriter(const RuleSet &rules, Terms &terms)
    : rules(rules), terms(terms), driver_(new Driver(*this)), unit_(UnitAttr::intern(terms)) {
  switches_.assignZeros(rules.atoms.size());
  for (OpKind kind : rules.constantLike)
    constantKinds_.add(kind);
  driver_->selectNothing();
}

Rewriter::~Rewriter() { delete driver_; }

Term Rewriter::intern(CtorId ctor, Word a) {
  return recent_.get(ctor, a, 0, [&] { return terms.intern(ctor, {a}); });
}

Term Rewriter::intern(CtorId ctor, Word a, Word b) {
  return recent_.get(ctor, a, b, [&] { return terms.intern(ctor, {a, b}); });
}

Str Rewriter::literal(const char *text) {
  return recent_.get(kStringCtor, reinterpret_cast<Word>(text), 0,
                     [&] { return terms.string(text); });
}

Term Rewriter::smallDict(NamedAttr a, NamedAttr b) {
  auto packed = [](NamedAttr entry) { return Word{entry.name.id} << 32 | entry.value.id; };
  return recent_.get(kDictCtor, packed(a), packed(b), [&] { return terms.dict({a, b}); });
}

Term Rewriter::dict(Span<NamedAttr> entries) {
  NamedAttr present[2] = {};
  size_t count = 0;
  for (const NamedAttr &entry : entries)
    if (entry.value && count++ < 2)
      present[count - 1] = entry;
  return count > 2 ? terms.dict(entries) : dict(present[0], present[1]);
}

void Rewriter::forgetCached() {
  memo.forget();
  wideMemo.forget();
}

void Rewriter::setTarget(Attribute target) {
  if (target == target_)
    return;
  target_ = target;
  forgetCached();
  driver_->forgetAdmissions();
}

void Rewriter::setOptions(Term options) {
  if (options == options_)
    return;
  options_ = options;
  switches_.assignZeros(rules.atoms.size());
  for (uint32_t i = 0; i < terms.entryCount(options); ++i)
    if (auto [key, value] = terms.entry(options, i);
        key.id < switches_.size() && terms[value].size == 2)
      switches_[key.id] = readInt(value, 0) != 0 ? Switch::On : Switch::Off;
  forgetCached();
  driver_->forgetAdmissions();
}

void Rewriter::growScratch(size_t count) {
  constexpr size_t kChunkWords = 1024;
  Vec<Driver::Chunk> &chunks = driver_->chunks;
  uint32_t next = driver_->chunksInUse;
  if (next == chunks.size())
    chunks.push({nullptr, 0});
  if (Driver::Chunk &chunk = chunks[next]; chunk.size < std::max(count, size_t{1})) {
    size_t size = std::max(count, kChunkWords << std::min(next, 3U));
    Word *words = new Word[size];
    delete[] chunk.words;
    chunk = {words, size};
  }
  driver_->chunksInUse = next + 1;
  scratch_ = chunks[next].words;
  scratchLeft_ = chunks[next].size;
}

void Rewriter::releaseScratch() {
  if (driver_->chunks.empty())
    growScratch(0);
  driver_->chunksInUse = 1;
  scratch_ = driver_->chunks[0].words;
  scratchLeft_ = driver_->chunks[0].size;
}

Span<Word> Rewriter::copyBoth(Span<Word> a, Span<Word> b) {
  Word *words = scratch(a.size() + b.size());
  // Most lists are too short to be worth a call of memcpy.
  for (size_t i = 0; i < a.size() + b.size(); ++i)
    words[i] = i < a.size() ? a[i] : b[i - a.size()];
  return {words, a.size() + b.size()};
}

List<Value> Rewriter::segment(Op op, unsigned group) {
  List<Int> sizes = readInts(attr(op, key::operandSegmentSizes));
  Int first = 0;
  for (Int i = 0; i < group && i < sizes.size(); ++i)
    first += sizes[i];
  return group < sizes.size() ? list(body->operands(op).drop(first).take(sizes[group]))
                              : List<Value>();
}

Span<Value> Rewriter::results(Op op) {
  uint32_t count = body->resultCount(op);
  Value *out = scratchIds<Value>(count);
  for (uint32_t i = 0; i < count; ++i)
    out[i] = body->result(op, i);
  return {out, count};
}

Attribute Rewriter::entry(Term dict, Str key) const {
  if (auto wrapped = terms.as<DictAttr>(dict))
    dict = wrapped->entries;
  return terms.ctor(dict) == kDictCtor ? terms.lookup(dict, key) : Attribute{};
}

Term Rewriter::merge(Term base, Term overrides) {
  for (uint32_t i = 0; i < terms.entryCount(overrides); ++i)
    base = terms.with(base, terms.entry(overrides, i).name, terms.entry(overrides, i).value);
  return base;
}

Term Rewriter::readTerm(Attribute stored, Storage storage) const {
  CtorId holder = storage == Storage::Str      ? StringAttr::kId
                  : storage == Storage::Symbol ? SymbolAttr::kId
                                               : TypeAttr::kId;
  return terms.ctor(stored) == holder ? fromWord<Term>(terms.field(stored, 0)) : Term{};
}

List<Int> Rewriter::readInts(Attribute stored) {
  if (auto dense = terms.as<DenseArrayAttr>(stored))
    return dense->elements;
  ListBuilder numbers;
  if (auto array = terms.as<ArrayAttr>(stored))
    for (Attribute element : array->elements)
      numbers.append(*this, {readInt(element, 0)});
  return numbers.words();
}

Attribute Rewriter::storeInt(Int number, unsigned width) {
  unsigned spare = width <= 1 ? 0 : 64 - width;
  Type type = width == 0 ? IndexType::intern(terms) : intern(IntType::kId, width);
  return intern(IntAttr::kId, toWord(type),
                static_cast<Int>(static_cast<uint64_t>(number) << spare) >> spare);
}

Attribute Rewriter::storeEnum(Int number, uint32_t enumeration) {
  return intern(EnumAttr::kId, enumeration, number);
}

Attribute Rewriter::storeTerm(Term held, Storage storage) {
  return storage == Storage::Str      ? terms.get(StringAttr{held})
         : storage == Storage::Symbol ? terms.get(SymbolAttr{held, {}})
                                      : terms.get(TypeAttr{held});
}

Attribute Rewriter::storeInts(List<Int> numbers, Storage storage, unsigned width) {
  if (storage == Storage::DenseInts)
    return terms.get(DenseArrayAttr{intern(IntType::kId, width), numbers});
  ListBuilder elements;
  for (Int number : numbers)
    elements.append(*this, {toWord(storeInt(number, width))});
  return terms.get(ArrayAttr{elements.words()});
}

Type Rewriter::resultsType(List<Type> types) {
  return types.empty() ? Type{} : types.size() == 1 ? types[0] : terms.get(ResultsType{types});
}

} // namespace spirule
