// Reflection. It reads the binary rather than the IR, so it describes exactly what was written.
#include "compile/Reflect.h"

#include <algorithm>
#include <spirv/unified1/spirv.hpp>
#include <unordered_map>
#include <unordered_set>

namespace spirule {
namespace {

/// Bounds the walk through types, which in a damaged binary may form a cycle.
constexpr unsigned kMaxTypeDepth = 256;

/// Words past the end read as 0.
struct Instruction {
  Span<uint32_t> words;

  uint32_t operator[](size_t i) const { return i < words.size() ? words[i] : 0; }
  uint32_t opcode() const { return (*this)[0] & 0xFFFF; }
  Span<uint32_t> from(size_t i) const { return words.drop(std::min(i, words.size())); }
  std::string string(size_t first) const {
    std::string text;
    for (uint32_t word : from(first))
      for (unsigned shift = 0; shift < 32; shift += 8) {
        if ((word >> shift & 0xFF) == 0)
          return text;
        text += static_cast<char>(word >> shift);
      }
    return text;
  }
};

/// The operands that may name a variable or a function. No literal is among them.
Span<uint32_t> references(Instruction instruction) {
  auto some = [&](size_t first, size_t count) {
    Span<uint32_t> rest = instruction.from(first);
    return rest.take(std::min(count, rest.size()));
  };
  switch (uint32_t opcode = instruction.opcode()) {
  case spv::OpStore:
  case spv::OpCopyMemory:
  case spv::OpCopyMemorySized:
    return some(1, 2);
  case spv::OpAtomicStore:
  case spv::OpReturnValue:
    return some(1, 1);
  case spv::OpFunctionCall:
  case spv::OpSelect:
  case spv::OpPhi:
    return instruction.from(3);
  case spv::OpLoad:
  case spv::OpAccessChain:
  case spv::OpInBoundsAccessChain:
  case spv::OpPtrAccessChain:
  case spv::OpInBoundsPtrAccessChain:
  case spv::OpArrayLength:
  case spv::OpImageTexelPointer:
  case spv::OpCopyObject:
    return some(3, 1);
  default:
    return some(3, opcode >= spv::OpAtomicLoad && opcode <= spv::OpAtomicXor ? 1 : 0);
  }
}

class Reflector {
public:
  explicit Reflector(const RuleSet &rules) : rules_(rules) {}

  Reflection run(Span<uint32_t> words) {
    if (words.size() < 5)
      return {};
    result_.majorVersion = words[1] >> 16 & 0xFF;
    result_.minorVersion = words[1] >> 8 & 0xFF;
    for (Span<uint32_t> rest = words.drop(5); !rest.empty();) {
      size_t count = std::clamp<size_t>(rest[0] >> 16, 1, rest.size());
      record({rest.take(count)});
      rest = rest.drop(count);
    }
    for (Instruction entry : entries_)
      result_.entryPoints.push_back(describeEntry(entry));
    return std::move(result_);
  }

private:
  struct Member {
    uint32_t offset = 0, matrixStride = 0;
    bool rowMajor = false;
    std::string name;
  };
  struct Facts {
    Instruction definition;
    std::string name;
    std::optional<uint32_t> binding;
    uint32_t set = 0, stride = 0;
    bool bufferBlock = false;
    std::unordered_map<uint32_t, Member> members;
    Instruction localSize;
    /// Of a function: the variables and functions that it names.
    std::vector<uint32_t> uses;
  };

  std::string nameOf(std::string_view enumeration, uint32_t value) const {
    for (const AtomInfo &atom : rules_.atoms)
      if (atom.kind == AtomInfo::Enum && atom.enumeration->name == enumeration)
        for (const EnumerantInfo &enumerant : atom.enumeration->enumerants)
          if (enumerant.value == value)
            return enumerant.name;
    return std::to_string(value);
  }
  Instruction definition(uint32_t id) { return facts_[id].definition; }
  uint32_t constant(uint32_t id) { return definition(id)[3]; }

  void record(Instruction in) {
    switch (uint32_t opcode = in.opcode()) {
    case spv::OpCapability:
      return result_.capabilities.push_back(nameOf("Capability", in[1]));
    case spv::OpExtension:
      return result_.extensions.push_back(in.string(1));
    case spv::OpEntryPoint:
      return entries_.push_back(in);
    case spv::OpExecutionMode:
    case spv::OpExecutionModeId:
      if (in[2] == spv::ExecutionModeLocalSize || in[2] == spv::ExecutionModeLocalSizeId)
        facts_[in[1]].localSize = in;
      return;
    case spv::OpName:
      facts_[in[1]].name = in.string(2);
      return;
    case spv::OpMemberName:
      facts_[in[1]].members[in[2]].name = in.string(3);
      return;
    case spv::OpDecorate:
      return decorate(in);
    case spv::OpMemberDecorate:
      return decorateMember(facts_[in[1]].members[in[2]], in);
    case spv::OpFunction:
      function_ = &facts_[in[2]];
      return;
    default:
      if (function_)
        for (uint32_t id : references(in))
          function_->uses.push_back(id);
      else if (opcode >= spv::OpTypeVoid && opcode <= spv::OpTypePipe)
        facts_[in[1]].definition = in;
      else if (opcode == spv::OpVariable ||
               (opcode >= spv::OpConstantTrue && opcode <= spv::OpSpecConstantComposite))
        facts_[in[2]].definition = in;
    }
  }

