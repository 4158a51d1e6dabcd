// spirule-pipeline SHADER.spv: makes a pipeline of the entry point `main`, and runs nothing. So a
// driver can print its machine code on a computer that lacks its GPU.
#include <vulkan/vulkan.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>
#include <vector>

namespace {

/// Storage buffers, in set 0.
constexpr uint32_t kBindings = 8;

void check(bool holds, const char *what) {
  if (holds)
    return;
  std::cerr << "spirule-pipeline: cannot " << what << '\n';
  std::_Exit(1);
}

template <class Object, class Create, class... Arguments>
Object make(const char *what, Create create, Arguments... arguments) {
  Object object{};
  check(create(arguments..., nullptr, &object) == VK_SUCCESS, what);
  return object;
}

VkDevice firstDevice() {
  VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                .apiVersion = VK_API_VERSION_1_1};
  VkInstanceCreateInfo instanceInfo{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pApplicationInfo = &application};
  auto *instance = make<VkInstance>("start Vulkan", vkCreateInstance, &instanceInfo);
  uint32_t count = 1;
  VkPhysicalDevice physical{};
  check(vkEnumeratePhysicalDevices(instance, &count, &physical) >= 0 && count == 1,
        "find a device");
  float priority = 1;
  VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                .queueCount = 1,
                                .pQueuePriorities = &priority};
  VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                          .queueCreateInfoCount = 1,
                          .pQueueCreateInfos = &queue};
  return make<VkDevice>("open the device", vkCreateDevice, physical, &info);
}

VkPipelineLayout layoutOn(VkDevice device) {
  std::array<VkDescriptorSetLayoutBinding, kBindings> bindings{};
  for (uint32_t i = 0; i < kBindings; ++i)
    bindings[i] = {i, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT, nullptr};
  VkDescriptorSetLayoutCreateInfo setInfo{.sType =
                                              VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                          .bindingCount = kBindings,
                                          .pBindings = bindings.data()};
  auto *set =
      make<VkDescriptorSetLayout>("lay out the set", vkCreateDescriptorSetLayout, device, &setInfo);
  VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                  .setLayoutCount = 1,
                                  .pSetLayouts = &set};
  return make<VkPipelineLayout>("lay out the pipeline", vkCreatePipelineLayout, device, &info);
}

} // namespace

int main(int count, char **words) {
  std::error_code error;
  size_t size = count == 2 ? std::filesystem::file_size(words[1], error) : 0;
  check(size != 0 && !error, "read the shader");
  std::vector<uint32_t> code(size / 4 + 1);
  std::ifstream(words[1], std::ios::binary)
      .read(reinterpret_cast<char *>(code.data()), static_cast<std::streamsize>(size));

  VkDevice device = firstDevice();
  VkShaderModuleCreateInfo moduleInfo{
      .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = size, .pCode = code.data()};
  VkComputePipelineCreateInfo info{
      .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
      .stage = {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                .stage = VK_SHADER_STAGE_COMPUTE_BIT,
                .module = make<VkShaderModule>("load the shader", vkCreateShaderModule, device,
                                               &moduleInfo),
                .pName = "main"},
      .layout = layoutOn(device)};
  make<VkPipeline>("make the pipeline", vkCreateComputePipelines, device, VkPipelineCache{}, 1,
                   &info);
}
