// Reflection. It reads the binary rather than the IR, so it describes exactly what was written.
#include "compile/Reflect.h"

#include "compile/Instruction.h"
#include "spirv/binary/Specialise.h"
#include "support/Reach.h"

#include "llvm/ADT/APFloat.h"

#include <algorithm>
#include <map>
#include <spirv/unified1/spirv.hpp>
#include <unordered_map>
#include <unordered_set>

namespace spirule {
namespace {

using namespace reflection;

/// Bounds the walk through types, which in a damaged binary may form a cycle.
constexpr unsigned kMaxTypeDepth = 256;
/// An FPEncoding that the oldest supported headers lack.
constexpr uint32_t kFloat8E5M2 = 4215;

class Reflector {
public:
  Reflection run(Rewriter &rewriter, Span<uint32_t> words) {
    result_.majorVersion = words[1] >> 16 & 0xFF;
    result_.minorVersion = words[1] >> 8 & 0xFF;
    forEachInstruction(words, [&](Instruction in) { return record(in), true; });
    if (!computed_.empty())
      foldDefaults(rewriter, words);
    for (uint32_t id : symbols_) {
      bool isVariable = definition(id).opcode() == spv::OpVariable;
      reach_.addNode(isVariable);
      for (uint32_t used : isVariable ? Span<uint32_t>() : facts_[id].uses)
        reach_.addUse(facts_[used].node);
    }
    for (Instruction entry : entries_)
      result_.entryPoints.push_back(describeEntry(entry));
    describeSpecConstants();
    return std::move(result_);
  }

private:
  struct Member {
    uint32_t offset = 0, matrixStride = 0;
    bool rowMajor = false, nonWritable = false, nonReadable = false;
    std::string name;
  };
  struct Extent {
    uint64_t size = 0, alignment = 1;
  };
  struct Facts {
    Instruction definition;
    std::string name;
    std::optional<uint32_t> binding, specId;
    uint32_t set = 0, stride = 0;
    bool block = false, bufferBlock = false, nonWritable = false, nonReadable = false;
    std::unordered_map<uint32_t, Member> members;
    Instruction localSize;
    uint32_t subgroupSize = 0;
    std::vector<Instruction> parameters;
    std::optional<Extent> extent;
    /// Of a function: the variables and functions that it names.
    std::vector<uint32_t> uses;
    /// Of a function or a variable: its place in `symbols_`.
    uint32_t node = 0;
    /// Each as its number and operands, for when this is a decoration group.
    std::vector<Instruction> decorations;
  };

  Instruction definition(uint32_t id) { return facts_[id].definition; }
  /// 0 if it is a computation whose result is undefined.
  uint32_t constant(uint32_t id) {
    return definition(id).opcode() == spv::OpSpecConstantOp ? 0 : definition(id)[3];
  }

  /// Defines each OpSpecConstantOp anew, as what it gives by default.
  void foldDefaults(Rewriter &rewriter, Span<uint32_t> words) {
    Reports ignored;
    binary::specialise(rewriter, words, {}, true, folded_, ignored);
    forEachInstruction(folded_.words, [&](Instruction in) {
      if (in.opcode() >= spv::OpConstantTrue && in.opcode() <= spv::OpConstantNull &&
          (in[2] >= words[3] || computed_.contains(in[2])))
        facts_[in[2]].definition = in;
      return in.opcode() != spv::OpFunction;
    });
  }

