// The table of terms. Readers take no lock: an array that grows is copied, and the old one is kept.
#include "generated/prelude/Builtin.h"
#include "support/Pages.h"

#include "llvm/ADT/SmallVector.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <mutex>
#include <new>
#include <pthread.h>
#include <thread>
#include <utility>

namespace spirule {
namespace {

constexpr size_t kFirstChunk = size_t{16} << 10, kLargestChunk = size_t{8} << 20;
constexpr uint32_t kFirstRoom = 512, kIdsAtOnce = 64, kShards = 32;
constexpr uint64_t kOdd = 0x9E3779B97F4A7C15;
constexpr TermData kNull{0, 0};
/// No term has this hash.
constexpr uint32_t kUnlisted = 0;

uint64_t mixed(uint64_t hash, uint64_t more) { return ((hash >> 32 | hash << 32) ^ more) * kOdd; }

/// Terms often come in series that differ in their last number or id. Eight of those in a row share
/// a line of the table, which spares a large one most of its cache misses.
uint32_t finished(uint64_t hash, uint64_t last) {
  constexpr uint64_t kInLine = 7;
  return static_cast<uint32_t>(mixed(mixed(hash, last & ~kInLine), 0) >> 32 ^ (last & kInLine)) |
         1U << 31;
}

[[gnu::always_inline]] inline uint32_t hashOf(CtorId ctor, Span<Word> words) {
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

  /// For a table that no other thread sees yet.
  void place(uint32_t hash, Term term) {
    uint32_t index = hash & mask;
    while (slots()[index] != 0)
      index = (index + 1) & mask;
    slots()[index] = (hash & ~mask) | term.id;
  }

  /// Gives `term`, or one that matches if another thread was quicker.
  template <class Matches> Term insert(uint32_t hash, Term term, Matches matches) {
    for (uint32_t index = hash & mask;; index = (index + 1) & mask) {
      uint32_t entry = __atomic_load_n(&slots()[index], __ATOMIC_ACQUIRE);
      if (entry == 0 &&
          __atomic_compare_exchange_n(&slots()[index], &entry, (hash & ~mask) | term.id, false,
                                      __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE))
        return term;
      if (Term other{entry & mask}; (entry ^ hash) <= mask && matches(other))
        return other;
    }
  }

  template <class Matches> Term find(uint32_t hash, Matches matches) {
    for (uint32_t index = hash & mask;; index = (index + 1) & mask) {
      uint32_t entry = __atomic_load_n(&slots()[index], __ATOMIC_ACQUIRE);
      if (Term term{entry & mask}; entry == 0 || ((entry ^ hash) <= mask && matches(term)))
        return term;
    }
  }
};

/// Two threads seldom share a shard, and a mutex would be a third of the cost of a new term.
class SpinLock {
public:
  void lock() {
    while (taken_.exchange(true, std::memory_order_acquire)) [[unlikely]]
      std::this_thread::yield();
  }
  void unlock() { taken_.store(false, std::memory_order_release); }

private:
  std::atomic<bool> taken_ = false;
};

bool isNumber(CtorId ctor) { return ctor == IntAttr::kId || ctor == FloatAttr::kId; }

/// The ids and the memory from which one thread takes, so that two do not write to one cache line.
struct alignas(64) Shard {
  Shard() = default;
  Shard(const Shard &) = delete;
  Shard &operator=(const Shard &) = delete;
  ~Shard() {
    for (void *block : blocks)
      std::free(block);
  }

  template <class T> [[gnu::noinline]] T *allocate(size_t bytes) {
    blocks.reserve(blocks.size() + 1);
    void *block = std::malloc(bytes);
    if (!block)
      throw std::bad_alloc();
    preferHugePages(block, bytes);
    blocks.push(block);
    return static_cast<T *>(block);
  }

