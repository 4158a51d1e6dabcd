// Any word that equals an id counts as a use of it. That needs no grammar, and keeps a few too
// many.
#include "spirv/optimise/Prune.h"

#include "generated/grammar/SPIRVGrammar.h"
#include "spirv/binary/Words.h"

#include <algorithm>

namespace spirule::optimise {
namespace {

/// The id that an instruction declares, if it may go; else 0.
uint32_t declaredBy(binary::Instruction in) {
  uint32_t code = in.opcode();
  if (code >= opcode::OpTypeVoid && code <= opcode::OpTypeFunction)
    return in[1];
  bool isConstant = code >= opcode::OpConstantTrue && code <= opcode::OpConstantNull;
  return isConstant || code == opcode::OpUndef ? in[2] : 0;
}

/// The id that an instruction only describes; else 0.
uint32_t describedBy(binary::Instruction in) {
  switch (in.opcode()) {
  case opcode::OpDecorate:
    // The workgroup's size is a constant that nothing need use.
    return in[2] == enumerant::Decoration_BuiltIn ? 0 : in[1];
  case opcode::OpName:
  case opcode::OpMemberName:
  case opcode::OpMemberDecorate:
  case opcode::OpDecorateString:
  case opcode::OpMemberDecorateString:
    return in[1];
  default:
    return 0;
  }
}

} // namespace

void pruneDeclarations(std::vector<uint32_t> &words) {
  // One more, for every word that is no id.
  uint32_t bound = words[3];
  std::vector<uint8_t> used(bound + 1);
  auto use = [&](Span<uint32_t> operands) {
    for (uint32_t word : operands)
      used[std::min(word, bound)] = 1;
  };
  auto subjectOf = [&](uint32_t at) {
    return std::min(std::max(declaredBy({&words[at]}), describedBy({&words[at]})), bound);
  };
  std::vector<uint32_t> starts;
  uint32_t end = binary::kHeaderWords;
  for (; end != words.size() && (words[end] & 0xFFFF) != opcode::OpFunction;
       end += words[end] >> 16) {
    starts.push_back(end);
    if (subjectOf(end) == 0)
      use(binary::Instruction{&words[end]}.from(1));
  }
  use(Span<uint32_t>(words).drop(end));
  used[0] = used[bound] = 1;
  // Each is judged when it is reached: what an earlier one seems to say of it is a literal.
  std::vector<uint8_t> gone(bound + 1);
  for (auto at = starts.rbegin(); at != starts.rend(); ++at)
    if (binary::Instruction in{&words[*at]}; declaredBy(in) != 0) {
      if (used[subjectOf(*at)] != 0)
        use(in.from(1));
      else
        gone[subjectOf(*at)] = 1;
    }

  auto out = words.begin() + binary::kHeaderWords;
  for (uint32_t at : starts)
    if (uint32_t size = words[at] >> 16; gone[subjectOf(at)] == 0)
      out = out == words.begin() + at ? out + size : std::copy_n(words.begin() + at, size, out);
  words.erase(out, words.begin() + end);
}

} // namespace spirule::optimise
