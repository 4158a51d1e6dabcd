// A pass over finished words, so that the encoder's fast path knows nothing of lines.
#include "spirv/binary/Lines.h"

#include "spirv/binary/Words.h"

#include <array>
#include <map>
#include <set>
#include <utility>

namespace spirule::binary {
namespace {

/// The id that an instruction defines, if it is a value or a variable; else 0.
uint32_t valueDefinedBy(Instruction instruction) {
  const grammar::Entry *entry = grammar::findInstruction(instruction.opcode());
  bool hasType =
      entry && entry->operandCount >= 2 && entry->operands()[0].kind == grammar::Kind::IdResultType;
  return hasType && instruction.opcode() != opcode::OpFunction ? instruction[2] : 0;
}

class LineWriter {
public:
  LineWriter(const Derived &plain, text::Origins &origins)
      : plain_(plain), origins_(origins), bound_(plain.words[3]) {}

  Derived run() {
    survey();
    Derived result;
    std::vector<uint32_t> &out = result.words;
    out.assign(plain_.words.begin(), plain_.words.begin() + kHeaderWords);
    out[3] = bound_;
    result.places.push_back({0, plain_.sourceOf(0)});
    Section section = Preamble;
    auto line = lines_.begin();
    forEach([&](uint32_t at, Instruction instruction) {
      Section next = std::max(section, sectionOf(instruction.opcode(), section));
      if (section < Sources && next >= Sources)
        for (const auto &[file, id] : files_)
          emitWithString(out, opcode::OpString, id, file);
      if (section <= Names && next > Names)
        for (const auto &[id, name] : names_)
          emitWithString(out, opcode::OpName, id, name);
      section = next;
      if (instruction.opcode() == opcode::OpName && names_.contains(instruction[1]))
        return;
      result.places.push_back({static_cast<uint32_t>(out.size()), plain_.sourceOf(at)});
      if (line != lines_.end() && line->first == at) {
        if (auto [file, number, column] = line++->second; file != 0)
          out.insert(out.end(), {headWord(opcode::OpLine, 4), file, number, column});
        else
          out.push_back(headWord(opcode::OpNoLine, 1));
      }
      out.insert(out.end(), instruction.words, instruction.words + instruction.size());
    });
    return result;
  }

private:
  /// A file's id, or 0 for no line; a line; a column.
  using Line = std::array<uint32_t, 3>;

  template <class Visit> void forEach(Visit visit) const {
    for (uint32_t at = kHeaderWords; at != plain_.words.size(); at += plain_.words[at] >> 16)
      visit(at, Instruction{&plain_.words[at]});
  }

  static void emitWithString(std::vector<uint32_t> &out, uint32_t code, uint32_t id,
                             std::string_view text) {
    Vec<uint32_t> words;
    appendString(words, cutToFit(text));
    out.insert(out.end(), {headWord(code, words.size() + 2), id});
    out.insert(out.end(), words.begin(), words.end());
  }

  void survey() {
    std::set<Location> functions;
    forEach([&](uint32_t at, Instruction instruction) {
      if (instruction.opcode() == opcode::OpFunction)
        functions.insert(plain_.sourceOf(at));
    });
    Line inForce = {};
    Location source = kNoLocation;
    text::Origin origin;
    uint32_t named = 0;
    bool inFunctions = false;
    forEach([&](uint32_t at, Instruction instruction) {
      uint32_t code = instruction.opcode();
      inFunctions |= code == opcode::OpFunction;
      if (code == opcode::OpLabel || code == opcode::OpFunctionEnd) {
        inForce = {};
        return;
      }
      if (!inFunctions && code != opcode::OpVariable)
        return;
      if (Location now = plain_.sourceOf(at); now != source) {
        origin = now == kNoLocation ? text::Origin{} : origins_.find(now);
        source = now;
        named = 0;
      }
      // Of the instructions that an op became, the last gives its result.
      if (uint32_t id =
              origin.name.empty() || functions.contains(source) ? 0 : valueDefinedBy(instruction)) {
        names_.erase(std::exchange(named, id));
        names_[id] = origin.name;
      }
      Line line = {};
      if (inFunctions && !origin.file.empty()) {
        auto [file, isNew] = files_.try_emplace(origin.file, bound_);
        bound_ += isNew ? 1 : 0;
        line = {file->second, origin.line, origin.column};
      }
      if (std::exchange(inForce, line) != line)
        lines_.emplace_back(at, line);
    });
  }

  const Derived &plain_;
  text::Origins &origins_;
  uint32_t bound_;
  std::map<std::string, uint32_t> files_;
  std::map<uint32_t, std::string> names_;
  /// By the word offset of the instruction that each stands before.
  std::vector<std::pair<uint32_t, Line>> lines_;
};

} // namespace

void addLines(Derived &binary, text::Origins &origins) {
  binary = LineWriter(binary, origins).run();
}

} // namespace spirule::binary
