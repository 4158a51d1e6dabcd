// The table of terms. Readers take no lock: an array that grows is copied, and the old one is kept.
#include "spirule/ir/RuleSet.h"
#include "support/Pages.h"

#include "llvm/ADT/SmallVector.h"

#include <algorithm>
#include <atomic>
#include <bit>
#include <mutex>
#include <new>
#include <utility>

namespace spirule {
namespace {

constexpr size_t kFirstChunk = size_t{16} << 10, kLargestChunk = size_t{8} << 20;
constexpr uint32_t kFirstBuckets = 4096;
constexpr uint64_t kOdd = 0x9E3779B97F4A7C15;
constexpr TermData kNull{0, 0};

uint64_t mixed(uint64_t hash, uint64_t more) { return ((hash >> 32 | hash << 32) ^ more) * kOdd; }

/// Terms often come in series that differ in their last number or id. Eight of those in a row share
/// a line of the table, which spares a large one most of its cache misses.
uint32_t finished(uint64_t hash, uint64_t last) {
  constexpr uint64_t kInLine = 7;
  return static_cast<uint32_t>(mixed(mixed(hash, last & ~kInLine), 0) >> 32 ^ (last & kInLine));
}

uint32_t hashOf(CtorId ctor, Span<Word> words) {
  uint64_t hash = (ctor + (words.size() << 24)) * kOdd;
  for (size_t i = 0; i + 1 < words.size(); ++i)
    hash = mixed(hash, words[i]);
  return finished(hash, words.empty() ? 0 : words.back());
}

uint32_t hashOf(std::string_view text) {
  uint64_t hash = text.size() * kOdd, word = 0;
  for (; text.size() > sizeof word; text.remove_prefix(sizeof word)) {
    std::memcpy(&word, text.data(), sizeof word);
    hash = mixed(hash, word);
  }
  word = 0;
  for (char byte : text)
    word = word << 8 | static_cast<uint8_t>(byte);
  return finished(hash, word);
}

/// Open addressing. A bucket holds a term's id under `mask` and the rest of its hash above, or 0.
struct Buckets {
  uint32_t mask;
  uint32_t *slots() { return reinterpret_cast<uint32_t *>(this + 1); }

  void insert(uint32_t hash, Term term) {
    uint32_t index = hash & mask;
    while (slots()[index] != 0)
      index = (index + 1) & mask;
    __atomic_store_n(&slots()[index], (hash & ~mask) | term.id, __ATOMIC_RELEASE);
  }

