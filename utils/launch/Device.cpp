#include "launch/Device.h"

#include "compile/VulkanTables.h"
#include "launch/Array.h"
#include "spirv/grammar/Grammar.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

#include <list>

namespace spirule::launch {
namespace {

using llvm::StringRef;

/// What `list(arguments..., &count, items)` gives.
template <class Item, class List, class... Arguments>
std::vector<Item> listed(List list, Arguments... arguments) {
  uint32_t count = 0;
  list(arguments..., &count, nullptr);
  std::vector<Item> items(count);
  list(arguments..., &count, items.data());
  return items;
}

#define NAMED(structure, member) {#member, &(structure).member}

/// A chain of the structures that hold the features of compute shaders.
struct Features {
  /// Every such structure has this layout, and newer ones need no newer headers.
  struct OfExtension {
    uint32_t type;
    void *next;
    VkBool32 members[16] = {};
  };

  Features() = default;
  Features(const Features &) = delete;

  void add(const vulkan::Extension &extension) {
    if (extension.structure == 0)
      return;
    OfExtension &made = more.emplace_back(OfExtension{extension.structure, v12.pNext});
    v12.pNext = &made;
    VkBool32 *member = made.members;
    for (StringRef name : llvm::split(extension.features, ' '))
      byName[name.str()] = member++;
  }

  VkPhysicalDeviceVulkan12Features v12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
  VkPhysicalDeviceVulkan11Features v11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES, &v12};
  VkPhysicalDeviceFeatures2 head{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &v11};
  std::list<OfExtension> more;
  std::map<std::string, VkBool32 *> byName = {NAMED(head.features, robustBufferAccess),
                                              NAMED(head.features, shaderInt16),
                                              NAMED(head.features, shaderInt64),
                                              NAMED(head.features, shaderFloat64),
                                              NAMED(v11, storageBuffer16BitAccess),
                                              NAMED(v11, uniformAndStorageBuffer16BitAccess),
                                              NAMED(v11, storagePushConstant16),
                                              NAMED(v11, variablePointersStorageBuffer),
                                              NAMED(v11, variablePointers),
                                              NAMED(v12, storageBuffer8BitAccess),
                                              NAMED(v12, uniformAndStorageBuffer8BitAccess),
                                              NAMED(v12, storagePushConstant8),
                                              NAMED(v12, shaderBufferInt64Atomics),
                                              NAMED(v12, shaderSharedInt64Atomics),
                                              NAMED(v12, shaderFloat16),
                                              NAMED(v12, shaderInt8),
                                              NAMED(v12, scalarBlockLayout),
                                              NAMED(v12, uniformBufferStandardLayout),
                                              NAMED(v12, shaderSubgroupExtendedTypes),
                                              NAMED(v12, bufferDeviceAddress),
                                              NAMED(v12, vulkanMemoryModel),
                                              NAMED(v12, vulkanMemoryModelDeviceScope),
                                              NAMED(v12, subgroupBroadcastDynamicId)};
};

std::string replaced(std::string_view text, size_t at, const char *by) {
  return std::string(text).replace(at, 1, by);
}

} // namespace

void check(VkResult result, const char *action) {
  if (result == VK_SUCCESS)
    return;
  std::string cause = result == VK_ERROR_OUT_OF_HOST_MEMORY     ? "out of memory"
                      : result == VK_ERROR_OUT_OF_DEVICE_MEMORY ? "the device is out of memory"
                      : result == VK_ERROR_DEVICE_LOST          ? "the device is lost"
                      : result == VK_ERROR_INCOMPATIBLE_DRIVER
                          ? "no driver is installed; Debian's mesa-vulkan-drivers has one for CPUs"
                          : "VkResult " + std::to_string(result);
  throw LaunchError{std::string("cannot ") + action + ": " + cause};
}

