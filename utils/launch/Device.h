// A Vulkan device: what it offers a compiler, and opening it with just what a binary needs.
#pragma once

#include "spirule/Reflection.h"

#include <set>
#include <vulkan/vulkan.h>

namespace spirule::launch {

/// Throws LaunchError unless `result` is a success. `action` follows "cannot".
void check(VkResult result, const char *action);

/// Every member may throw LaunchError. Vulkan's objects are left to the end of the process.
class Device {
public:
  /// `choice` is a number, a part of a name, or empty for the fastest kind of device.
  explicit Device(const std::string &choice);

  const VkPhysicalDeviceProperties &properties() const { return properties_; }
  VkPhysicalDevice physical() const { return physical_; }
  uint32_t queueFamily() const { return queueFamily_; }
  uint32_t timestampBits() const { return timestampBits_; }
  /// Whether it has a feature or property, as the reflection or the tables of Vulkan name it.
  bool offers(std::string_view need) const;
  /// As `#spirv.target_env<...>`.
  std::string target() const;

  /// Checks the device against the reflection. With `robust`, a stray access is harmless.
  VkDevice open(const Reflection &module, const EntryPoint &entry, bool robust);

private:
  void choose(VkInstance instance, const std::string &choice);
  void survey();
  bool hasExtension(std::string_view name) const;
  void checkLimits(const EntryPoint &entry) const;

  VkPhysicalDevice physical_ = VK_NULL_HANDLE;
  VkPhysicalDeviceProperties properties_{};
  uint32_t minorVersion_ = 0, queueFamily_ = 0, timestampBits_ = 0;
  uint32_t subgroupSize_ = 0, leastSubgroup_ = 0, largestSubgroup_ = 0;
  /// Its extensions, and its features and properties that are true.
  std::set<std::string, std::less<>> has_;
  /// By what was enabled.
  std::map<std::vector<std::string>, VkDevice> opened_;
};

} // namespace spirule::launch