  template <class Matches> Term find(uint32_t hash, Matches matches) {
    for (uint32_t index = hash & mask;; index = (index + 1) & mask) {
      uint32_t entry = __atomic_load_n(&slots()[index], __ATOMIC_ACQUIRE);
      if (Term term{entry & mask}; entry == 0 || ((entry ^ hash) <= mask && matches(term)))
        return term;
    }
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

  void *allocate(size_t bytes) {
    blocks.reserve(blocks.size() + 1);
    void *block = std::malloc(bytes);
    if (!block)
      throw std::bad_alloc();
    preferHugePages(block, bytes);
    blocks.push(block);
    return block;
  }

  TermData *newTerm(size_t byteCount) {
    size_t bytes = sizeof(TermData) + (byteCount + sizeof(Word) - 1) / sizeof(Word) * sizeof(Word);
    if (bytes > kFirstChunk / 4)
      return static_cast<TermData *>(allocate(bytes));
    if (bytes > room) {
      free = static_cast<char *>(allocate(nextChunk));
      room = std::exchange(nextChunk, std::min(2 * nextChunk, kLargestChunk));
    }
    room -= bytes;
    return reinterpret_cast<TermData *>(std::exchange(free, free + bytes));
  }

  void growBuckets(const TermData *const *table, size_t count) {
    auto *grown = static_cast<Buckets *>(allocate(sizeof(Buckets) + count * sizeof(uint32_t)));
    grown->mask = static_cast<uint32_t>(count - 1);
    // A fresh page that is read before it is written takes two faults.
    std::fill_n(grown->slots(), count, 0);
    for (uint32_t id = 0; id < hashes.size(); ++id)
      if (id >= atomCount || table[id] != &kNull)
        grown->insert(hashes[id], Term{id});
    buckets.store(grown, std::memory_order_release);
  }

  void growTable(const TermData **&table, uint32_t count) {
    auto *grown = static_cast<const TermData **>(allocate(size_t{count} * sizeof(void *)));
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
    if (size_t count = size_t{buckets.load()->mask} + 1; size_t{term.id} * 2 >= count)
      growBuckets(table, count * 2);
    hashes.reserve(term.id + 1);
    TermData *data = newTerm(byteCount);
    *data = head;
    if (byteCount != 0)
      std::memcpy(data + 1, bytes, byteCount);
    table[term.id] = data;
    size.store(term.id + 1, std::memory_order_release);
    hashes.push(hash);
    buckets.load()->insert(hash, term);
    return term;
  }

  /// The term for which `matches` holds, which is added if there is none.
  template <class Matches>
  [[gnu::always_inline]] Term intern(const TermData **&table, uint32_t hash, TermData head,
                                     const void *bytes, size_t byteCount, Matches matches) {
    if (Term known = buckets.load(std::memory_order_acquire)->find(hash, matches)) [[likely]]
      return known;
    // Adding takes less time than falling asleep.
    constexpr int kSpins = 100;
    std::unique_lock lock(mutex, std::try_to_lock);
    for (int spin = 0; !lock && spin < kSpins; ++spin)
      static_cast<void>(lock.try_lock());
    if (!lock)
      lock.lock();
    Term known = buckets.load()->find(hash, matches);
    return known ? known : add(table, hash, head, bytes, byteCount);
  }

  /// Readers need only this, so it has a cache line apart from what each writer changes.
  alignas(64) std::atomic<Buckets *> buckets = nullptr;
  alignas(64) std::mutex mutex;
  std::atomic<uint32_t> size = 0;
  uint32_t capacity = 0, atomCount = 0;
  /// By id.
  Vec<uint32_t> hashes;
  char *free = nullptr;
  size_t room = 0, nextChunk = kFirstChunk;
  Vec<void *> blocks;
};

Terms::Terms(const RuleSet &rules) : store_(new Store) {
  auto count = static_cast<uint32_t>(std::max<size_t>(rules.atoms.size(), kFirstAtom));
  store_->atomCount = count;
  store_->growBuckets(nullptr, std::max(std::bit_ceil(count * 2), kFirstBuckets));
  store_->growTable(table_, count + kFirstBuckets / 8);
  for (uint32_t id = 0; id < count; ++id) {
    const AtomInfo *atom = id < rules.atoms.size() ? &rules.atoms[id] : nullptr;
    if (atom && atom->kind == AtomInfo::Name) {
      auto length = static_cast<uint32_t>(std::strlen(atom->name));
      store_->add(table_, hashOf({atom->name, length}), {kStringCtor, length}, atom->name, length);
    } else if (atom && atom->kind == AtomInfo::Ctor && *atom->fields == '\0') {
      store_->add(table_, hashOf(id, {}), {id, 0}, nullptr, 0);
    } else {
      table_[id] = &kNull;
      store_->hashes.push(0);
      store_->size.store(id + 1, std::memory_order_relaxed);
    }
  }
}

Terms::~Terms() { delete store_; }

uint32_t Terms::size() const { return store_->size.load(std::memory_order_acquire); }

Term Terms::intern(CtorId ctor, Span<Word> fields) {
  TermData head{ctor, static_cast<uint32_t>(fields.size())};
  return store_->intern(table_, hashOf(ctor, fields), head, fields.data(),
                        fields.size() * sizeof(Word), [&](Term term) {
                          const TermData &data = (*this)[term];
                          bool same = data.ctor == ctor && data.size == head.size;
                          // Most are too short to be worth a call of memcmp.
                          for (size_t i = 0; same && i < fields.size(); ++i)
                            same = data.words()[i] == fields[i];
                          return same;
                        });
}

Str Terms::string(std::string_view text) {
  if (text.empty())
    return {};
  return store_->intern(table_, hashOf(text), {kStringCtor, static_cast<uint32_t>(text.size())},
                        text.data(), text.size(), [&](Term term) {
                          return ctor(term) == kStringCtor && this->text(term) == text;
                        });
}

List<Term> Terms::listOf(Span<Term> items) {
  Vec<Word> words;
  for (Term item : items)
    words.push(toWord(item));
  return elements<Term>(list(words));
}

Term Terms::dict(Span<NamedAttr> entries) {
  auto packed = [](NamedAttr entry) { return Word{entry.name.id} << 32 | entry.value.id; };
  if (entries.size() == 1)
    return entries[0].value ? intern(kDictCtor, {packed(entries[0])}) : Term{};
  constexpr size_t kFew = 16;
  Word few[kFew];
  Vec<Word> many;
  Word *words = entries.size() <= kFew ? few : many.extend(entries.size());
  size_t count = 0;
  for (const NamedAttr &entry : entries)
    words[count++] = packed(entry);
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
  llvm::SmallVector<NamedAttr, 16> entries;
  for (uint32_t i = 0; i < entryCount(dict); ++i)
    entries.push_back(entry(dict, i));
  entries.append(changes.begin(), changes.end());
  return this->dict(entries);
}

} // namespace spirule
