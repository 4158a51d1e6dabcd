// What a Vulkan device must have for a binary. Capabilities tell most of it, and uses the rest.
#include "compile/Instruction.h"
#include "compile/Reflect.h"
#include "compile/VulkanTables.h"

#include "llvm/ADT/StringExtras.h"

#include <set>
#define SPV_ENABLE_UTILITY_CODE
#include <spirv/unified1/spirv.hpp>
#include <unordered_map>

namespace spirule {
namespace {

using namespace reflection;

/// The oldest supported headers lack it.
constexpr uint32_t kOpFmaKHR = 4427;

class Survey {
public:
  VulkanNeeds run(Span<uint32_t> words, const Reflection &module) {
    constexpr unsigned kVulkanOfSpirv[] = {0, 1, 1, 1, 2, 2, 3};
    needs_.minorVersion = kVulkanOfSpirv[std::min(module.minorVersion, 6U)];
    forEachInstruction(words, [&](Instruction in) { return visit(in), true; });
    for (const std::string &name : module.extensions)
      addSpirvExtension(name);
    for (const EntryPoint &entry : module.entryPoints)
      if (entry.subgroupSize != 0)
        features_.insert("subgroupSizeControl");
    // From SPIR-V 1.6 on, a pipeline's subgroups are full without asking.
    if (features_.contains("cooperativeMatrix") && module.minorVersion < 6)
      features_.insert("computeFullSubgroups");
    for (const std::string &feature : features_)
      if (const vulkan::Extension *extension = vulkan::extensionOf(feature))
        add(extension->name);
    needs_.extensions.assign(extensions_.begin(), extensions_.end());
    needs_.features.assign(features_.begin(), features_.end());
    needs_.properties.assign(properties_.begin(), properties_.end());
    return std::move(needs_);
  }

private:
  void add(std::string_view name) {
    for (const vulkan::Extension &extension : vulkan::extensions())
      if (extension.name == name && extension.core > needs_.minorVersion) {
        extensions_.emplace(name);
        add(extension.with);
      }
  }

  void addSpirvExtension(const std::string &name) {
    for (const vulkan::Extension &extension : vulkan::extensions())
      if (llvm::is_contained(llvm::split(extension.spirv, ' '), name))
        return add(extension.name);
    if (name == "SPV_KHR_no_integer_wrap_decoration")
      needs_.minorVersion = std::max(needs_.minorVersion, 2U);
    else
      needs_.unknown.push_back(name);
  }

  void addCapability(uint32_t number) {
    for (const vulkan::Capability &capability : vulkan::capabilities()) {
      const grammar::Entry *known =
          grammar::findEnumerant(grammar::Kind::Capability, capability.name);
      if (!known || known->number != number)
        continue;
      if (capability.needs.starts_with("VK_"))
        properties_.emplace(capability.needs);
      else if (!capability.needs.empty() &&
               capability.needs.find_first_of("*#") == std::string::npos)
        features_.emplace(capability.needs);
      return;
    }
    needs_.unknown.push_back(nameOf(grammar::Kind::Capability, number));
  }

  Instruction typeOf(uint32_t value) { return definitions_[definitions_[value][1]]; }
  Instruction scalarOf(Instruction type) {
    return type.opcode() == spv::OpTypeVector ? definitions_[type[2]] : type;
  }

  void visitAtomic(Instruction in, const char *action) {
    Instruction pointer = typeOf(in[in.opcode() == spv::OpAtomicStore ? 1 : 3]);
    Instruction held = definitions_[pointer[3]];
    bool isFloat = held.opcode() == spv::OpTypeFloat;
    if (isFloat || held[2] == 64)
      features_.insert(std::string("shader") +
                       (pointer[2] == spv::StorageClassWorkgroup ? "Shared"
                        : pointer[2] == spv::StorageClassImage   ? "Image"
                                                                 : "Buffer") +
                       (isFloat ? "Float" : "Int") + std::to_string(held[2]) + action);
  }

  void visitSubgroupOp(Instruction in) {
    bool compares = in.opcode() == spv::OpGroupNonUniformAllEqual;
    Instruction scalar = scalarOf(compares ? typeOf(in[4]) : definitions_[in[1]]);
    if ((scalar.opcode() == spv::OpTypeInt && scalar[2] != 32) ||
        (scalar.opcode() == spv::OpTypeFloat && scalar[2] == 16))
      features_.insert("shaderSubgroupExtendedTypes");
    if (in.opcode() == spv::OpGroupNonUniformRotateKHR && in.words.size() > 6)
      features_.insert("shaderSubgroupRotateClustered");
    if (uint32_t lane = definitions_[in[5]].opcode();
        (in.opcode() == spv::OpGroupNonUniformBroadcast ||
         in.opcode() == spv::OpGroupNonUniformQuadBroadcast) &&
        (lane < spv::OpConstantTrue || lane > spv::OpSpecConstantOp))
      features_.insert("subgroupBroadcastDynamicId");
  }

