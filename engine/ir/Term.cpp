// The table of terms. Readers take no lock: an array that grows is copied, and the old one is kept.
#include "spirule/ir/RuleSet.h"
#include "support/Pages.h"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <new>
#include <utility>

namespace spirule {
namespace {

constexpr size_t kFirstChunk = size_t{16} << 10, kLargestChunk = size_t{8} << 20;
constexpr uint32_t kFirstBuckets = 2048;

/// Terms often come in series that differ in their last number or id. Eight of those in a row share
/// a line of the table, which spares a large one most of its cache misses.
uint32_t hashOf(CtorId ctor, const void *bytes, size_t byteCount) {
  constexpr uint64_t kOdd = 0x9E3779B97F4A7C15, kInLine = 7;
  uint64_t hash = (ctor + (byteCount << 24)) * kOdd, word = 0;
  const auto *at = static_cast<const char *>(bytes);
  auto mix = [&](uint64_t more) { hash = ((hash >> 32 | hash << 32) ^ more) * kOdd; };
  for (; byteCount > sizeof word; byteCount -= sizeof word, at += sizeof word) {
    std::memcpy(&word, at, sizeof word);
    mix(word);
  }
  if (byteCount == sizeof word)
    std::memcpy(&word, at, sizeof word);
  else
    for (word = 0; byteCount != 0; --byteCount)
      word = word << 8 | static_cast<uint8_t>(*at++);
  mix(word & ~kInLine);
  mix(0);
  return static_cast<uint32_t>(hash >> 32 ^ (word & kInLine));
}

/// Open addressing. A bucket holds a term's hash above its id, and 0 if it is free.
struct Buckets {
  uint64_t mask;
  uint64_t *slots() { return reinterpret_cast<uint64_t *>(this + 1); }

  void insert(uint64_t entry) {
    uint64_t index = entry >> 32 & mask;
    while (slots()[index] != 0)
      index = (index + 1) & mask;
    __atomic_store_n(&slots()[index], entry, __ATOMIC_RELEASE);
  }
};

} // namespace

struct Terms::Store {
  Store() = default;
  Store(const Store &) = delete;
  Store &operator=(const Store &) = delete;
  ~Store() {
    for (void *block : blocks)
      std::free(block);
  }

  void *allocate(size_t bytes, bool zeroed) {
    blocks.reserve(blocks.size() + 1);
    void *block = zeroed ? std::calloc(bytes, 1) : std::malloc(bytes);
    if (!block)
      throw std::bad_alloc();
    preferHugePages(block, bytes);
    blocks.push(block);
    return block;
  }

  TermData *newTerm(size_t byteCount) {
    size_t bytes = sizeof(TermData) + (byteCount + sizeof(Word) - 1) / sizeof(Word) * sizeof(Word);
    if (bytes > kFirstChunk / 4)
      return static_cast<TermData *>(allocate(bytes, false));
    if (bytes > room) {
      free = static_cast<char *>(allocate(nextChunk, false));
      room = std::exchange(nextChunk, std::min(2 * nextChunk, kLargestChunk));
    }
    room -= bytes;
    return reinterpret_cast<TermData *>(std::exchange(free, free + bytes));
  }

  void growBuckets(uint64_t count) {
    auto *grown =
        static_cast<Buckets *>(allocate(sizeof(Buckets) + count * sizeof(uint64_t), true));
    grown->mask = count - 1;
    if (Buckets *old = buckets.load(std::memory_order_relaxed))
      for (uint64_t i = 0; i <= old->mask; ++i)
        if (old->slots()[i] != 0)
          grown->insert(old->slots()[i]);
    buckets.store(grown, std::memory_order_release);
  }

  void growTable(const TermData **&table, uint32_t count) {
    auto *grown = static_cast<const TermData **>(allocate(size_t{count} * sizeof(void *), false));
    std::copy_n(table, size.load(std::memory_order_relaxed), grown);
    __atomic_store_n(&table, grown, __ATOMIC_RELEASE);
    capacity = count;
  }

  /// Adds a term that the table lacks. The caller has the lock, or is alone.
  Term add(const TermData **&table, uint32_t hash, TermData head, const void *bytes,
           size_t byteCount) {
    Term term{size.load(std::memory_order_relaxed)};
    if (term.id == capacity)
      growTable(table, term.id * 2);
    if (uint64_t count = buckets.load()->mask + 1; uint64_t{++hashed} * 2 > count)
      growBuckets(count * 4);
    TermData *data = newTerm(byteCount);
    *data = head;
    if (byteCount != 0)
      std::memcpy(data + 1, bytes, byteCount);
    table[term.id] = data;
    size.store(term.id + 1, std::memory_order_release);
    buckets.load()->insert(uint64_t{hash} << 32 | term.id);
    return term;
  }