Device::Device(const std::string &choice) {
  VkApplicationInfo application{VK_STRUCTURE_TYPE_APPLICATION_INFO, nullptr, "spirule-run"};
  application.apiVersion = VK_API_VERSION_1_3;
  VkInstanceCreateInfo info{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, nullptr, 0, &application};
  VkInstance instance;
  check(vkCreateInstance(&info, nullptr, &instance), "start Vulkan");
  choose(instance, choice);
  minorVersion_ = std::min(VK_API_VERSION_MINOR(properties_.apiVersion), 3U);

  auto families =
      listed<VkQueueFamilyProperties>(vkGetPhysicalDeviceQueueFamilyProperties, physical_);
  while (queueFamily_ < families.size() &&
         !(families[queueFamily_].queueFlags & VK_QUEUE_COMPUTE_BIT))
    ++queueFamily_;
  if (queueFamily_ == families.size())
    throw LaunchError{std::string(properties_.deviceName) + " has no queue for compute shaders"};
  timestampBits_ = families[queueFamily_].timestampValidBits;
  survey();
}

void Device::choose(VkInstance instance, const std::string &choice) {
  constexpr VkPhysicalDeviceType kByPreference[] = {VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU,
                                                    VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU,
                                                    VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU};
  auto rank = [&](const auto &device) { return llvm::find(kByPreference, device.deviceType); };
  std::vector<std::string> names;
  for (VkPhysicalDevice physical : listed<VkPhysicalDevice>(vkEnumeratePhysicalDevices, instance)) {
    VkPhysicalDeviceProperties found;
    vkGetPhysicalDeviceProperties(physical, &found);
    size_t number = 0;
    bool chosen = StringRef(choice).getAsInteger(10, number)
                      ? StringRef(found.deviceName).contains_insensitive(choice)
                      : number == names.size();
    names.push_back(llvm::formatv("{0}: {1}, with Vulkan 1.{2}", names.size(), found.deviceName,
                                  VK_API_VERSION_MINOR(found.apiVersion)));
    if (chosen && found.apiVersion >= VK_API_VERSION_1_2 &&
        (!physical_ || rank(found) < rank(properties_))) {
      physical_ = physical;
      properties_ = found;
    }
  }
  if (!physical_)
    throw LaunchError{"there is no device " + (choice.empty() ? "" : "'" + choice + "' ") +
                      "with Vulkan 1.2 or later; there is " +
                      (names.empty() ? "none at all" : llvm::join(names, "; "))};
}

void Device::survey() {
  for (const auto &extension :
       listed<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, physical_, nullptr))
    has_.insert(extension.extensionName);
  Features features;
  for (const vulkan::Extension &extension : vulkan::extensions())
    if (hasExtension(extension.name))
      features.add(extension);
  vkGetPhysicalDeviceFeatures2(physical_, &features.head);

  VkPhysicalDeviceSubgroupSizeControlProperties sizes{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_SIZE_CONTROL_PROPERTIES};
  VkPhysicalDeviceFloatControlsProperties floats{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FLOAT_CONTROLS_PROPERTIES,
      hasExtension("VK_EXT_subgroup_size_control") ? &sizes : nullptr};
  VkPhysicalDeviceSubgroupProperties subgroups{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SUBGROUP_PROPERTIES, &floats};
  VkPhysicalDeviceProperties2 head{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, &subgroups};
  vkGetPhysicalDeviceProperties2(physical_, &head);