  /// Room for a head and so many words.
  TermData *take(size_t words) {
    size_t bytes = sizeof(TermData) + words * sizeof(Word);
    if (bytes > room) [[unlikely]] {
      if (bytes > kFirstChunk / 4)
        return allocate<TermData>(bytes);
      free = allocate<char>(nextChunk);
      room = std::exchange(nextChunk, std::min(2 * nextChunk, kLargestChunk));
    }
    room -= bytes;
    return reinterpret_cast<TermData *>(std::exchange(free, free + bytes));
  }
  [[gnu::always_inline]] const TermData *copy(CtorId ctor, Span<Word> words) {
    TermData *data = take(words.size());
    *data = {ctor, static_cast<uint32_t>(words.size())};
    for (Word *out = reinterpret_cast<Word *>(data + 1); Word word : words)
      *out++ = word;
    return data;
  }
  const TermData *copy(CtorId ctor, std::string_view text) {
    TermData *data = take((text.size() + sizeof(Word) - 1) / sizeof(Word));
    *data = {ctor, static_cast<uint32_t>(text.size())};
    std::memcpy(data + 1, text.data(), text.size());
    return data;
  }

  SpinLock mutex;
  uint32_t nextId = 0, endId = 0;
  char *free = nullptr;
  size_t room = 0, nextChunk = kFirstChunk;
  Vec<void *> blocks;
};

} // namespace

struct Terms::Store {
  /// The caller has every lock, or is alone.
  void grow(const TermData **&table, uint32_t count) {
    Shard &shard = shards[0];
    auto *longer = shard.allocate<const TermData *>(size_t{count} * sizeof(void *));
    auto *wider = shard.allocate<Buckets>(sizeof(Buckets) + size_t{count} * 2 * sizeof(uint32_t));
    hashes.extend(count - hashes.size());
    uint32_t used = size.load(std::memory_order_relaxed);
    std::copy_n(table, used, longer);
    wider->mask = count * 2 - 1;
    // A fresh page that is read before it is written takes two faults.
    std::fill_n(wider->slots(), size_t{count} * 2, 0);
    for (uint32_t id = 0; id < used; ++id)
      if (table[id] != &kNull && hashes[id] != kUnlisted)
        wider->place(hashes[id], Term{id});
    __atomic_store_n(&table, longer, __ATOMIC_RELEASE);
    buckets.store(wider, std::memory_order_release);
  }

  /// The caller has no lock.
  void reserve(const TermData **&table, uint32_t count) {
    std::unique_lock<SpinLock> all[kShards];
    for (size_t i = 0; i < kShards; ++i)
      all[i] = std::unique_lock(shards[i].mutex);
    if (hashes.size() < count)
      grow(table, std::bit_ceil(count));
  }

  /// Gives new ids to a shard whose lock is held. It lets go of that while the table grows.
  [[gnu::noinline]] void refill(const TermData **&table, Shard &shard,
                                std::unique_lock<SpinLock> &lock) {
    while (shard.endId - shard.nextId < 2) {
      uint32_t first = size.load(), capacity = hashes.size();
      if (first + kIdsAtOnce > capacity) {
        lock.unlock();
        reserve(table, capacity * 2);
        lock.lock();
      } else if (size.compare_exchange_weak(first, first + kIdsAtOnce)) {
        std::fill_n(table + first, kIdsAtOnce, &kNull);
        shard.nextId = first;
        shard.endId = first + kIdsAtOnce;
      }
    }
  }

  /// Adds a term that was not found, unless another thread is quicker. A number is followed by the
  /// dictionary that has it as its `value`, so that a constant takes one search and not two.
  template <class Contents, class Matches>
  [[gnu::noinline]] Term add(const TermData **&table, uint32_t hash, CtorId ctor, Contents contents,
                             Matches matches) {
    Shard &shard = shards[(mixed(0, pthread_self()) >> 32) % kShards];
    std::unique_lock lock(shard.mutex);
    if (shard.endId - shard.nextId < 2) [[unlikely]]
      refill(table, shard, lock);
    Term term{shard.nextId};
    table[term.id] = shard.copy(ctor, contents);
    hashes[term.id] = hash;
    if (isNumber(ctor)) {
      table[term.id + 1] = shard.copy(kDictCtor, Span<Word>{NamedAttr{key::value, term}.packed()});
      hashes[term.id + 1] = kUnlisted;
    }
    Term held = buckets.load(std::memory_order_relaxed)->insert(hash, term, matches);
    if (held == term) [[likely]]
      shard.nextId += isNumber(ctor) ? 2 : 1;
    else
      table[term.id] = table[term.id + 1] = &kNull;
    return held;
  }