  void visitMode(Instruction in) {
    if (in[2] == spv::ExecutionModeLocalSizeId)
      features_.insert("maintenance4");
    if (in[2] >= spv::ExecutionModeDenormPreserve && in[2] <= spv::ExecutionModeRoundingModeRTZ)
      properties_.insert("shader" + nameOf(grammar::Kind::ExecutionMode, in[2]) + "Float" +
                         std::to_string(in[3]));
  }

  void visit(Instruction in) {
    uint32_t opcode = in.opcode();
    bool hasResult = false, hasType = false;
    if (opcode == kOpFmaKHR)
      features_.insert("shaderFmaFloat" + std::to_string(scalarOf(definitions_[in[1]])[2]));
    else
      spv::HasResultAndType(static_cast<spv::Op>(opcode), &hasResult, &hasType);
    if (hasResult || opcode == kOpFmaKHR)
      definitions_[in[hasType || opcode == kOpFmaKHR ? 2 : 1]] = in;

    if (opcode == spv::OpCapability)
      addCapability(in[1]);
    else if (opcode == spv::OpExecutionMode || opcode == spv::OpExecutionModeId)
      visitMode(in);
    else if (opcode == spv::OpVariable && in[3] == spv::StorageClassWorkgroup && in[4] != 0)
      features_.insert("shaderZeroInitializeWorkgroupMemory");
    else if (opcode == spv::OpTerminateInvocation)
      features_.insert("shaderTerminateInvocation");
    else if (opcode >= spv::OpAtomicLoad && opcode <= spv::OpAtomicXor)
      visitAtomic(in, "Atomics");
    else if (opcode == spv::OpAtomicFAddEXT)
      visitAtomic(in, "AtomicAdd");
    else if (opcode == spv::OpAtomicFMinEXT || opcode == spv::OpAtomicFMaxEXT)
      visitAtomic(in, "AtomicMinMax");
    else if ((opcode >= spv::OpGroupNonUniformElect && opcode <= spv::OpGroupNonUniformQuadSwap) ||
             opcode == spv::OpGroupNonUniformRotateKHR)
      visitSubgroupOp(in);
  }

  VulkanNeeds needs_;
  std::set<std::string> extensions_, features_, properties_;
  std::unordered_map<uint32_t, Instruction> definitions_;
};

void addLimits(EntryPoint &entry) {
  auto atLeast = [&](const std::string &name, uint64_t amount) {
    if (amount != 0)
      entry.vulkanLimits[name] = std::max(entry.vulkanLimits[name], amount);
  };
  const auto &[x, y, z] = entry.workgroupSize;
  atLeast("maxComputeWorkGroupInvocations", uint64_t{x} * y * z);
  for (size_t axis = 0; axis < 3; ++axis)
    atLeast("maxComputeWorkGroupSize[" + std::to_string(axis) + "]", entry.workgroupSize[axis]);
  atLeast("maxComputeSharedMemorySize", entry.workgroupMemory);
  for (const PushConstant &member : entry.pushConstants)
    atLeast("maxPushConstantsSize", llvm::alignTo(uint64_t{member.offset} + member.size, 4));
  const Binding *previous = nullptr;
  for (const Binding &binding : entry.bindings) {
    atLeast("maxBoundDescriptorSets", uint64_t{binding.set} + 1);
    const Binding *alias = std::exchange(previous, &binding);
    if (alias && alias->set == binding.set && alias->binding == binding.binding)
      continue;
    auto count = [&](const char *kinds) {
      entry.vulkanLimits[std::string("maxPerStageDescriptor") + kinds] += binding.count;
    };
    const std::string &kind = binding.kind;
    if (kind.ends_with("sampler"))
      count("Samplers");
    if (kind == "storage_buffer" || kind == "uniform_buffer")
      count(kind == "storage_buffer" ? "StorageBuffers" : "UniformBuffers");
    else if (kind.starts_with("storage_"))
      count("StorageImages");
    else if (kind.find("image") != std::string::npos || kind == "uniform_texel_buffer")
      count("SampledImages");
  }
}

} // namespace

void reflectVulkan(Span<uint32_t> words, Reflection &reflection) {
  if (!llvm::is_contained(reflection.capabilities, "Kernel")) {
    reflection.vulkan = Survey().run(words, reflection);
    for (EntryPoint &entry : reflection.entryPoints)
      addLimits(entry);
  }
}

} // namespace spirule
