#include "spirule/rewrite/Scratch.h"

#include <algorithm>

namespace spirule {

Scratch::~Scratch() {
  for (Chunk chunk : chunks_)
    delete[] chunk.words;
}

void Scratch::growScratch(size_t count) {
  constexpr size_t kChunkWords = 1024;
  uint32_t next = top_.chunks;
  if (next == chunks_.size())
    chunks_.push({nullptr, 0});
  if (Chunk &chunk = chunks_[next]; chunk.size < std::max(count, size_t{1})) {
    size_t size = std::max(count, kChunkWords << std::min(next, 3U));
    Word *words = new Word[size];
    delete[] chunk.words;
    chunk = {words, size};
  }
  top_ = {chunks_[next].words, chunks_[next].size, next + 1};
}

void Scratch::releaseScratch() {
  if (chunks_.empty())
    growScratch(0);
  top_ = {chunks_[0].words, chunks_[0].size, 1};
}

Span<Word> Scratch::copyBoth(Span<Word> a, Span<Word> b) {
  Word *words = scratch(a.size() + b.size());
  // Most lists are too short to be worth a call of memcpy.
  for (size_t i = 0; i < a.size() + b.size(); ++i)
    words[i] = i < a.size() ? a[i] : b[i - a.size()];
  return {words, a.size() + b.size()};
}

} // namespace spirule
