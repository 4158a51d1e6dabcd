// Look-ups in the tables that utils/grammar_to_td.py writes.
#include "spirv/grammar/Grammar.h"

#include <algorithm>

namespace spirule::grammar {
namespace {

struct KindRow {
  uint32_t nameOffset;
  Category category;
  uint16_t firstEnumerant, enumerantCount, firstSpelling, spellingCount, firstBase, baseCount;
};

/// One name of an enumerant. Those of a kind are sorted.
struct Spelling {
  uint32_t nameOffset;
  uint16_t enumerant;
};

#include "grammar/SPIRVTables.inc"

const KindRow &row(Kind kind) { return kKinds[static_cast<size_t>(kind)]; }

const Entry *find(Span<Entry> entries, uint32_t number) {
  const Entry *found = std::partition_point(entries.begin(), entries.end(),
                                            [&](const Entry &e) { return e.number < number; });
  return found != entries.end() && found->number == number ? found : nullptr;
}

/// Those of a kind that do not sort before `name`.
Span<Spelling> spellingsFrom(Kind kind, std::string_view name) {
  const Spelling *begin = kSpellings + row(kind).firstSpelling;
  const Spelling *end = begin + row(kind).spellingCount;
  const Spelling *found = std::partition_point(begin, end, [&](const Spelling &spelling) {
    return std::strncmp(kStrings + spelling.nameOffset, name.data(), name.size()) < 0;
  });
  return {found, static_cast<size_t>(end - found)};
}

bool spells(std::string_view snakeCase, const char *camelCase) {
  for (char c : snakeCase)
    if (c != '_' && (*camelCase == 0 || (*camelCase++ | ' ') != c))
      return false;
  return *camelCase == 0;
}

} // namespace

std::string_view Entry::name() const { return kStrings + nameOffset; }
std::string_view Entry::availability() const { return kStrings + availabilityOffset; }
Span<Operand> Entry::operands() const { return {kOperands + firstOperand, operandCount}; }
Span<uint32_t> Entry::capabilities() const {
  return {kCapabilities + firstCapability, capabilityCount};
}

Span<Entry> instructions(Set set) {
  if (set == Set::Core)
    return kCoreInstructions;
  return set == Set::GLSL ? Span<Entry>(kGLSLInstructions) : Span<Entry>(kOpenCLInstructions);
}

Span<Entry> enumerants(Kind kind) {
  return {kEnumerants + row(kind).firstEnumerant, row(kind).enumerantCount};
}

const Entry *findInstruction(uint32_t opcode) { return find(kCoreInstructions, opcode); }
const Entry *findInstruction(Set set, uint32_t number) { return find(instructions(set), number); }
const Entry *findEnumerant(Kind kind, uint32_t value) { return find(enumerants(kind), value); }

const Entry *findEnumerant(Kind kind, std::string_view name) {
  Span<Spelling> from = spellingsFrom(kind, name);
  return !from.empty() && kStrings + from[0].nameOffset == name ? &kEnumerants[from[0].enumerant]
                                                                : nullptr;
}

const Entry *findDecoration(std::string_view snakeCase) {
  char initial = snakeCase.empty() ? ' ' : static_cast<char>(snakeCase[0] & ~' ');
  for (const Spelling &spelling : spellingsFrom(Kind::Decoration, {&initial, 1})) {
    if (kStrings[spelling.nameOffset] != initial)
      break;
    if (const Entry &entry = kEnumerants[spelling.enumerant];
        spells(snakeCase, kStrings + entry.nameOffset))
      return &entry;
  }
  return nullptr;
}

std::string_view name(Kind kind) { return kStrings + row(kind).nameOffset; }

bool findKind(std::string_view name, Kind &kind) {
  for (const KindRow &candidate : kKinds) {
    const char *text = kStrings + candidate.nameOffset;
    if (!name.empty() && text[0] == name[0] && name == text) {
      kind = static_cast<Kind>(&candidate - kKinds);
      return true;
    }
  }
  return false;
}

Category category(Kind kind) { return row(kind).category; }
Span<Operand> bases(Kind kind) { return {kOperands + row(kind).firstBase, row(kind).baseCount}; }

} // namespace spirule::grammar