  void record(Instruction in) {
    switch (uint32_t opcode = in.opcode()) {
    case spv::OpCapability:
      return result_.capabilities.push_back(nameOf(grammar::Kind::Capability, in[1]));
    case spv::OpExtension:
      return result_.extensions.push_back(in.string(1));
    case spv::OpExtInstImport:
      facts_[in[1]].name = in.string(2);
      return;
    case spv::OpEntryPoint:
      return entries_.push_back(in);
    case spv::OpExecutionMode:
    case spv::OpExecutionModeId:
      if (in[2] == spv::ExecutionModeLocalSize || in[2] == spv::ExecutionModeLocalSizeId)
        facts_[in[1]].localSize = in;
      else if (in[2] == spv::ExecutionModeSubgroupSize)
        facts_[in[1]].subgroupSize = in[3];
      return;
    case spv::OpMemoryModel:
      pointerBytes_ = in[1] == spv::AddressingModelPhysical32 ? 4 : 8;
      return;
    case spv::OpFunctionParameter:
      if (function_)
        function_->parameters.push_back(in);
      return;
    case spv::OpName:
      facts_[in[1]].name = in.string(2);
      return;
    case spv::OpMemberName:
      facts_[in[1]].members[in[2]].name = in.string(3);
      return;
    case spv::OpDecorate:
      facts_[in[1]].decorations.push_back({in.from(2)});
      return decorate(in[1], {in.from(2)});
    case spv::OpMemberDecorate:
      return decorateMember(facts_[in[1]].members[in[2]], {in.from(3)});
    case spv::OpGroupDecorate:
      for (uint32_t target : in.from(2))
        for (Instruction decoration : facts_[in[1]].decorations)
          decorate(target, decoration);
      return;
    case spv::OpGroupMemberDecorate:
      for (size_t at = 2; at < in.words.size(); at += 2)
        for (Instruction decoration : facts_[in[1]].decorations)
          decorateMember(facts_[in[at]].members[in[at + 1]], decoration);
      return;
    case spv::OpFunction:
      function_ = &addSymbol(in[2]);
      return;
    default:
      if (function_)
        return recordUses(in);
      if ((opcode >= spv::OpTypeVoid && opcode <= spv::OpTypePipe) ||
          opcode == spv::OpTypeAccelerationStructureKHR)
        facts_[in[1]].definition = in;
      else if (opcode == spv::OpVariable ||
               (opcode >= spv::OpConstantTrue && opcode <= spv::OpSpecConstantOp))
        facts_[in[2]].definition = in;
      if (opcode == spv::OpVariable && in[2] < binary::kIdLimit) {
        isVariable_.resize(std::max<size_t>(isVariable_.size(), in[2] + 1));
        isVariable_[in[2]] = true;
        addSymbol(in[2]);
      } else if (opcode == spv::OpSpecConstantOp) {
        computed_.insert(in[2]);
      } else if (opcode >= spv::OpSpecConstantTrue && opcode <= spv::OpSpecConstant) {
        specConstants_.push_back(in[2]);
      }
    }
  }

  Facts &addSymbol(uint32_t id) {
    facts_[id].node = symbols_.size();
    symbols_.push_back(id);
    return facts_[id];
  }

  void recordUses(Instruction in) {
    if (in.opcode() == spv::OpFunctionCall)
      function_->uses.push_back(in[3]);
    auto isVariable = [&](uint32_t id) { return id < isVariable_.size() && isVariable_[id]; };
    if (std::none_of(in.words.begin() + 1, in.words.end(), isVariable) ||
        in.words.size() != in[0] >> 16 || in.opcode() == spv::OpSwitch)
      return;
    // Only the grammar tells an id from a literal. A word that it does not describe may be an id.
    std::string_view set = in.opcode() == spv::OpExtInst ? facts_[in[3]].name : std::string_view();
    if (binary::describesSource(set))
      return;
    const grammar::Entry *entry = grammar::findInstruction(in.opcode());
    if (!entry || binary::splitOperands({in.words.data()}, entry->operands(), {set}, operands_)) {
      operands_.clear();
      operands_.push({binary::Role::Unknown, 1, static_cast<uint16_t>(in.words.size() - 1)});
    }
    for (binary::Operand operand : operands_)
      if (operand.role == binary::Role::Id || operand.role == binary::Role::Unknown)
        for (uint32_t id : in.from(operand.at).take(operand.size))
          if (isVariable(id))
            function_->uses.push_back(id);
  }

