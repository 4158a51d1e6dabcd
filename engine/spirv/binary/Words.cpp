// Strings in words, and the walk over an instruction's layout.
#include "spirv/binary/Words.h"

#include <algorithm>

namespace spirule::binary {
namespace {

using grammar::Kind;

class Splitter {
public:
  Splitter(Instruction instruction, const LayoutContext &context, Vec<Operand> &operands)
      : instruction_(instruction), size_(instruction.size()), context_(context),
        operands_(operands) {}

  const char *run(Span<grammar::Operand> layout) {
    // Older grammars lack the encoding of a float type.
    if (follow(layout) && at_ != size_ &&
        !(instruction_.opcode() == opcode::OpTypeFloat && size_ == 4 && take(Role::Literal)))
      fault_ = "it has too many words";
    return fault_;
  }

private:
  bool fail(const char *fault) {
    fault_ = fault;
    return false;
  }

  bool take(Role role, uint32_t count = 1) {
    if (count == 0 || count > size_ - at_)
      return fail("an operand is missing");
    operands_.push({role, static_cast<uint16_t>(at_), static_cast<uint16_t>(count)});
    at_ += count;
    return true;
  }

  /// Ends the walk, with no fault.
  bool giveUp() {
    if (at_ != size_)
      take(Role::Unknown, size_ - at_);
    return false;
  }

  bool follow(Span<grammar::Operand> layout) {
    for (auto [kind, quantifier] : layout) {
      if (quantifier != grammar::Quantifier::One && at_ == size_)
        continue;
      do {
        if (!one(kind))
          return false;
      } while (quantifier == grammar::Quantifier::Many && at_ != size_);
    }
    return true;
  }

  bool one(Kind kind) {
    switch (kind) {
    case Kind::IdResultType:
      return take(Role::Type);
    case Kind::IdResult:
      return take(Role::Result);
    case Kind::IdRef:
      return take(Role::Id);
    case Kind::LiteralString:
      return string();
    case Kind::LiteralContextDependentNumber:
      return take(Role::Literal, size_ - at_);
    case Kind::PairLiteralIntegerIdRef:
      return take(Role::Literal, context_.selectorWords) && take(Role::Id);
    case Kind::LiteralExtInstInteger:
      return take(Role::Literal) && extended(instruction_[at_ - 1]);
    case Kind::LiteralSpecConstantOpInteger:
      return take(Role::Literal) && nested(instruction_[at_ - 1]);
    default:
      break;
    }
    switch (grammar::category(kind)) {
    case grammar::Category::Id:
      return take(Role::Id);
    case grammar::Category::Pair:
      return follow(grammar::bases(kind));
    case grammar::Category::Enum:
      return take(Role::Literal) && parameters(kind, instruction_[at_ - 1]);
    case grammar::Category::Mask:
      return take(Role::Literal) && mask(kind, instruction_[at_ - 1]);
    default:
      return take(Role::Literal);
    }
  }

  bool string() {
    for (uint32_t end = at_; end != size_; ++end)
      if (uint32_t word = instruction_[end];
          !(word & 0xFF) || !(word & 0xFF00) || !(word & 0xFF0000) || !(word & 0xFF000000))
        return take(Role::String, end + 1 - at_);
    return fail("a string has no end");
  }

  bool extended(uint32_t number) {
    bool isGLSL = context_.set == "GLSL.std.450";
    if (isGLSL || context_.set == "OpenCL.std") {
      const grammar::Entry *entry =
          grammar::findInstruction(isGLSL ? grammar::Set::GLSL : grammar::Set::OpenCL, number);
      return entry ? follow(entry->operands()) : giveUp();
    }
    bool onlyIds = context_.set.starts_with("NonSemantic.") || context_.set.starts_with("SPV_AMD_");
    return onlyIds || giveUp();
  }

