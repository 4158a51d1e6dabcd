// Mutates a SPIR-V binary by instructions and operands, so that most results still decode.
#include "Dice.h"

#include <algorithm>
#include <cstring>
#include <vector>

namespace spirule::fuzz {
namespace {

constexpr size_t kHeaderWords = 5, kBoundWord = 3;
constexpr uint32_t kEdges[] = {0,  1,  2,     3,     4,       7,          8,          12,
                               16, 32, 64,    255,   4194303, 0x10000000, 0x7FFFFFFF, 0x80000000,
                               5,  24, 65535, 65536, 4194304, 0xFFFFFFFF};

using Instruction = std::vector<uint32_t>;
/// The header comes first.
using Binary = std::vector<Instruction>;

Binary decode(const char *data, size_t size) {
  std::vector<uint32_t> words(std::max(size / sizeof(uint32_t), kHeaderWords));
  std::memcpy(words.data(), data, size / sizeof(uint32_t) * sizeof(uint32_t));
  Binary binary;
  for (size_t at = 0, count = 0; at < words.size(); at += count) {
    count = at == 0 ? kHeaderWords : std::clamp<size_t>(words[at] >> 16, 1, words.size() - at);
    binary.emplace_back(&words[at], &words[at] + count);
  }
  return binary;
}

size_t encode(Binary &binary, char *out, size_t maxSize) {
  size_t size = 0;
  for (Instruction &instruction : binary) {
    if (size != 0)
      instruction[0] = (instruction[0] & 0xFFFF) | static_cast<uint32_t>(instruction.size() << 16);
    size_t bytes = instruction.size() * sizeof(uint32_t);
    if (size + bytes > maxSize)
      break;
    std::memcpy(out + size, instruction.data(), bytes);
    size += bytes;
  }
  return size;
}

void mutate(Binary &binary, const Binary &donor, Dice &dice) {
  if (binary.size() < 2 || donor.size() < 2)
    return;
  auto place = binary.begin() + 1 + static_cast<ptrdiff_t>(dice.below(binary.size() - 1));
  Instruction &chosen = *place;
  Instruction other = donor[1 + dice.below(donor.size() - 1)];
  size_t slot = std::min(1 + dice.below(chosen.size() - 1), chosen.size() - 1);
  uint32_t &bound = binary[0][kBoundWord];
  switch (dice.below(12)) {
  case 0:
    chosen[slot] = dice.pick(kEdges);
    break;
  case 1:
    chosen[slot] = static_cast<uint32_t>(dice.below(bound));
    break;
  case 2:
    chosen[slot] += static_cast<uint32_t>(dice.below(7)) - 3;
    break;
  case 3:
    chosen[0] = dice.oneIn(2) ? other[0] : chosen[0] + static_cast<uint32_t>(dice.below(9)) - 4;
    break;
  case 4:
    chosen[0] = static_cast<uint32_t>(dice.below(404));
    break;
  case 5:
    binary.erase(place);
    break;
  case 6:
    // The result id is the first operand or the second.
    if (size_t result = 1 + dice.below(2); result < other.size() && !dice.oneIn(3))
      other[result] = bound++;
    binary.insert(place, other);
    break;
  case 7:
    std::swap(chosen, binary[1 + dice.below(binary.size() - 1)]);
    break;
  case 8:
    if (chosen.size() > 1 && dice.oneIn(2))
      chosen.pop_back();
    else
      chosen.push_back(dice.oneIn(2) ? dice.pick(kEdges) : chosen[slot]);
    break;
  default:
    // The same operand of a like instruction is most often of the right kind.
    for (size_t tries = 0; tries < 200; ++tries)
      if (const Instruction &like = dice.pick(donor);
          like[0] == chosen[0] && slot < like.size() && like[slot] != chosen[slot]) {
        chosen[slot] = like[slot];
        break;
      }
  }
}

} // namespace

extern "C" size_t LLVMFuzzerCustomMutator(char *data, size_t size, size_t maxSize, unsigned seed) {
  Dice dice(seed);
  if (dice.oneIn(10))
    return LLVMFuzzerMutate(data, size, maxSize);
  Binary binary = decode(data, size);
  mutate(binary, binary, dice);
  return encode(binary, data, maxSize);
}

extern "C" size_t LLVMFuzzerCustomCrossOver(const char *data, size_t size, const char *other,
                                            size_t otherSize, char *out, size_t maxSize,
                                            unsigned seed) {
  Dice dice(seed);
  Binary binary = decode(data, size);
  mutate(binary, decode(other, otherSize), dice);
  return encode(binary, out, maxSize);
}

} // namespace spirule::fuzz