  void decorate(uint32_t id, Instruction decoration) {
    Facts &facts = facts_[id];
    if (decoration[0] == spv::DecorationBinding)
      facts.binding = decoration[1];
    else if (decoration[0] == spv::DecorationDescriptorSet)
      facts.set = decoration[1];
    else if (decoration[0] == spv::DecorationArrayStride)
      facts.stride = decoration[1];
    else if (decoration[0] == spv::DecorationSpecId)
      facts.specId = decoration[1];
    else if (decoration[0] == spv::DecorationBuiltIn && decoration[1] == spv::BuiltInWorkgroupSize)
      workgroupSize_ = id;
    facts.block |= decoration[0] == spv::DecorationBlock;
    facts.bufferBlock |= decoration[0] == spv::DecorationBufferBlock;
    facts.nonWritable |= decoration[0] == spv::DecorationNonWritable;
    facts.nonReadable |= decoration[0] == spv::DecorationNonReadable;
  }

  static void decorateMember(Member &member, Instruction decoration) {
    if (decoration[0] == spv::DecorationOffset)
      member.offset = decoration[1];
    else if (decoration[0] == spv::DecorationMatrixStride)
      member.matrixStride = decoration[1];
    member.rowMajor |= decoration[0] == spv::DecorationRowMajor;
    member.nonWritable |= decoration[0] == spv::DecorationNonWritable;
    member.nonReadable |= decoration[0] == spv::DecorationNonReadable;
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

  /// Of a type in workgroup memory or a parameter, where three lanes are aligned as four.
  Extent extentOf(uint32_t id, unsigned depth = 0) {
    Facts &facts = facts_[id];
    if (facts.extent || depth >= kMaxTypeDepth)
      return facts.extent.value_or(Extent{});
    Instruction type = facts.definition;
    Extent &extent = facts.extent.emplace();
    auto padded = [](Extent part) { return llvm::alignTo(part.size, part.alignment); };
    if (uint32_t opcode = type.opcode(); opcode == spv::OpTypeStruct) {
      for (uint32_t i = 0; i < type.from(2).size(); ++i) {
        Extent member = extentOf(type[2 + i], depth + 1);
        extent = {std::max<uint64_t>(llvm::alignTo(extent.size, member.alignment),
                                     facts.members[i].offset) +
                      member.size,
                  std::max(extent.alignment, member.alignment)};
      }
    } else if (opcode == spv::OpTypeArray || opcode == spv::OpTypeMatrix) {
      Extent item = extentOf(type[2], depth + 1);
      uint64_t count = opcode == spv::OpTypeArray ? constant(type[3]) : type[3];
      extent = {llvm::SaturatingMultiply(count, std::max<uint64_t>(padded(item), facts.stride)),
                item.alignment};
    } else if (opcode == spv::OpTypeVector) {
      uint64_t lane = extentOf(type[2], depth + 1).size;
      extent = {lane * type[3], llvm::PowerOf2Ceil(lane * type[3])};
    } else {
      extent.size = opcode == spv::OpTypeBool      ? 4
                    : opcode == spv::OpTypePointer ? pointerBytes_
                                                   : sizeOf(id, {});
      extent.alignment = extent.size;
    }
    extent.alignment = std::max<uint64_t>(extent.alignment, 1);
    return extent;
  }

  std::string scalarOf(Instruction type) {
    if (type.opcode() == spv::OpTypeVector)
      type = definition(type[2]);
    std::string width = std::to_string(type[2]);
    if (type.opcode() == spv::OpTypeInt)
      return (type[3] != 0 ? "i" : "u") + width;
    if (type.opcode() == spv::OpTypeFloat)
      return (type.words.size() > 3 && type[2] == 16 ? "bf" : "f") + width;
    return type.opcode() == spv::OpTypePointer ? "address" : "";
  }

  std::string formatOf(Instruction type) {
    if (type.opcode() == spv::OpTypeSampledImage)
      type = definition(type[2]);
    return type.opcode() == spv::OpTypeImage ? nameOf(grammar::Kind::ImageFormat, type[8]) : "";
  }

  Parameter describeParameter(Instruction in) {
    Instruction type = definition(in[1]);
    Extent extent = extentOf(in[1]);
    const char *kind = type.opcode() != spv::OpTypePointer ? (extent.size != 0 ? "value" : "other")
                       : type[2] == spv::StorageClassCrossWorkgroup  ? "global"
                       : type[2] == spv::StorageClassWorkgroup       ? "local"
                       : type[2] == spv::StorageClassUniformConstant ? "constant"
                                                                     : "other";
    return {kind, static_cast<uint32_t>(llvm::alignTo(extent.size, extent.alignment)),
            facts_[in[2]].name};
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
    case spv::OpTypeAccelerationStructureKHR:
      return "acceleration_structure";
    default:
      return "other";
    }
  }

