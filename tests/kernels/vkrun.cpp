// vkrun: dispatches SPIR-V compute shaders over buffers read from files.
//
// Each line of standard input is one dispatch, with tabs between its fields:
//
//   SHADER.spv ENTRY X Y Z [--descriptor FILE | --address FILE | --push FILE]...
//
// Buffer i is loaded from its FILE and saved there after the dispatch. A --descriptor buffer is
// bound at set 0, binding i. An --address buffer has no descriptor: its device address is appended
// to the push constants. The bytes of the --push file follow the addresses, if there are any.
// The answer is a line "ok", or the reason for a failure, after which the process exits.
// VKRUN_DEVICE picks the physical device by index (default 0).
//
// The process serves one run of the tests, so Vulkan objects are left to the operating system.

#include <vulkan/vulkan.h>

#include <algorithm>
#include <charconv>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iostream>
#include <iterator>
#include <sstream>
#include <string>
#include <vector>

namespace {

constexpr uint32_t kSpirvMagic = 0x07230203;
constexpr uint64_t kTimeoutNs = 30'000'000'000;

[[noreturn]] void fail(const std::string &message) {
  std::cout << message << std::endl;
  std::_Exit(1); // A hung shader must not be able to block the exit.
}

void check(VkResult result, const std::string &action) {
  if (result != VK_SUCCESS)
    fail("cannot " + action + " (VkResult " + std::to_string(result) + ")");
}

uint32_t parseNumber(const std::string &text) {
  uint32_t value = 0;
  const char *end = text.data() + text.size();
  auto [stop, error] = std::from_chars(text.data(), end, value);
  if (error != std::errc() || stop != end)
    fail("'" + text + "' is not an unsigned number");
  return value;
}

/// Reads a file that holds a whole, non-zero number of 32-bit words.
std::vector<uint32_t> readWords(const std::string &path) {
  std::ifstream file(path, std::ios::binary);
  if (!file)
    fail("cannot read " + path);
  std::string bytes(std::istreambuf_iterator<char>(file), {});
  if (bytes.empty() || bytes.size() % 4 != 0)
    fail("the size of " + path + " is not a positive multiple of 4 bytes");
  std::vector<uint32_t> words(bytes.size() / 4);
  std::memcpy(words.data(), bytes.data(), bytes.size());
  return words;
}

struct Device {
  VkPhysicalDevice physical = VK_NULL_HANDLE;
  VkDevice handle = VK_NULL_HANDLE;
  uint32_t queueFamily = 0;
  bool hasAddresses = false;
};

struct Buffer {
  VkBuffer handle = VK_NULL_HANDLE;
  VkDeviceSize size = 0;
  void *mapped = nullptr;
  bool byAddress = false;
  std::string outputPath;
};

VkPhysicalDevice pickPhysicalDevice() {
  VkApplicationInfo app{VK_STRUCTURE_TYPE_APPLICATION_INFO};
  app.apiVersion = VK_API_VERSION_1_2;
  VkInstanceCreateInfo info{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO};
  info.pApplicationInfo = &app;
  VkInstance instance;
  check(vkCreateInstance(&info, nullptr, &instance), "find a Vulkan driver");

  uint32_t count = 0;
  check(vkEnumeratePhysicalDevices(instance, &count, nullptr), "list devices");
  std::vector<VkPhysicalDevice> devices(count);
  check(vkEnumeratePhysicalDevices(instance, &count, devices.data()), "list devices");
  const char *choice = std::getenv("VKRUN_DEVICE");
  uint32_t index = choice ? parseNumber(choice) : 0;
  if (index >= count)
    fail("there is no Vulkan device " + std::to_string(index));

  VkPhysicalDeviceProperties properties;
  vkGetPhysicalDeviceProperties(devices[index], &properties);
  if (properties.apiVersion < VK_API_VERSION_1_2)
    fail(std::string(properties.deviceName) + " does not offer Vulkan 1.2");
  return devices[index];
}

uint32_t findComputeFamily(VkPhysicalDevice physical) {
  uint32_t count = 0;
  vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, nullptr);
  std::vector<VkQueueFamilyProperties> families(count);
  vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families.data());
  for (uint32_t i = 0; i < count; ++i)
    if (families[i].queueFlags & VK_QUEUE_COMPUTE_BIT)
      return i;
  fail("the device has no compute queue");
}