  void decorate(Instruction in) {
    Facts &facts = facts_[in[1]];
    if (in[2] == spv::DecorationBinding)
      facts.binding = in[3];
    else if (in[2] == spv::DecorationDescriptorSet)
      facts.set = in[3];
    else if (in[2] == spv::DecorationArrayStride)
      facts.stride = in[3];
    else if (in[2] == spv::DecorationBufferBlock)
      facts.bufferBlock = true;
    else if (in[2] == spv::DecorationBuiltIn && in[3] == spv::BuiltInWorkgroupSize)
      workgroupSize_ = in[1];
  }

  static void decorateMember(Member &member, Instruction in) {
    if (in[3] == spv::DecorationOffset)
      member.offset = in[4];
    else if (in[3] == spv::DecorationMatrixStride)
      member.matrixStride = in[4];
    else if (in[3] == spv::DecorationRowMajor)
      member.rowMajor = true;
  }

  uint32_t sizeOf(uint32_t id, const Member &holder, unsigned depth = 0) {
    Facts &facts = facts_[id];
    Instruction type = facts.definition;
    switch (depth < kMaxTypeDepth ? type.opcode() : 0) {
    case spv::OpTypeInt:
    case spv::OpTypeFloat:
      return type[2] / 8;
    case spv::OpTypePointer:
      return 8;
    case spv::OpTypeVector:
      return type[3] * sizeOf(type[2], holder, depth + 1);
    case spv::OpTypeMatrix:
      return holder.matrixStride * (holder.rowMajor ? definition(type[2])[3] : type[3]);
    case spv::OpTypeArray:
      return constant(type[3]) * facts.stride;
    case spv::OpTypeStruct: {
      uint32_t last = 0;
      for (uint32_t i = 0; i < type.from(2).size(); ++i)
        if (facts.members[i].offset >= facts.members[last].offset)
          last = i;
      const Member &member = facts.members[last];
      return member.offset + sizeOf(type[2 + last], member, depth + 1);
    }
    default:
      return 0;
    }
  }

  const char *kindOf(uint32_t storage, uint32_t id) {
    Instruction type = definition(id);
    switch (type.opcode()) {
    case spv::OpTypeStruct:
      return storage == spv::StorageClassUniform && !facts_[id].bufferBlock ? "uniform_buffer"
                                                                            : "storage_buffer";
    case spv::OpTypeSampler:
      return "sampler";
    case spv::OpTypeSampledImage:
      return definition(type[2])[3] == spv::DimBuffer ? "uniform_texel_buffer"
                                                      : "combined_image_sampler";
    case spv::OpTypeImage:
      if (type[3] == spv::DimSubpassData)
        return "input_attachment";
      if (type[3] == spv::DimBuffer)
        return type[7] == 2 ? "storage_texel_buffer" : "uniform_texel_buffer";
      return type[7] == 2 ? "storage_image" : "sampled_image";
    default:
      return "other";
    }
  }

  void describeVariable(const Facts &variable, EntryPoint &entry) {
    uint32_t storage = variable.definition[3];
    uint32_t held = definition(variable.definition[1])[3];
    Instruction type = definition(held);
    if (storage == spv::StorageClassPushConstant) {
      for (uint32_t i = 0; i < type.from(2).size(); ++i) {
        const Member &member = facts_[held].members[i];
        entry.pushConstants.push_back({member.offset, sizeOf(type[2 + i], member), member.name});
      }
    } else if (variable.binding) {
      bool fixed = type.opcode() == spv::OpTypeArray;
      bool many = fixed || type.opcode() == spv::OpTypeRuntimeArray;
      uint32_t count = fixed ? constant(type[3]) : many ? 0 : 1;
      entry.bindings.push_back({variable.set, *variable.binding,
                                kindOf(storage, many ? type[2] : held), count, variable.name});
    }
  }

  EntryPoint describeEntry(Instruction in) {
    EntryPoint entry{in.string(3), nameOf("ExecutionModel", in[1])};
    // A constant that is decorated WorkgroupSize overrides the execution mode.
    Instruction mode = facts_[in[2]].localSize, builtIn = definition(workgroupSize_);
    bool overridden = workgroupSize_ != 0 && builtIn.opcode() != spv::OpVariable;
    for (size_t i = 0; i < 3; ++i)
      entry.workgroupSize[i] = overridden                                 ? constant(builtIn[3 + i])
                               : mode[2] == spv::ExecutionModeLocalSizeId ? constant(mode[3 + i])
                                                                          : mode[3 + i];

    std::vector<uint32_t> reached{in[2]};
    std::unordered_set<uint32_t> seen{in[2]};
    for (size_t i = 0; i < reached.size(); ++i) {
      const Facts &facts = facts_[reached[i]];
      if (facts.definition.opcode() == spv::OpVariable)
        describeVariable(facts, entry);
      for (uint32_t id : facts.uses)
        if (facts_.contains(id) && seen.insert(id).second)
          reached.push_back(id);
    }
    std::stable_sort(entry.bindings.begin(), entry.bindings.end(),
                     [](const Binding &a, const Binding &b) {
                       return std::pair(a.set, a.binding) < std::pair(b.set, b.binding);
                     });
    return entry;
  }

  const RuleSet &rules_;
  Reflection result_;
  std::unordered_map<uint32_t, Facts> facts_;
  std::vector<Instruction> entries_;
  Facts *function_ = nullptr;
  uint32_t workgroupSize_ = 0;
};

} // namespace

Reflection reflect(const RuleSet &rules, Span<uint32_t> words) {
  return Reflector(rules).run(words);
}

} // namespace spirule