  const char *accessOf(const Facts &variable, uint32_t id, std::string_view kind) {
    // glslang marks each member of a block, and others the variable.
    Facts &block = facts_[id];
    size_t count =
        block.definition.opcode() == spv::OpTypeStruct ? block.definition.from(2).size() : 0;
    bool nonWritable = count != 0, nonReadable = count != 0;
    for (uint32_t i = 0; i < count; ++i) {
      nonWritable &= block.members[i].nonWritable;
      nonReadable &= block.members[i].nonReadable;
    }
    if (variable.nonWritable || nonWritable || !(kind.starts_with("storage_") || kind == "other"))
      return "read";
    return variable.nonReadable || nonReadable ? "write" : "read_write";
  }

  void describeVariable(const Facts &variable, EntryPoint &entry) {
    uint32_t storage = variable.definition[3];
    uint32_t held = definition(variable.definition[1])[3];
    Instruction type = definition(held);
    if (storage == spv::StorageClassPushConstant) {
      for (uint32_t i = 0; i < type.from(2).size(); ++i) {
        const Member &member = facts_[held].members[i];
        entry.pushConstants.push_back({member.offset, sizeOf(type[2 + i], member), member.name,
                                       scalarOf(definition(type[2 + i]))});
      }
    } else if (storage == spv::StorageClassWorkgroup) {
      Extent extent = extentOf(held);
      // Blocks in workgroup memory all start at its start.
      entry.workgroupMemory =
          facts_[held].block
              ? std::max(entry.workgroupMemory, extent.size)
              : llvm::SaturatingAdd(llvm::alignTo(entry.workgroupMemory, extent.alignment),
                                    extent.size);
    } else if (variable.binding) {
      uint32_t count = 1;
      for (unsigned depth = 0; depth < kMaxTypeDepth && (type.opcode() == spv::OpTypeArray ||
                                                         type.opcode() == spv::OpTypeRuntimeArray);
           ++depth) {
        count *= type.opcode() == spv::OpTypeArray ? constant(type[3]) : 0;
        type = definition(held = type[2]);
      }
      const char *kind = kindOf(storage, held);
      entry.bindings.push_back({variable.set, *variable.binding, kind, count,
                                variable.name.empty() ? facts_[held].name : variable.name,
                                accessOf(variable, held, kind), formatOf(type)});
    }
  }

  SpecConstant describeSpecConstant(const Facts &facts) {
    Instruction in = facts.definition, type = definition(in[1]);
    SpecConstant result{*facts.specId, facts.name, "bool", in.opcode() == spv::OpSpecConstantTrue};
    unsigned width = std::clamp(type[2], 1U, 64U);
    llvm::APInt bits = llvm::APInt(64, in[3] | uint64_t{in[4]} << 32).zextOrTrunc(width);
    if (type.opcode() == spv::OpTypeInt) {
      result.type = scalarOf(type);
      if (type[3] != 0)
        result.defaultValue = bits.getSExtValue();
      else
        result.defaultValue = bits.getZExtValue();
    } else if (type.opcode() == spv::OpTypeFloat) {
      using llvm::APFloat;
      bool encoded = type.words.size() > 3;
      result.type = scalarOf(type);
      const llvm::fltSemantics &semantics =
          width == 8    ? (type[3] == kFloat8E5M2 ? APFloat::Float8E5M2() : APFloat::Float8E4M3FN())
          : width == 16 ? (encoded ? APFloat::BFloat() : APFloat::IEEEhalf())
          : width == 32 ? APFloat::IEEEsingle()
                        : APFloat::IEEEdouble();
      result.defaultValue =
          APFloat(semantics, bits.zext(APFloat::getSizeInBits(semantics))).convertToDouble();
    }
    return result;
  }

