// Lines, columns and excerpts of diagnostics, and how they are shown.
#include "compile/Diagnostics.h"

#include "spirv/grammar/Grammar.h"
#include "text/Text.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/ConvertUTF.h"

#include <algorithm>

namespace spirule {
namespace {

/// Generated input can be one line of megabytes.
constexpr size_t kExcerptReach = 160;
constexpr uint32_t kMagic = 0x07230203, kHeaderWords = 5;

bool continuesCharacter(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }

} // namespace

Diagnostic locate(Report report, const text::Source &source) {
  Diagnostic shown{report.severity, std::move(report.message), std::move(report.notes)};
  if (report.location == kNoLocation)
    return shown;
  text::LineAndColumn place = source.locate(report.location);
  shown.line = place.line;
  shown.column = place.column;
  size_t at = std::min<size_t>(place.column - 1, place.text.size());
  size_t from = at - std::min(at, kExcerptReach);
  while (from < at && continuesCharacter(place.text[from]))
    ++from;
  shown.excerpt = place.text.substr(from, at - from + kExcerptReach);
  shown.excerptOffset = static_cast<uint32_t>(at - from);
  return shown;
}

Diagnostic locate(Report report, std::string_view binary) {
  Diagnostic shown{report.severity, std::move(report.message), std::move(report.notes)};
  shown.offset = report.location;
  if (report.location >= kHeaderWords && report.location < binary.size() / sizeof(uint32_t)) {
    uint32_t word = 0;
    std::memcpy(&word, &binary[report.location * sizeof word], sizeof word);
    if (std::memcmp(binary.data(), &kMagic, sizeof kMagic) != 0)
      word = __builtin_bswap32(word);
    const grammar::Entry *known = grammar::findInstruction(word & 0xFFFF);
    shown.instruction = known ? known->name() : "opcode " + std::to_string(word & 0xFFFF);
  }
  return shown;
}

std::string escapeControls(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    auto lead = static_cast<unsigned char>(text[0]);
    const auto *bytes = reinterpret_cast<const llvm::UTF8 *>(text.data());
    size_t length = llvm::getUTF8SequenceSize(bytes, bytes + text.size());
    bool control = (lead < 0x20 && lead != '\t') || lead == 0x7F ||
                   (length == 2 && lead == 0xC2 && static_cast<unsigned char>(text[1]) < 0xA0);
    if (length == 0 || control) {
      shown += "\\x" + llvm::toHex(lead);
      length = 1;
    } else {
      shown += text.substr(0, length);
    }
    text.remove_prefix(length);
  }
  return shown;
}

std::string suggestion(std::string_view name, Span<std::string_view> known) {
  std::string_view nearest;
  auto least = static_cast<unsigned>(std::min<size_t>(name.size() / 3 + 2, 12));
  for (std::string_view candidate : known) {
    if (unsigned distance = llvm::StringRef(name).edit_distance_insensitive(candidate, true, least);
        distance < least) {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest.empty() ? "" : "; did you mean '" + std::string(nearest) + "'?";
}

std::string Diagnostic::format(std::string_view fileName, bool colour) const {
  auto styled = [&](const char *style, const std::string &text) {
    return colour ? std::string("\x1B[") + style + "m" + text + "\x1B[0m" : text;
  };
  std::string place = escapeControls(fileName);
  if (line != 0)
    place += ":" + std::to_string(line) + ":" + std::to_string(column);
  else if (offset != kNoLocation)
    place +=
        ": word " + std::to_string(offset) + (instruction.empty() ? "" : " (" + instruction + ")");
  place = styled("1", place + ": ");

  std::string label = severity == Severity::Error     ? styled("1;31", "error: ")
                      : severity == Severity::Warning ? styled("1;35", "warning: ")
                                                      : styled("1;34", "remark: ");
  std::string shown = place + label + styled("1", escapeControls(message)) + "\n";
  if (!excerpt.empty()) {
    shown += escapeControls(excerpt) + "\n";
    for (char c : escapeControls(std::string_view(excerpt).substr(0, excerptOffset)))
      if (!continuesCharacter(c))
        shown += c == '\t' ? '\t' : ' ';
    shown += styled("1;32", "^") + "\n";
  }
  for (const std::string &note : notes)
    shown += place + styled("1;36", "note: ") + escapeControls(note) + "\n";
  return shown;
}

} // namespace spirule
