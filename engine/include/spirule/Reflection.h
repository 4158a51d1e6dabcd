// What a caller needs to know to launch a compiled module.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace spirule {

struct Binding {
  uint32_t set = 0, binding = 0;
  /// "storage_buffer", "uniform_buffer", "sampler", "sampled_image", "storage_image",
  /// "combined_image_sampler", "uniform_texel_buffer", "storage_texel_buffer", "input_attachment"
  /// or "other".
  std::string kind = {};
  /// Of descriptors. 0 for an array whose length is not fixed.
  uint32_t count = 1;
  std::string name = {};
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
};

struct Reflection {
  /// Of SPIR-V.
  uint32_t majorVersion = 0, minorVersion = 0;
  std::vector<std::string> capabilities = {}, extensions = {};
  std::vector<EntryPoint> entryPoints = {};

  std::string json() const;
};

} // namespace spirule
