// What a caller needs to know to launch a compiled module.
#pragma once

#include <array>
#include <cstdint>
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
};

/// One member of the push-constant block, in bytes.
struct PushConstant {
  uint32_t offset = 0, size = 0;
  std::string name = {};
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
};

struct SpecConstant {
  uint32_t id = 0;
  std::string name = {};
  /// "bool", "bf16", or a letter and a width, as in "i32", "u32" and "f32".
  std::string type = {};
  std::variant<bool, int64_t, uint64_t, double> defaultValue = {};
};

struct Reflection {
  /// Of SPIR-V.
  uint32_t majorVersion = 0, minorVersion = 0;
  std::vector<std::string> capabilities = {}, extensions = {};
  std::vector<EntryPoint> entryPoints = {};
  /// By id.
  std::vector<SpecConstant> specConstants = {};

  std::string json() const;
};

} // namespace spirule
