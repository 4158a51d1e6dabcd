// Memory for the lists that rules make. It lasts until the op at hand is done.
#pragma once

#include "spirule/ir/Ids.h"
#include "spirule/ir/Term.h"

namespace spirule {

class Scratch {
public:
  Scratch() = default;
  Scratch(const Scratch &) = delete;
  Scratch &operator=(const Scratch &) = delete;
  ~Scratch();

  Word *scratch(size_t count) {
    if (count > top_.left) [[unlikely]]
      growScratch(count);
    top_.left -= count;
    return top_.words + top_.left;
  }
  template <class T> List<T> list(Span<T> items) {
    Word *words = scratch(items.size());
    for (size_t i = 0; i < items.size(); ++i)
      words[i] = toWord(items[i]);
    return Span<Word>(words, items.size());
  }
  /// Room for values or extras, to hand to `build`.
  template <class Id> Id *scratchIds(size_t count) {
    return reinterpret_cast<Id *>(scratch((count + 1) / 2));
  }
  Span<Value> values(List<Value> items) {
    Value *out = scratchIds<Value>(items.words().size());
    for (Int i = 0; i < items.size(); ++i)
      out[i] = items[i];
    return {out, items.words().size()};
  }
  /// `items` without so many at the front and at the back.
  template <class Id> List<Id> between(Span<Id> items, size_t front, size_t back) {
    return list(items.take(items.size() - back).drop(front));
  }
  Span<Word> concat(Span<Word> a, Span<Word> b) {
    return a.empty() ? b : b.empty() ? a : copyBoth(a, b);
  }

  /// How much is in use.
  struct Level {
    /// Of the current chunk, which is taken from the end downward.
    Word *words = nullptr;
    size_t left = 0;
    uint32_t chunks = 0;
  };
  Level scratchLevel() const { return top_; }
  void releaseScratch(const Level &level) { top_ = level; }
  /// For callers of hooks and verifiers outside a phase.
  void releaseScratch();

private:
  struct Chunk {
    Word *words;
    size_t size;
  };
  void growScratch(size_t count);
  Span<Word> copyBoth(Span<Word> a, Span<Word> b);

  Level top_;
  Vec<Chunk> chunks_;
};

/// A list that grows in scratch memory.
class ListBuilder {
public:
  void reserve(Scratch &memory, size_t capacity) {
    Word *grown = memory.scratch(capacity);
    for (size_t i = 0; i < size_; ++i)
      grown[i] = data_[i];
    data_ = grown;
    capacity_ = capacity;
  }
  void push(Scratch &memory, Word word) {
    if (size_ == capacity_) [[unlikely]]
      reserve(memory, 2 * size_ + 4);
    data_[size_++] = word;
  }
  void append(Scratch &memory, Span<Word> more) {
    if (size_ + more.size() > capacity_)
      reserve(memory, 2 * (size_ + more.size()) + 2);
    for (Word word : more)
      data_[size_++] = word;
  }
  Span<Word> words() const { return {data_, size_}; }

private:
  Word *data_ = nullptr;
  size_t size_ = 0, capacity_ = 0;
};

} // namespace spirule