/// VkPhysicalDeviceCooperativeMatrixFeaturesKHR, which the oldest supported headers lack.
struct MatrixFeatures {
  uint32_t sType = 1000506000;
  void *pNext = nullptr;
  VkBool32 cooperativeMatrix = VK_FALSE, cooperativeMatrixRobustBufferAccess = VK_FALSE;
};
constexpr const char *kMatrixExtension = "VK_KHR_cooperative_matrix";

bool hasExtension(VkPhysicalDevice physical, const std::string &name) {
  uint32_t count = 0;
  vkEnumerateDeviceExtensionProperties(physical, nullptr, &count, nullptr);
  std::vector<VkExtensionProperties> extensions(count);
  vkEnumerateDeviceExtensionProperties(physical, nullptr, &count, extensions.data());
  return std::any_of(extensions.begin(), extensions.end(),
                     [&](const auto &extension) { return name == extension.extensionName; });
}

/// Opens the device with every Vulkan 1.0 to 1.2 feature that it has: 8- and
/// 16-bit types and storage, int64, float16, float64, device addresses. Also cooperative matrices.
Device openDevice() {
  Device device;
  device.physical = pickPhysicalDevice();
  device.queueFamily = findComputeFamily(device.physical);

  MatrixFeatures matrices;
  bool hasMatrices = hasExtension(device.physical, kMatrixExtension);
  VkPhysicalDeviceVulkan12Features features12{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES,
                                              hasMatrices ? &matrices : nullptr};
  VkPhysicalDeviceVulkan11Features features11{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_FEATURES,
                                              &features12};
  VkPhysicalDeviceFeatures2 features{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, &features11};
  vkGetPhysicalDeviceFeatures2(device.physical, &features);
  device.hasAddresses = features12.bufferDeviceAddress;

  float priority = 1.0f;
  VkDeviceQueueCreateInfo queue{VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO};
  queue.queueFamilyIndex = device.queueFamily;
  queue.queueCount = 1;
  queue.pQueuePriorities = &priority;
  VkDeviceCreateInfo info{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features};
  info.queueCreateInfoCount = 1;
  info.pQueueCreateInfos = &queue;
  info.enabledExtensionCount = hasMatrices ? 1 : 0;
  info.ppEnabledExtensionNames = &kMatrixExtension;
  check(vkCreateDevice(device.physical, &info, nullptr, &device.handle), "open the device");
  return device;
}

uint32_t findHostMemory(const Device &device, uint32_t allowedTypes) {
  constexpr VkMemoryPropertyFlags wanted =
      VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
  VkPhysicalDeviceMemoryProperties memory;
  vkGetPhysicalDeviceMemoryProperties(device.physical, &memory);
  for (uint32_t i = 0; i < memory.memoryTypeCount; ++i)
    if ((allowedTypes >> i & 1) && (memory.memoryTypes[i].propertyFlags & wanted) == wanted)
      return i;
  fail("the device has no host-coherent memory for storage buffers");
}

Buffer loadBuffer(const Device &device, const std::string &path, bool byAddress) {
  if (byAddress && !device.hasAddresses)
    fail("the device lacks bufferDeviceAddress, needed for " + path);
  std::vector<uint32_t> words = readWords(path);
  Buffer buffer;
  buffer.size = words.size() * 4;
  buffer.byAddress = byAddress;
  buffer.outputPath = path;

  VkBufferCreateInfo info{VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO};
  info.size = buffer.size;
  info.usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT;
  if (byAddress)
    info.usage |= VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
  check(vkCreateBuffer(device.handle, &info, nullptr, &buffer.handle),
        "create a buffer for " + path);

  VkMemoryRequirements needs;
  vkGetBufferMemoryRequirements(device.handle, buffer.handle, &needs);
  VkMemoryAllocateFlagsInfo flags{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO};
  flags.flags = byAddress ? VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT : 0;
  VkMemoryAllocateInfo allocation{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &flags};
  allocation.allocationSize = needs.size;
  allocation.memoryTypeIndex = findHostMemory(device, needs.memoryTypeBits);
  VkDeviceMemory memory;
  check(vkAllocateMemory(device.handle, &allocation, nullptr, &memory),
        "allocate memory for " + path);
  check(vkBindBufferMemory(device.handle, buffer.handle, memory, 0), "bind memory for " + path);
  check(vkMapMemory(device.handle, memory, 0, VK_WHOLE_SIZE, 0, &buffer.mapped),
        "map memory for " + path);
  std::memcpy(buffer.mapped, words.data(), buffer.size);
  return buffer;
}