#define WIDTHS(control)                                                                            \
  NAMED(floats, control##Float16), NAMED(floats, control##Float32), NAMED(floats, control##Float64)
  features.byName.insert({WIDTHS(shaderSignedZeroInfNanPreserve), WIDTHS(shaderDenormPreserve),
                          WIDTHS(shaderDenormFlushToZero), WIDTHS(shaderRoundingModeRTE),
                          WIDTHS(shaderRoundingModeRTZ)});
  for (const auto &[name, value] : features.byName)
    if (*value)
      has_.insert(name);

  uint32_t bit = 1;
  for (std::string name : {"BASIC", "VOTE", "ARITHMETIC", "BALLOT", "SHUFFLE", "SHUFFLE_RELATIVE",
                           "CLUSTERED", "QUAD"})
    if (subgroups.supportedOperations & std::exchange(bit, bit << 1))
      has_.insert("VK_SUBGROUP_FEATURE_" + name + "_BIT");
  subgroupSize_ = subgroups.subgroupSize;
  leastSubgroup_ = sizes.minSubgroupSize != 0 ? sizes.minSubgroupSize : subgroupSize_;
  largestSubgroup_ = sizes.maxSubgroupSize != 0 ? sizes.maxSubgroupSize : subgroupSize_;
  if (!(sizes.requiredSubgroupSizeStages & VK_SHADER_STAGE_COMPUTE_BIT))
    has_.erase("subgroupSizeControl");
}

bool Device::hasExtension(std::string_view name) const {
  return has_.contains(name) || llvm::any_of(vulkan::extensions(), [&](const auto &extension) {
           return extension.name == name && extension.core <= minorVersion_;
         });
}

/// A capability serves every use, so it is offered only if the device has them all.
bool Device::offers(std::string_view need) const {
  if (size_t at = need.find('*'); at != std::string_view::npos)
    return offers(replaced(need, at, "Buffer")) && offers(replaced(need, at, "Shared"));
  if (size_t at = need.find('#'); at != std::string_view::npos)
    return offers(replaced(need, at, "32")) &&
           (!offers("shaderFloat16") || offers(replaced(need, at, "16"))) &&
           (!offers("shaderFloat64") || offers(replaced(need, at, "64")));
  return has_.contains(need);
}

std::string Device::target() const {
  std::vector<StringRef> capabilities{"Shader", "Sampled1D", "ImageQuery",
                                      "StorageImageExtendedFormats"},
      extensions;
  for (const vulkan::Capability &capability : vulkan::capabilities())
    if (offers(capability.needs) &&
        grammar::findEnumerant(grammar::Kind::Capability, capability.name))
      capabilities.emplace_back(capability.name);
  for (const vulkan::Extension &extension : vulkan::extensions())
    if (extension.core > 2 && !extension.spirv.empty() && hasExtension(extension.name) &&
        extension.name != "VK_EXT_buffer_device_address")
      llvm::append_range(extensions, llvm::split(extension.spirv, ' '));
  const VkPhysicalDeviceLimits &limits = properties_.limits;
  auto capped = [](uint32_t limit) { return std::min<uint32_t>(limit, INT32_MAX); };
  return llvm::formatv(
      "#spirv.target_env<#spirv.vce<v1.{0}, [{1}], [{2}]>, api=Vulkan, #spirv.resource_limits<"
      "max_compute_shared_memory_size = {3}, max_compute_workgroup_invocations = {4}, "
      "max_compute_workgroup_size = [{5}, {6}, {7}], subgroup_size = {8}, "
      "min_subgroup_size = {9}, max_subgroup_size = {10}>>",
      minorVersion_ >= 3 ? 6 : 5, llvm::join(capabilities, ", "), llvm::join(extensions, ", "),
      capped(limits.maxComputeSharedMemorySize), capped(limits.maxComputeWorkGroupInvocations),
      capped(limits.maxComputeWorkGroupSize[0]), capped(limits.maxComputeWorkGroupSize[1]),
      capped(limits.maxComputeWorkGroupSize[2]), subgroupSize_, leastSubgroup_, largestSubgroup_);
}