  /// Readers need only this, so it has a cache line apart from what each writer changes.
  alignas(64) std::atomic<Buckets *> buckets = nullptr;
  alignas(64) std::mutex mutex;
  std::atomic<uint32_t> size = 0;
  uint32_t capacity = 0, hashed = 0;
  char *free = nullptr;
  size_t room = 0, nextChunk = kFirstChunk;
  Vec<void *> blocks;
};

Terms::Terms(const RuleSet &rules) : store_(new Store) {
  static constexpr TermData kNull{0, 0};
  auto count = static_cast<uint32_t>(std::max<size_t>(rules.atoms.size(), kFirstAtom));
  store_->growBuckets(kFirstBuckets);
  store_->growTable(table_, count + kFirstBuckets / 4);
  for (uint32_t id = 0; id < count; ++id) {
    const AtomInfo *atom = id < rules.atoms.size() ? &rules.atoms[id] : nullptr;
    if (atom && atom->kind == AtomInfo::Name) {
      auto length = static_cast<uint32_t>(std::strlen(atom->name));
      store_->add(table_, hashOf(kStringCtor, atom->name, length), {kStringCtor, length},
                  atom->name, length);
    } else if (atom && atom->kind == AtomInfo::Ctor && *atom->fields == '\0') {
      store_->add(table_, hashOf(id, nullptr, 0), {id, 0}, nullptr, 0);
    } else {
      table_[id] = &kNull;
      store_->size.store(id + 1, std::memory_order_relaxed);
    }
  }
}

Terms::~Terms() { delete store_; }

uint32_t Terms::size() const { return store_->size.load(std::memory_order_acquire); }

Term Terms::intern(CtorId ctor, uint32_t size, const void *bytes, size_t byteCount) {
  uint32_t hash = hashOf(ctor, bytes, byteCount);
  auto find = [&]() -> Term {
    Buckets *buckets = store_->buckets.load(std::memory_order_acquire);
    for (uint64_t index = hash & buckets->mask;; index = (index + 1) & buckets->mask) {
      uint64_t entry = __atomic_load_n(&buckets->slots()[index], __ATOMIC_ACQUIRE);
      Term term{static_cast<uint32_t>(entry)};
      if (entry == 0)
        return term;
      if (entry >> 32 != hash)
        continue;
      const TermData &data = (*this)[term];
      if (data.ctor == ctor && data.size == size &&
          (size == 0 || std::memcmp(data.words(), bytes, byteCount) == 0))
        return term;
    }
  };
  if (Term known = find()) [[likely]]
    return known;

  std::lock_guard lock(store_->mutex);
  Term known = find();
  return known ? known : store_->add(table_, hash, {ctor, size}, bytes, byteCount);
}

Term Terms::intern(CtorId ctor, Span<Word> fields) {
  return intern(ctor, static_cast<uint32_t>(fields.size()), fields.data(),
                fields.size() * sizeof(Word));
}

Str Terms::string(std::string_view text) {
  return text.empty()
             ? Str{}
             : intern(kStringCtor, static_cast<uint32_t>(text.size()), text.data(), text.size());
}

List<Term> Terms::listOf(Span<Term> items) {
  Vec<Word> words;
  for (Term item : items)
    words.push(toWord(item));
  return elements<Term>(list(words));
}

Term Terms::dict(Span<NamedAttr> entries) {
  constexpr size_t kFew = 16;
  Word few[kFew];
  Vec<Word> many;
  Word *words = entries.size() <= kFew ? few : many.extend(entries.size());
  size_t count = 0;
  for (const NamedAttr &entry : entries)
    words[count++] = static_cast<Word>(uint64_t{entry.name.id} << 32 | entry.value.id);
  auto byName = [](Word a, Word b) { return a >> 32 < b >> 32; };
  if (count > kFew)
    std::stable_sort(words, words + count, byName);
  for (size_t i = 1; i < count; ++i)
    for (size_t j = i; j > 0 && byName(words[j], words[j - 1]); --j)
      std::swap(words[j], words[j - 1]);

  size_t kept = 0;
  for (size_t i = 0; i < count; ++i)
    if (static_cast<uint32_t>(words[i]) != 0 && (i + 1 == count || byName(words[i], words[i + 1])))
      words[kept++] = words[i];
  return kept == 0 ? Term{} : intern(kDictCtor, {words, kept});
}

Term Terms::with(Term dict, Span<NamedAttr> changes) {
  if (std::all_of(changes.begin(), changes.end(),
                  [&](NamedAttr change) { return lookup(dict, change.name) == change.value; }))
    return dict;
  Vec<NamedAttr> entries;
  entries.reserve(entryCount(dict) + changes.size());
  for (uint32_t i = 0; i < entryCount(dict); ++i)
    entries.push(entry(dict, i));
  entries.append(changes);
  return this->dict(entries);
}

} // namespace spirule
