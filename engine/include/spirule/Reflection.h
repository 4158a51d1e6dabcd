// What a caller needs to know to launch a compiled module.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

namespace spirule {

struct Binding {
  uint32_t set = 0, binding = 0;
  /// "storage_buffer", "uniform_buffer", "sampler", "sampled_image", "storage_image",
  /// "combined_image_sampler", "uniform_texel_buffer", "storage_texel_buffer", "input_attachment",
  /// "acceleration_structure" or "other".
  std::string kind = {};
  /// Of descriptors. 0 for an array whose length is not fixed.
  uint32_t count = 1;
  /// The variable's, or else its block's.
  std::string name = {};
  /// "read", "write" or "read_write": what its declaration allows.
  std::string access = {};
  /// Of an image: SPIR-V's name for it, such as "R32f" or "Unknown".
  std::string format = {};
};

/// One member of the push-constant block, in bytes.
struct PushConstant {
  uint32_t offset = 0, size = 0;
  std::string name = {};
  /// "address", or the type of a number or of a vector's lanes, as in SpecConstant. Else empty.
  std::string scalar = {};
};

/// A parameter of an OpenCL kernel.
struct Parameter {
  /// "global", "local" or "constant" for a pointer to such memory, "value" or "other".
  std::string kind = {};
  /// In bytes.
  uint32_t size = 0;
  std::string name = {};
};

/// Where the host puts an argument's data or one of its numbers, or why it need not.
struct Place {
  enum class In : uint8_t {
    Type,          ///< The type states `value`.
    Binding,       ///< At `set` and `binding`. With a `size`, at `offset` in that buffer.
    PushConstants, ///< `size` bytes at `offset`. For a memref's data: its device address.
    Parameter,     ///< OpenCL's parameter `index`.
    Workgroup,     ///< The kernel makes this memory itself.
    Length,        ///< The size follows from the length of the bound range.
    Sizes          ///< The stride is the product of the sizes after it.
  } in = In::Type;
  uint32_t set = 0, binding = 0, offset = 0, size = 0, index = 0;
  int64_t value = 0;
};

/// An argument of a kernel's source.
struct Argument {
  /// As MLIR spells them, such as "memref<?x8xvector<4xf32>>", "vector<4xf32>" and "f32".
  std::string type = {}, element = {}, scalar = {};
  bool isMemRef = false;
  /// What a scalar takes in memory.
  uint32_t scalarBits = 0;
  /// Nothing stands for a `?`.
  std::vector<std::optional<int64_t>> shape = {};
  /// A vector's shape, or {2} for a complex number.
  std::vector<int64_t> elementShape = {};
  Place data = {};
  /// Of a memref, in elements. An image may have no strides.
  Place offset = {};
  std::vector<Place> sizes = {}, strides = {};
  /// Of an image: which dimension of the memref each of its own is, its width last.
  std::vector<uint32_t> imageAxes = {};
};

struct EntryPoint {
  std::string name = {};
  /// Such as "GLCompute" or "Kernel".
  std::string executionModel = {};
  /// Zeros if the module does not state it. Specialisation constants give their defaults.
  std::array<uint32_t, 3> workgroupSize = {};
  /// Those that its code uses, by set and binding.
  std::vector<Binding> bindings = {};
  std::vector<PushConstant> pushConstants = {};
  /// For each side of the workgroup, the id of the specialisation constant that it is.
  std::array<std::optional<uint32_t>, 3> workgroupSizeIds = {};
  /// Known for a kernel that was compiled from the source dialects.
  std::optional<std::vector<Argument>> arguments = {};
  /// Under OpenCL.
  std::vector<Parameter> parameters = {};
  /// In bytes.
  uint64_t workgroupMemory = 0;
  /// The size that it asks for, or 0.
  uint32_t subgroupSize = 0;
  /// The least that it needs of members of VkPhysicalDeviceLimits.
  std::map<std::string, uint64_t> vulkanLimits = {};
};

struct SpecConstant {
  uint32_t id = 0;
  std::string name = {};
  /// "bool", "bf16", or a letter and a width, as in "i32", "u32" and "f32".
  std::string type = {};
  std::variant<bool, int64_t, uint64_t, double> defaultValue = {};
};

/// What a Vulkan device must have, by Vulkan's names.
struct VulkanNeeds {
  /// The least Vulkan 1.x.
  uint32_t minorVersion = 0;
  /// To be enabled. An extension that the device's version has in its core need not be.
  std::vector<std::string> extensions = {}, features = {};
  /// Float controls that must be true, and VK_SUBGROUP_FEATURE bits that must be set.
  std::vector<std::string> properties = {};
  /// SPIR-V capabilities and extensions whose needs are not listed, such as a vendor's.
  std::vector<std::string> unknown = {};
};

struct Reflection {
  /// Of SPIR-V.
  uint32_t majorVersion = 0, minorVersion = 0;
  std::vector<std::string> capabilities = {}, extensions = {};
  std::vector<EntryPoint> entryPoints = {};
  /// By id.
  std::vector<SpecConstant> specConstants = {};
  /// Nothing for OpenCL.
  std::optional<VulkanNeeds> vulkan = {};

  std::string json() const;
};

} // namespace spirule