  void describeSpecConstants() {
    // Several constants may share an id, as when glslang states the workgroup size twice.
    std::map<uint32_t, SpecConstant> byId;
    for (uint32_t id : specConstants_)
      if (const Facts &facts = facts_[id]; facts.specId)
        if (SpecConstant &known = byId[*facts.specId];
            known.type.empty() || (known.name.empty() && !facts.name.empty()))
          known = describeSpecConstant(facts);
    for (auto &[id, constant] : byId)
      result_.specConstants.push_back(std::move(constant));
  }

  EntryPoint describeEntry(Instruction in) {
    EntryPoint entry{in.string(3), nameOf(grammar::Kind::ExecutionModel, in[1])};
    // A constant that is decorated WorkgroupSize overrides the mode, in stages with workgroups.
    Instruction mode = facts_[in[2]].localSize, builtIn = definition(workgroupSize_);
    const std::string &model = entry.executionModel;
    bool overridden = workgroupSize_ != 0 && builtIn.opcode() != spv::OpVariable &&
                      (model == "GLCompute" || model == "Kernel" || model.starts_with("Mesh") ||
                       model.starts_with("Task"));
    for (size_t i = 0; i < 3; ++i) {
      uint32_t side = (overridden ? builtIn : mode)[3 + i];
      bool isId = overridden || mode[2] == spv::ExecutionModeLocalSizeId;
      entry.workgroupSize[i] = isId ? constant(side) : side;
      entry.workgroupSizeIds[i] = isId ? facts_[side].specId : std::nullopt;
    }

    entry.subgroupSize = facts_[in[2]].subgroupSize;
    for (Instruction parameter : facts_[in[2]].parameters)
      entry.parameters.push_back(describeParameter(parameter));

    for (uint32_t node : reach_.from({facts_[in[2]].node}))
      describeVariable(facts_[symbols_[node]], entry);
    std::stable_sort(entry.bindings.begin(), entry.bindings.end(),
                     [](const Binding &a, const Binding &b) {
                       return std::pair(a.set, a.binding) < std::pair(b.set, b.binding);
                     });
    return entry;
  }

  Reflection result_;
  std::unordered_map<uint32_t, Facts> facts_;
  std::vector<Instruction> entries_;
  /// The nodes of `reach_`. The first stands for any id that a damaged binary leaves undefined.
  std::vector<uint32_t> symbols_ = {0};
  Reach reach_;
  std::vector<bool> isVariable_;
  std::vector<uint32_t> specConstants_;
  std::unordered_set<uint32_t> computed_;
  binary::Derived folded_;
  Vec<binary::Operand> operands_;
  Facts *function_ = nullptr;
  uint32_t workgroupSize_ = 0, pointerBytes_ = 8;
};

} // namespace

bool hasWorkgroupMemory(Span<uint32_t> words) {
  bool found = false;
  forEachInstruction(words, [&](Instruction in) {
    found = in.opcode() == spv::OpVariable && in[3] == spv::StorageClassWorkgroup;
    return !found && in.opcode() != spv::OpFunction;
  });
  return found;
}

Reflection reflect(Rewriter &rewriter, Span<uint32_t> words, Span<EntryPoint> kernels) {
  if (words.size() < binary::kHeaderWords)
    return {};
  Reflection reflection = Reflector().run(rewriter, words);
  std::unordered_map<std::string_view, const EntryPoint *> byName;
  for (const EntryPoint &kernel : kernels)
    byName[kernel.name] = &kernel;
  for (EntryPoint &entry : reflection.entryPoints)
    if (const EntryPoint *kernel = byName[entry.name]) {
      entry.arguments = kernel->arguments;
      entry.subgroupSize = kernel->subgroupSize;
    }
  reflectVulkan(words, reflection);
  return reflection;
}

} // namespace spirule
