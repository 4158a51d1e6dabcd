// Reads a binary: its header, the bounds of its instructions, its ids, and the order of the rest.
#include "spirv/binary/Decoder.h"
#include "spirv/binary/Dialect.h"
#include "spirv/binary/Reader.h"

#include <algorithm>
#include <utility>

namespace spirule::binary {
namespace {

/// Which word of an instruction is its result, or 0.
uint32_t resultPosition(const grammar::Entry &entry) {
  Span<grammar::Operand> layout = entry.operands();
  for (uint32_t i = 0; i < std::min<size_t>(layout.size(), 2); ++i)
    if (layout[i].kind == grammar::Kind::IdResult)
      return i + 1;
  return 0;
}

} // namespace

bool isBinary(std::string_view bytes) {
  return bytes.starts_with("\x03\x02\x23\x07") || bytes.starts_with("\x07\x23\x02\x03");
}

Vec<uint32_t> wordsOf(std::string_view bytes) {
  Words words;
  std::memcpy(words.extend(bytes.size() / 4), bytes.data(), bytes.size() / 4 * 4);
  if (words[0] != kMagic)
    for (uint32_t &word : words)
      word = __builtin_bswap32(word);
  return words;
}

std::string describeLocation(const Origin &origin, Location location) {
  std::string text = "word " + std::to_string(location);
  if (location < kHeaderWords)
    return text + " (the header)";
  if (location >= origin.words.size())
    return text + " (the end)";
  return text + " (" + nameOfOpcode(origin.at(location).opcode()) + ")";
}

Op read(std::string_view bytes, Module &module, Origin &origin, Reports &reports,
        const ReadOptions &options) {
  try {
    return Decoder(module, origin, options).read(bytes);
  } catch (Fault &fault) {
    reports.push_back({Severity::Error, fault.location, std::move(fault.message)});
  } catch (TooManyOperands &fault) {
    reports.push_back({Severity::Error, fault.location, "an op has more than 65,535 operands"});
  }
  return {};
}

void Decoder::load(std::string_view bytes) {
  origin_ = {};
  if (bytes.size() > 1U << 31)
    fail("the input is larger than the limit of 2 GiB");
  if (!isBinary(bytes))
    fail("this is not a SPIR-V binary: the magic number is wrong");
  const Words &words = origin_.words = wordsOf(bytes);
  at_ = words.size();
  if (words.size() < kHeaderWords)
    fail("the binary ends within its header");
  if (bytes.size() % 4 != 0)
    fail("the binary ends within a word");
  at_ = 1;
  if ((words[1] & 0xFFFF00FF) != 0x00010000 || words[1] > 0x00010600)
    fail("the version is " + std::to_string(words[1] >> 16) + "." +
         std::to_string(words[1] >> 8 & 0xFF) + ", and only SPIR-V 1.0 to 1.6 can be read");
  at_ = 3;
  if (words[3] > kIdLimit)
    fail("the id bound is " + std::to_string(words[3]) + ", but ids stay below 4,194,304");
}

const grammar::Entry *Decoder::entryOf(uint32_t code) {
  if (code >= std::size(commonEntries_))
    return grammar::findInstruction(code);
  const grammar::Entry *&known = commonEntries_[code];
  return known ? known : known = grammar::findInstruction(code);
}

void Decoder::define(uint32_t id) {
  if (id == 0 || id >= origin_.words[3])
    fail("the id " + std::to_string(id) + " is not between 0 and the bound, " +
         std::to_string(origin_.words[3]));
  if (id >= ids_.size()) {
    uint32_t more = std::min(std::max(id + 1, ids_.size() * 2), origin_.words[3]) - ids_.size();
    std::fill_n(ids_.extend(more), more, IdInfo{});
    std::fill_n(origin_.ids.extend(more), more, Origin::Id{});
  }
  if (isDefined(id))
    fail("the id " + std::to_string(id) + " is defined twice");
  origin_.ids[id].definition = at_;
}

uint32_t Decoder::resultOf(uint32_t at) const {
  Instruction instruction = origin_.at(at);
  for (uint32_t i = 1; i < std::min(instruction.size(), 3U); ++i)
    if (isDefined(instruction[i]) && origin_.ids[instruction[i]].definition == at)
      return instruction[i];
  return 0;
}

void Decoder::scan() {
  uint32_t size = origin_.words.size(), function = 0, line = 0;
  bool afterLine = false;
  Section section = Preamble;
  origin_.functionsStart = size;
  for (at_ = kHeaderWords; at_ != size; at_ += here().size()) {
    Instruction instruction = here();
    uint32_t code = instruction.opcode();
    if (instruction.size() == 0)
      fail("the instruction's word count is 0");
    if (instruction.size() > size - at_)
      fail("the instruction runs past the end of the binary");
    const grammar::Entry *entry = entryOf(code);
    if (!entry) {
      unknown_.push(at_);
    } else if (uint32_t position = resultPosition(*entry)) {
      if (position >= instruction.size())
        fail("an operand is missing");
      define(instruction[position]);
      if (position == 1 && entry->name().starts_with("OpType"))
        ids_[instruction[1]].meaning = Meaning::Type;
    }

    if (code == opcode::OpFunction) {
      if (function != 0)
        fail("the function before this one has no OpFunctionEnd");
      if (functions_.empty()) {
        origin_.functionsStart = at_;
        line = afterLine ? line : 0;
        while (!origin_.globals.empty() && isLine(origin_.at(origin_.globals.back()).opcode()))
          origin_.globals.pop();
      }
      functions_.push(function = at_);
    }
    bool continuesLines = std::exchange(afterLine, isLine(code));
    if (isLine(code)) {
      line = continuesLines ? line : at_;
    } else if (function != 0 && line != 0) {
      if (origin_.lines.empty())
        origin_.lines.assignZeros(size);
      origin_.lines[at_] = line;
    }
    if (function != 0) {
      // A line lasts to the end of its block, which the next instruction shows.
      uint32_t next = at_ + instruction.size();
      if (!isLine(code) && code != opcode::OpFunction && code != opcode::OpFunctionParameter &&
          next != size && origin_.at(next).opcode() == opcode::OpLabel)
        line = 0;
      if (code == opcode::OpFunctionEnd)
        function = line = 0;
    } else if (functions_.empty()) {
      Section own = sectionOf(code, section);
      if (own < section)
        fail("the instruction is out of place in the module's layout");
      section = own;
      origin_.globals.push(at_);
    } else if (!isLine(code)) {
      if (entry && !isExtInst(code))
        fail("the instruction cannot stand between functions");
      origin_.globals.push(at_);
    }
  }
  if (function != 0) {
    at_ = function;
    fail("the function has no OpFunctionEnd");
  }
}

/// An instruction that the grammar lacks is taken to define the id where its result would be, if
/// nothing else does. A wrong guess is harmless, since its words are written as they were.
void Decoder::guessResults() {
  uint32_t globalsStart = 0;
  for (uint32_t at : origin_.globals)
    if (sectionOf(origin_.at(at).opcode(), Globals) != Globals)
      globalsStart = at;
  auto isFree = [&](uint32_t id) { return id != 0 && id < origin_.words[3] && !isDefined(id); };
  for (uint32_t at : unknown_) {
    at_ = at;
    Instruction instruction = here();
    if (instruction.size() > 2 && isDefined(instruction[1]) &&
        ids_[instruction[1]].meaning == Meaning::Type && isFree(instruction[2])) {
      define(instruction[2]);
    } else if (at > globalsStart && at < origin_.functionsStart && instruction.size() > 1 &&
               isFree(instruction[1])) {
      define(instruction[1]);
      ids_[instruction[1]].meaning = Meaning::Type;
    }
  }
  for (uint32_t at : unknown_)
    for (uint32_t word : origin_.at(at).from(1))
      if (isDefined(word))
        ids_[word].mentioned = true;
}

void Decoder::split(uint32_t at) {
  at_ = at;
  Instruction instruction = here();
  uint32_t code = instruction.opcode();
  const grammar::Entry *entry = entryOf(code);
  if (!entry) {
    operands_.clear();
    uint16_t next = 1;
    if (uint32_t result = resultOf(at)) {
      if (instruction[1] != result)
        operands_.push({Role::Type, next++, 1});
      operands_.push({Role::Result, next++, 1});
    }
    operands_.push({Role::Unknown, next, static_cast<uint16_t>(instruction.size() - next)});
    return;
  }

  LayoutContext context;
  if (isExtInst(code) && instruction.size() > 3) {
    auto set = setNames_.find(instruction[3]);
    if (set == setNames_.end())
      fail("the id " + std::to_string(instruction[3]) + " is not an instruction set");
    context.set = set->second;
  } else if (code == opcode::OpSwitch && instruction.size() > 1 && isDefined(instruction[1])) {
    context.selectorWords = widthOf(terms_, origin_.ids[instruction[1]].type) > 32 ? 2 : 1;
  }
  if (const char *fault = splitOperands(instruction, entry->operands(), context, operands_))
    fail(fault);
  for (Operand operand : operands_) {
    if (!operand.isUse())
      continue;
    uint32_t &id = origin_.words[at + operand.at];
    if (!isDefined(id)) {
      // An instruction that the grammar lacks may define what is named or decorated.
      if (!unknown_.empty() && operand.at == 1 && id < origin_.words[3] &&
          (code == opcode::OpName || code == opcode::OpDecorate))
        continue;
      fail("the id " + std::to_string(id) + " is not defined");
    }
    if (operand.role == Role::Type && ids_[id].meaning != Meaning::Type)
      fail("the id " + std::to_string(id) + " is not a type");
    if (ids_[id].repeats != 0)
      id = ids_[id].repeats;
  }
}

void Decoder::addDecoration(uint32_t target, uint32_t at, Int member) {
  // Groups multiply decorations.
  if (decorations_.size() > 4 * uint64_t{origin_.words.size()} + (1U << 20))
    fail("decoration groups give too many decorations");
  decorations_.push({at, ids_[target].decorations, member});
  ids_[target].decorations = decorations_.size();
}

void Decoder::annotate() {
  Instruction instruction = here();
  uint32_t target = instruction.size() > 1 ? instruction[1] : 0;
  if (!isDefined(target))
    return;
  switch (instruction.opcode()) {
  case opcode::OpExtInstImport:
    setNames_[target] = instruction.text(2);
    origin_.sets.try_emplace(terms_.string(setNames_[target]).id, target);
    break;
  case opcode::OpName:
    ids_[target].nameAt = at_;
    break;
  case opcode::OpDecorate:
  case opcode::OpDecorateId:
  case opcode::OpDecorateString:
    return addDecoration(target, at_, -1);
  case opcode::OpMemberDecorate:
  case opcode::OpMemberDecorateString:
    return addDecoration(target, at_, instruction[2]);
  case opcode::OpGroupDecorate:
  case opcode::OpGroupMemberDecorate: {
    bool ofMembers = instruction.opcode() == opcode::OpGroupMemberDecorate;
    if (definitionOf(target).opcode() != opcode::OpDecorationGroup)
      fail("the id " + std::to_string(target) + " is not a decoration group");
    Vec<Decoration> grouped = decorationsOf(target);
    for (uint32_t i = 2; i < instruction.size(); i += ofMembers ? 2 : 1)
      for (Decoration decoration : grouped)
        addDecoration(instruction[i], decoration.at, ofMembers ? Int{instruction[i + 1]} : -1);
    break;
  }
  case opcode::OpTypeForwardPointer:
    ids_[target].forwardDeclared = true;
    break;
  default:
    break;
  }
}

/// A type in the IR is its structure, so equal arrays, pointers and signatures become one.
void Decoder::mergeRepeatedType() {
  Instruction instruction = here();
  uint32_t code = instruction.opcode();
  if (code != opcode::OpTypeArray && code != opcode::OpTypeRuntimeArray &&
      code != opcode::OpTypePointer && code != opcode::OpTypeFunction)
    return;
  IdInfo &info = ids_[instruction[1]];
  Words shape;
  shape.append(instruction.from(0));
  shape[1] = 0;
  if (auto length = code == opcode::OpTypeArray ? numberOf(instruction[3]) : std::nullopt) {
    shape[1] = 1;
    shape[3] = static_cast<uint32_t>(*length);
    shape.push(static_cast<uint32_t>(*length >> 32));
  }
  for (Decoration decoration : decorationsOf(instruction[1])) {
    if (origin_.at(decoration.at).opcode() != opcode::OpDecorate)
      return;
    shape.append(origin_.at(decoration.at).from(2));
  }
  std::string key(reinterpret_cast<const char *>(shape.data()), size_t{shape.size()} * 4);
  auto [first, isNew] = typeShapes_.try_emplace(std::move(key), instruction[1]);
  if (!isNew && !info.mentioned && !info.forwardDeclared)
    info.repeats = first->second;
}

Term Decoder::moduleAttrs() {
  Vec<Term> capabilities, extensions;
  std::unordered_set<uint32_t> seen;
  uint32_t model = 0;
  for (uint32_t at : origin_.globals) {
    Instruction instruction = origin_.at(at);
    if (instruction.opcode() == opcode::OpCapability) {
      const grammar::Entry *entry =
          grammar::findEnumerant(grammar::Kind::Capability, instruction[1]);
      Str name =
          terms_.string(entry ? std::string(entry->name())
                              : std::string(kNumberedCapability) + std::to_string(instruction[1]));
      if (seen.insert(name.id).second)
        capabilities.push(name);
    } else if (instruction.opcode() == opcode::OpExtension) {
      if (Str name = terms_.string(instruction.text(1)); seen.insert(name.id).second)
        extensions.push(name);
    } else if (instruction.opcode() == opcode::OpMemoryModel) {
      at_ = at;
      if (model != 0)
        fail("a module has one memory model");
      model = at;
    }
  }
  at_ = kHeaderWords;
  if (model == 0)
    fail("the module has no OpMemoryModel");
  Instruction models = origin_.at(model);
  return terms_.dict(
      {{key::addressing_model, terms_.get(EnumAttr{enumeration::AddressingModel, models[1]})},
       {key::memory_model, terms_.get(EnumAttr{enumeration::MemoryModel, models[2]})},
       {key::vce_triple,
        terms_.get(VceAttr{origin_.words[1] >> 8 & 0xFF, terms_.listOf(capabilities),
                           terms_.listOf(extensions)})}});
}

Op Decoder::read(std::string_view bytes) {
  load(bytes);
  scan();
  guessResults();
  uint32_t kept = 0;
  for (uint32_t at : origin_.globals) {
    split(at);
    annotate();
    mergeRepeatedType();
    if (uint32_t result = resultOf(at); result == 0 || ids_[result].repeats == 0)
      origin_.globals[kept++] = at;
  }
  origin_.globals.truncate(kept);
  Term attrs = moduleAttrs();

  for (uint32_t at : functions_) {
    ids_[resultOf(at)].meaning = Meaning::Function;
    origin_.ids[resultOf(at)].kind = op::spirv_func;
  }
  for (uint32_t at : origin_.globals)
    if (at_ = at; here().opcode() == opcode::OpEntryPoint)
      nameEntryPoint();
  // Entry points and modes come first in the binary, and name what follows.
  for (bool early : {false, true})
    for (uint32_t at : origin_.globals)
      if (Section section = sectionOf(origin_.at(at).opcode(), Globals);
          early ? section == EntryPoints || section == Modes : section == Globals) {
        split(at);
        readGlobal();
      }
  Vec<Op> units;
  for (uint32_t at : functions_) {
    at_ = at;
    units.push(readFunction());
  }
  while (!undeclared_.empty())
    declare(undeclared_.pop());
  std::stable_sort(moduleOps_.begin(), moduleOps_.end(),
                   [](const ModuleOp &a, const ModuleOp &b) { return a.location < b.location; });

  Body &top = module_.top;
  Region region = top.addRegion(0);
  Block block = top.addBlock(0);
  top.insertBlock(region, {}, block);
  Position cursor = block;
  auto add = [&](Op op) {
    top.insertAfter(cursor, op);
    cursor = op;
  };
  // As in MLIR's text, what names functions follows them.
  for (bool late : {false, true}) {
    for (const ModuleOp &op : moduleOps_) {
      Section section = sectionOf(origin_.at(op.location).opcode(), Globals);
      if (late ==
          (section == EntryPoints || section == Modes || op.location > origin_.functionsStart))
        add(top.add(op.kind, {}, op.attrs, op.location));
    }
    if (!late)
      for (Op unit : units)
        add(unit);
  }
  Op last = top.lastOp(top.top());
  Op result = top.addOp(terms_, op::spirv_module, {}, attrs, 0, {}, {region});
  top.insertAfter(last ? Position(last) : top.top(), result);
  return result;
}

} // namespace spirule::binary