void saveBuffer(const Buffer &buffer) {
  std::ofstream file(buffer.outputPath, std::ios::binary);
  file.write(static_cast<const char *>(buffer.mapped), static_cast<std::streamsize>(buffer.size));
  if (!file.flush())
    fail("cannot write " + buffer.outputPath);
}

/// The buffers and push constants as the shader sees them.
struct Arguments {
  VkPipelineLayout layout = VK_NULL_HANDLE;
  VkDescriptorSet set = VK_NULL_HANDLE;
  std::vector<uint32_t> push;

  uint32_t pushSize() const { return static_cast<uint32_t>(push.size() * 4); }
};

VkDescriptorSet allocateSet(const Device &device, VkDescriptorSetLayout layout,
                            uint32_t descriptorCount) {
  VkDescriptorPoolSize size{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, std::max(descriptorCount, 1u)};
  VkDescriptorPoolCreateInfo poolInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO};
  poolInfo.maxSets = 1;
  poolInfo.poolSizeCount = 1;
  poolInfo.pPoolSizes = &size;
  VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO};
  check(vkCreateDescriptorPool(device.handle, &poolInfo, nullptr, &info.descriptorPool),
        "create the descriptor pool");
  info.descriptorSetCount = 1;
  info.pSetLayouts = &layout;
  VkDescriptorSet set;
  check(vkAllocateDescriptorSets(device.handle, &info, &set), "allocate the descriptor set");
  return set;
}

Arguments bindArguments(const Device &device, const std::vector<Buffer> &buffers,
                        const std::vector<uint32_t> &constants) {
  Arguments arguments;
  std::vector<VkDescriptorSetLayoutBinding> bindings;
  for (uint32_t i = 0; i < buffers.size(); ++i) {
    if (buffers[i].byAddress) {
      VkBufferDeviceAddressInfo info{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr,
                                     buffers[i].handle};
      VkDeviceAddress address = vkGetBufferDeviceAddress(device.handle, &info);
      uint32_t words[2];
      std::memcpy(words, &address, sizeof words);
      arguments.push.insert(arguments.push.end(), words, std::end(words));
    } else {
      bindings.push_back(
          {i, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT, nullptr});
    }
  }
  arguments.push.insert(arguments.push.end(), constants.begin(), constants.end());
  VkPhysicalDeviceProperties properties;
  vkGetPhysicalDeviceProperties(device.physical, &properties);
  if (arguments.pushSize() > properties.limits.maxPushConstantsSize)
    fail("the push constants exceed the device's limit of " +
         std::to_string(properties.limits.maxPushConstantsSize) + " bytes");

  VkDescriptorSetLayoutCreateInfo setInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO};
  setInfo.bindingCount = static_cast<uint32_t>(bindings.size());
  setInfo.pBindings = bindings.data();
  VkDescriptorSetLayout setLayout;
  check(vkCreateDescriptorSetLayout(device.handle, &setInfo, nullptr, &setLayout),
        "create the descriptor set layout");
  arguments.set = allocateSet(device, setLayout, setInfo.bindingCount);
  for (const VkDescriptorSetLayoutBinding &binding : bindings) {
    const Buffer &buffer = buffers[binding.binding];
    VkDescriptorBufferInfo range{buffer.handle, 0, buffer.size};
    VkWriteDescriptorSet write{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET};
    write.dstSet = arguments.set;
    write.dstBinding = binding.binding;
    write.descriptorCount = 1;
    write.descriptorType = binding.descriptorType;
    write.pBufferInfo = &range;
    vkUpdateDescriptorSets(device.handle, 1, &write, 0, nullptr);
  }

  VkPushConstantRange push{VK_SHADER_STAGE_COMPUTE_BIT, 0, arguments.pushSize()};
  VkPipelineLayoutCreateInfo info{VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO};
  info.setLayoutCount = 1;
  info.pSetLayouts = &setLayout;
  info.pushConstantRangeCount = arguments.push.empty() ? 0 : 1;
  info.pPushConstantRanges = &push;
  check(vkCreatePipelineLayout(device.handle, &info, nullptr, &arguments.layout),
        "create the pipeline layout");
  return arguments;
}