void Device::checkLimits(const EntryPoint &entry) const {
  const VkPhysicalDeviceLimits &limits = properties_.limits;
  const std::map<std::string, const uint32_t *> byName = {
      NAMED(limits, maxComputeWorkGroupInvocations),
      NAMED(limits, maxComputeWorkGroupSize[0]),
      NAMED(limits, maxComputeWorkGroupSize[1]),
      NAMED(limits, maxComputeWorkGroupSize[2]),
      NAMED(limits, maxComputeSharedMemorySize),
      NAMED(limits, maxPushConstantsSize),
      NAMED(limits, maxBoundDescriptorSets),
      NAMED(limits, maxPerStageDescriptorSamplers),
      NAMED(limits, maxPerStageDescriptorStorageBuffers),
      NAMED(limits, maxPerStageDescriptorUniformBuffers),
      NAMED(limits, maxPerStageDescriptorStorageImages),
      NAMED(limits, maxPerStageDescriptorSampledImages)};
  for (const auto &[name, least] : entry.vulkanLimits)
    if (uint32_t limit = *byName.at(name); limit < least)
      throw LaunchError{llvm::formatv("the kernel needs a {0} of {1}, and {2} has {3}", name, least,
                                      properties_.deviceName, limit)};
  if (uint32_t size = entry.subgroupSize;
      size != 0 && (size < leastSubgroup_ || size > largestSubgroup_))
    throw LaunchError{
        llvm::formatv("the kernel needs subgroups of {0}, and those of {1} have {2} to {3}", size,
                      properties_.deviceName, leastSubgroup_, largestSubgroup_)};
}

VkDevice Device::open(const Reflection &module, const EntryPoint &entry, bool robust) {
  const VulkanNeeds &needs = *module.vulkan;
  if (!needs.unknown.empty())
    throw LaunchError{"it is not known what a Vulkan device needs for " +
                      llvm::join(needs.unknown, ", ")};
  std::vector<std::string> enabled = needs.features, lacking;
  // A device with one size of subgroup need not be asked for it.
  if (leastSubgroup_ == largestSubgroup_ && !offers("subgroupSizeControl"))
    llvm::erase(enabled, "subgroupSizeControl");
  if (needs.minorVersion > minorVersion_)
    lacking.push_back("Vulkan 1." + std::to_string(needs.minorVersion));
  for (const std::string &name : llvm::concat<const std::string>(enabled, needs.properties))
    if (!offers(name))
      lacking.push_back(name);
  for (const std::string &name : needs.extensions)
    if (!hasExtension(name) && name != "VK_EXT_subgroup_size_control")
      lacking.push_back(name);
  if (!lacking.empty())
    throw LaunchError{std::string(properties_.deviceName) + " lacks " + llvm::join(lacking, ", ")};
  checkLimits(entry);

  // These only allow more layouts, which a binary from elsewhere may have.
  for (const char *name : {"scalarBlockLayout", "uniformBufferStandardLayout"})
    if (!entry.arguments && offers(name))
      enabled.emplace_back(name);
  if (robust)
    enabled.emplace_back("robustBufferAccess");
  Features features;
  std::vector<const char *> extensions;
  for (const vulkan::Extension &extension : vulkan::extensions()) {
    if (extension.core <= minorVersion_) {
      features.add(extension);
    } else if (has_.contains(extension.name) &&
               llvm::is_contained(needs.extensions, extension.name)) {
      features.add(extension);
      extensions.push_back(extension.name.data());
    }
  }
  for (const std::string &name : enabled)
    *features.byName.at(name) = VK_TRUE;

  llvm::append_range(enabled, extensions);
  VkDevice &device = opened_[enabled];
  if (device)
    return device;
  float priority = 1;
  VkDeviceQueueCreateInfo queue{
      VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, queueFamily_, 1, &priority};
  VkDeviceCreateInfo info{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features.head, 0, 1, &queue};
  info.enabledExtensionCount = static_cast<uint32_t>(extensions.size());
  info.ppEnabledExtensionNames = extensions.data();
  check(vkCreateDevice(physical_, &info, nullptr, &device), "open the device");
  return device;
}

} // namespace spirule::launch
