// What Vulkan asks of a device before a module may use a SPIR-V capability or extension.
#pragma once

#include "spirule/support/Vec.h"

#include <string_view>

namespace spirule::vulkan {

inline constexpr unsigned kNeverCore = 99;

/// Lists are separated by spaces.
struct Extension {
  std::string_view name;
  /// The minor version of Vulkan that took it in.
  unsigned core;
  /// The SPIR-V extensions that it allows.
  std::string_view spirv;
  /// With a `structure`, they are its members in their order.
  std::string_view features = {};
  /// The VkStructureType of its features, unless Vulkan 1.2's own structures have them.
  uint32_t structure = 0;
  /// An extension that must be enabled with it.
  std::string_view with = {};
};

struct Capability {
  std::string_view name;
  /// A feature, a float control, a VK_SUBGROUP_FEATURE bit, or nothing. Where it depends on the
  /// use, `*` stands for Buffer, Shared or Image, and `#` for a width.
  std::string_view needs = {};
};

Span<Extension> extensions();
Span<Capability> capabilities();
/// The extension that brought a feature. Null for a feature of a core version.
const Extension *extensionOf(std::string_view feature);

} // namespace spirule::vulkan
