// The rewriter's scratch memory, and its reading and storing of attributes.
#include "rewrite/Driver.h"

#include "generated/prelude/Builtin.h"

#include <algorithm>

namespace spirule {

Rewriter::Rewriter(const RuleSet &rules, Terms &terms)
    : rules(rules), terms(terms), driver_(new Driver(*this)) {}

Rewriter::~Rewriter() { delete driver_; }

void Rewriter::setTarget(Attribute target) {
  if (target == target_)
    return;
  target_ = target;
  memo.forget();
  driver_->forgetAdmissions();
}

void Rewriter::setOptions(Term options) {
  if (options == options_)
    return;
  options_ = options;
  memo.forget();
  driver_->forgetAdmissions();
}

void Rewriter::growScratch(size_t count) {
  constexpr size_t kChunkWords = 4096;
  Vec<Driver::Chunk> &chunks = driver_->chunks;
  uint32_t next = driver_->chunksInUse;
  if (next == chunks.size())
    chunks.push({nullptr, 0});
  if (Driver::Chunk &chunk = chunks[next]; chunk.size < std::max(count, size_t{1})) {
    size_t size = std::max(count, kChunkWords);
    Word *words = new Word[size];
    delete[] chunk.words;
    chunk = {words, size};
  }
  driver_->chunksInUse = next + 1;
  scratch_ = chunks[next].words;
  scratchEnd_ = scratch_ + chunks[next].size;
}

void Rewriter::releaseScratch() {
  driver_->chunksInUse = 0;
  growScratch(0);
}

Span<Value> Rewriter::values(List<Value> items) {
  auto count = static_cast<size_t>(items.size());
  Value *out = scratchValues(count);
  for (Int i = 0; i < items.size(); ++i)
    out[i] = items[i];
  return {out, count};
}

Span<Word> Rewriter::concat(Span<Word> a, Span<Word> b) {
  if (a.empty() || b.empty())
    return a.empty() ? b : a;
  Word *words = scratch(a.size() + b.size());
  std::copy(b.begin(), b.end(), std::copy(a.begin(), a.end(), words));
  return {words, a.size() + b.size()};
}

void ListBuilder::append(Rewriter &rewriter, Span<Word> more) {
  if (size_ + more.size() > capacity_) {
    capacity_ = 2 * (size_ + more.size());
    Word *grown = rewriter.scratch(capacity_);
    std::copy_n(data_, size_, grown);
    data_ = grown;
  }
  for (Word word : more)
    data_[size_++] = word;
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
  Value *out = scratchValues(count);
  for (uint32_t i = 0; i < count; ++i)
    out[i] = body->result(op, i);
  return {out, count};
}

Attribute Rewriter::entry(Term dict, Str key) const {
  if (auto wrapped = terms.as<DictAttr>(dict))
    dict = wrapped->entries;
  return terms.ctor(dict) == kDictCtor ? terms.lookup(dict, key) : Attribute{};
}

Term Rewriter::dict(Term base, Span<NamedAttr> entries) {
  for (const NamedAttr &entry : entries)
    base = terms.with(base, entry.name, entry.value);
  return base;
}

Term Rewriter::merge(Term base, Term overrides) {
  for (uint32_t i = 0; i < terms.entryCount(overrides); ++i)
    base = dict(base, {terms.entry(overrides, i)});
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

namespace {

Type integerOfWidth(Terms &terms, unsigned width) {
  return width == 0 ? terms.get(IndexType{}) : terms.get(IntType{width});
}

} // namespace

Attribute Rewriter::storeInt(Int number, unsigned width) {
  static char tag;
  Memo::Entry &entry = memo.slot(&tag, number, width, 0);
  if (!memo.holds(entry, &tag, number, width, 0)) {
    unsigned spare = width <= 1 ? 0 : 64 - width;
    Int held = static_cast<Int>(static_cast<uint64_t>(number) << spare) >> spare;
    memo.fill(entry, &tag, number, width, 0,
              toWord(terms.get(IntAttr{integerOfWidth(terms, width), held})));
  }
  return fromWord<Attribute>(entry.result);
}

Attribute Rewriter::storeEnum(Int number, uint32_t enumeration) {
  return terms.get(EnumAttr{enumeration, number});
}

Attribute Rewriter::storeUnit() const { return UnitAttr::intern(terms); }

Attribute Rewriter::storeTerm(Term held, Storage storage) {
  return storage == Storage::Str      ? terms.get(StringAttr{held})
         : storage == Storage::Symbol ? terms.get(SymbolAttr{held, {}})
                                      : terms.get(TypeAttr{held});
}

Attribute Rewriter::storeInts(List<Int> numbers, Storage storage, unsigned width) {
  if (storage == Storage::DenseInts)
    return terms.get(DenseArrayAttr{integerOfWidth(terms, width), numbers});
  ListBuilder elements;
  for (Int number : numbers)
    elements.append(*this, {toWord(storeInt(number, width))});
  return terms.get(ArrayAttr{elements.words()});
}

Type Rewriter::resultsType(List<Type> types) {
  return types.empty() ? Type{} : types.size() == 1 ? types[0] : terms.get(ResultsType{types});
}

} // namespace spirule