VkPipeline createPipeline(const Device &device, const std::string &path, const std::string &entry,
                          VkPipelineLayout layout) {
  std::vector<uint32_t> code = readWords(path);
  if (code.front() != kSpirvMagic)
    fail(path + " is not a SPIR-V binary");
  VkShaderModuleCreateInfo shader{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO};
  shader.codeSize = code.size() * 4;
  shader.pCode = code.data();

  VkComputePipelineCreateInfo info{VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO};
  info.layout = layout;
  info.stage.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO;
  info.stage.stage = VK_SHADER_STAGE_COMPUTE_BIT;
  info.stage.pName = entry.c_str();
  check(vkCreateShaderModule(device.handle, &shader, nullptr, &info.stage.module), "load " + path);
  VkPipeline pipeline;
  check(vkCreateComputePipelines(device.handle, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
        "create a pipeline for entry point '" + entry + "'");
  return pipeline;
}

VkCommandBuffer beginCommands(const Device &device) {
  VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
  pool.queueFamilyIndex = device.queueFamily;
  VkCommandBufferAllocateInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO};
  check(vkCreateCommandPool(device.handle, &pool, nullptr, &info.commandPool),
        "create the command pool");
  info.commandBufferCount = 1;
  VkCommandBuffer commands;
  check(vkAllocateCommandBuffers(device.handle, &info, &commands), "allocate the command buffer");
  VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  check(vkBeginCommandBuffer(commands, &begin), "record commands");
  return commands;
}

void submitAndWait(const Device &device, VkCommandBuffer commands) {
  check(vkEndCommandBuffer(commands), "record commands");
  VkFenceCreateInfo fenceInfo{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
  VkFence fence;
  check(vkCreateFence(device.handle, &fenceInfo, nullptr, &fence), "create a fence");
  VkQueue queue;
  vkGetDeviceQueue(device.handle, device.queueFamily, 0, &queue);
  VkSubmitInfo submit{VK_STRUCTURE_TYPE_SUBMIT_INFO};
  submit.commandBufferCount = 1;
  submit.pCommandBuffers = &commands;
  check(vkQueueSubmit(queue, 1, &submit, fence), "submit the dispatch");
  VkResult result = vkWaitForFences(device.handle, 1, &fence, VK_TRUE, kTimeoutNs);
  if (result == VK_TIMEOUT)
    fail("the dispatch timed out");
  check(result, "finish the dispatch");
}

void dispatch(const Device &device, VkPipeline pipeline, const Arguments &arguments,
              VkExtent3D groups) {
  VkCommandBuffer commands = beginCommands(device);
  vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline);
  vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, arguments.layout, 0, 1,
                          &arguments.set, 0, nullptr);
  if (!arguments.push.empty())
    vkCmdPushConstants(commands, arguments.layout, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                       arguments.pushSize(), arguments.push.data());
  vkCmdDispatch(commands, groups.width, groups.height, groups.depth);
  VkMemoryBarrier toHost{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_SHADER_WRITE_BIT,
                         VK_ACCESS_HOST_READ_BIT};
  vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_COMPUTE_SHADER_BIT, VK_PIPELINE_STAGE_HOST_BIT,
                       0, 1, &toHost, 0, nullptr, 0, nullptr);
  submitAndWait(device, commands);
}

void serve(const Device &device, const std::string &request) {
  std::vector<std::string> fields;
  std::istringstream stream(request);
  for (std::string field; std::getline(stream, field, '\t');)
    fields.push_back(field);
  if (fields.size() < 5 || fields.size() % 2 == 0)
    fail("malformed request: " + request);

  std::vector<Buffer> buffers;
  std::vector<uint32_t> constants;
  for (size_t i = 5; i < fields.size(); i += 2) {
    if (fields[i] == "--push")
      constants = readWords(fields[i + 1]);
    else if (fields[i] == "--descriptor" || fields[i] == "--address")
      buffers.push_back(loadBuffer(device, fields[i + 1], fields[i] == "--address"));
    else
      fail("unknown option '" + fields[i] + "'");
  }
  Arguments arguments = bindArguments(device, buffers, constants);
  dispatch(device, createPipeline(device, fields[0], fields[1], arguments.layout), arguments,
           {parseNumber(fields[2]), parseNumber(fields[3]), parseNumber(fields[4])});
  for (const Buffer &buffer : buffers)
    saveBuffer(buffer);
}

} // namespace

int main() {
  Device device = openDevice();
  for (std::string request; std::getline(std::cin, request);) {
    serve(device, request);
    std::cout << "ok" << std::endl;
  }
  std::_Exit(0); // Static destructors would race with the driver's threads.
}