  /// The term for which `matches` holds, which is added if there is none.
  template <class Contents, class Matches>
  [[gnu::always_inline]] Term intern(const TermData **&table, uint32_t hash, CtorId ctor,
                                     Contents contents, Matches matches) {
    Term known = buckets.load(std::memory_order_acquire)->find(hash, matches);
    return known ? known : add(table, hash, ctor, contents, matches);
  }
  template <class Words>
  [[gnu::always_inline]] Term intern(Terms &terms, CtorId ctor, Words words) {
    if (ctor == kDictCtor && words.size() == 1 && words[0] >> 32 == key::value.id)
      if (auto value = fromWord<Term>(words[0]); isNumber(terms.ctor(value)))
        return {value.id + 1};
    return intern(terms.table_, hashOf(ctor, words), ctor, words, [&terms, ctor, words](Term term) {
      const TermData &data = terms[term];
      bool same = data.ctor == ctor && data.size == words.size();
      // Most are too short to be worth a call of memcmp.
      for (size_t i = 0; same && i < words.size(); ++i)
        same = data.words()[i] == words[i];
      return same;
    });
  }

  /// Readers need only this, so it has a cache line apart from what writers change.
  alignas(64) std::atomic<Buckets *> buckets = nullptr;
  /// By id, for as many as the table has room for.
  Vec<uint32_t> hashes;
  alignas(64) std::atomic<uint32_t> size = 0;
  Shard shards[kShards];
};

Terms::Terms(const RuleSet &rules) : store_(new Store) {
  auto count = static_cast<uint32_t>(std::max<size_t>(rules.atoms.size(), kFirstAtom));
  store_->grow(table_, std::bit_ceil(count + kFirstRoom));
  std::fill_n(table_, count, &kNull);
  store_->size = count;
  auto add = [&](uint32_t id, uint32_t hash, CtorId ctor, std::string_view text) {
    table_[id] = store_->shards[0].copy(ctor, text);
    store_->buckets.load()->place(store_->hashes[id] = hash, Term{id});
  };
  for (uint32_t id = 0; id < rules.atoms.size(); ++id) {
    const AtomInfo &atom = rules.atoms[id];
    if (atom.kind == AtomInfo::Name)
      add(id, hashOf(atom.name), kStringCtor, atom.name);
    else if (atom.kind == AtomInfo::Ctor && *atom.fields == '\0')
      add(id, hashOf(id, {}), id, "");
  }
}

Terms::~Terms() { delete store_; }

uint32_t Terms::size() const { return store_->size.load(std::memory_order_acquire); }

void Terms::reserve(uint32_t count) { store_->reserve(table_, size() + count); }

Term Terms::internAny(CtorId ctor, Span<Word> fields) {
  return store_->intern(*this, ctor, fields);
}

Term Terms::internOne(CtorId ctor, Word a) { return store_->intern(*this, ctor, std::array{a}); }

Term Terms::internTwo(CtorId ctor, Word a, Word b) {
  return store_->intern(*this, ctor, std::array{a, b});
}

Str Terms::string(std::string_view text) {
  if (text.empty())
    return {};
  return store_->intern(table_, hashOf(text), kStringCtor, text, [this, text](Term term) {
    return ctor(term) == kStringCtor && this->text(term) == text;
  });
}

List<Term> Terms::listOf(Span<Term> items) {
  llvm::SmallVector<Word> words;
  for (Term item : items)
    words.push_back(toWord(item));
  return elements<Term>(list(words));
}

Term Terms::dict(Span<NamedAttr> entries) {
  if (entries.size() == 1)
    return entries[0].value ? internOne(kDictCtor, entries[0].packed()) : Term{};
  constexpr size_t kFew = 16;
  Word few[kFew];
  Vec<Word> many;
  Word *words = entries.size() <= kFew ? few : many.extend(entries.size());
  size_t count = 0;
  for (const NamedAttr &entry : entries)
    words[count++] = entry.packed();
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
  return kept == 0 ? Term{} : intern(kDictCtor, Span<Word>(words, kept));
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