  bool nested(uint32_t code) {
    const grammar::Entry *entry = grammar::findInstruction(code);
    if (!entry)
      return giveUp();
    Span<grammar::Operand> layout = entry->operands();
    if (layout.size() < 2 || layout[1].kind != Kind::IdResult || code == opcode::OpSpecConstantOp)
      return fail("it names an opcode that cannot give a constant");
    return follow(layout.drop(2));
  }

  bool parameters(Kind kind, uint32_t number) {
    if (const grammar::Entry *entry = grammar::findEnumerant(kind, number))
      return follow(entry->operands());
    Span<grammar::Entry> known = grammar::enumerants(kind);
    auto takesOperands = [](const grammar::Entry &entry) { return entry.operandCount != 0; };
    return std::none_of(known.begin(), known.end(), takesOperands) || giveUp();
  }

  bool mask(Kind kind, uint32_t bits) {
    for (; bits != 0; bits &= bits - 1)
      if (!parameters(kind, bits & -bits))
        return false;
    return true;
  }

  Instruction instruction_;
  uint32_t size_, at_ = 1;
  const LayoutContext &context_;
  Vec<Operand> &operands_;
  const char *fault_ = nullptr;
};

} // namespace

std::string nameOfOpcode(uint32_t code) {
  const grammar::Entry *entry = grammar::findInstruction(code);
  return entry ? std::string(entry->name()) : "opcode " + std::to_string(code);
}

Section sectionOf(uint32_t code, Section otherwise) {
  switch (code) {
  case opcode::OpCapability:
  case opcode::OpExtension:
    return Preamble;
  case opcode::OpExtInstImport:
    return Imports;
  case opcode::OpMemoryModel:
  case opcode::OpSamplerImageAddressingModeNV:
    return Model;
  case opcode::OpEntryPoint:
    return EntryPoints;
  case opcode::OpExecutionMode:
  case opcode::OpExecutionModeId:
    return Modes;
  case opcode::OpString:
  case opcode::OpSource:
  case opcode::OpSourceContinued:
  case opcode::OpSourceExtension:
    return Sources;
  case opcode::OpName:
  case opcode::OpMemberName:
    return Names;
  case opcode::OpModuleProcessed:
    return Processes;
  case opcode::OpDecorate:
  case opcode::OpDecorateId:
  case opcode::OpDecorateString:
  case opcode::OpMemberDecorate:
  case opcode::OpMemberDecorateString:
  case opcode::OpDecorationGroup:
  case opcode::OpGroupDecorate:
  case opcode::OpGroupMemberDecorate:
    return Annotations;
  default:
    return grammar::findInstruction(code) ? Globals : otherwise;
  }
}

std::string Instruction::text(uint32_t index) const {
  std::string result;
  for (; index < size(); ++index)
    for (unsigned shift = 0; shift != 32; shift += 8) {
      auto byte = static_cast<char>(words[index] >> shift);
      if (byte == 0)
        return result;
      result += byte;
    }
  return result;
}

void appendString(Vec<uint32_t> &words, std::string_view text) {
  text = text.substr(0, text.find('\0'));
  size_t count = text.size() / 4 + 1;
  uint32_t *first = words.extend(count);
  std::fill_n(first, count, 0);
  for (size_t i = 0; i < text.size(); ++i)
    first[i / 4] |= uint32_t{static_cast<uint8_t>(text[i])} << i % 4 * 8;
}

std::string_view cutToFit(std::string_view name) {
  size_t size = std::min<size_t>(name.size(), 4 * (kMaxWords - 3));
  while (size < name.size() && size != 0 && (name[size] & 0xC0) == 0x80)
    --size;
  return name.substr(0, size);
}

const char *splitOperands(Instruction instruction, Span<grammar::Operand> layout,
                          const LayoutContext &context, Vec<Operand> &operands) {
  operands.clear();
  return Splitter(instruction, context, operands).run(layout);
}

} // namespace spirule::binary
