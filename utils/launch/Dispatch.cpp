#include "launch/Dispatch.h"

#include "compile/Stopwatch.h"
#include "launch/Array.h"

#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MathExtras.h"

namespace spirule::launch {
namespace {

constexpr VkImageSubresourceRange kWholeImage{VK_IMAGE_ASPECT_COLOR_BIT, 0, 1, 0, 1};

VkFormat formatOf(const Binding &binding) {
  return llvm::StringSwitch<VkFormat>(binding.format)
      .Case("R16f", VK_FORMAT_R16_SFLOAT)
      .Case("R16i", VK_FORMAT_R16_SINT)
      .Case("R16ui", VK_FORMAT_R16_UINT)
      .Case("R32i", VK_FORMAT_R32_SINT)
      .Case("R32ui", VK_FORMAT_R32_UINT)
      .Default(VK_FORMAT_R32_SFLOAT);
}

class Run {
public:
  Run(Device &device, Dispatch &dispatch)
      : device_(device), dispatch_(dispatch), entry_(dispatch.entry), pushed_(dispatch.pushed),
        handle_(device.open(dispatch.module.reflection, entry_, !dispatch.benchmark)) {}
  Run(const Run &) = delete;
  ~Run() {
    for (const std::function<void()> &destroy : llvm::reverse(made_))
      destroy();
  }

  std::vector<double> run() {
    for (size_t axis = 0; axis < 3; ++axis)
      if (uint32_t limit = limits().maxComputeWorkGroupCount[axis]; dispatch_.groups[axis] > limit)
        throw LaunchError{llvm::formatv("{0} takes at most {1} groups along {2}",
                                        device_.properties().deviceName, limit, "xyz"[axis])};
    pool_ = make<VkCommandPool>(vkCreateCommandPool, vkDestroyCommandPool,
                                VkCommandPoolCreateInfo{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                                        nullptr, 0, device_.queueFamily()});
    for (Resource &resource : dispatch_.resources)
      place(resource);
    describe();
    createPipeline();

    submit(record([&](VkCommandBuffer commands) {
      upload(commands);
      launch(commands);
      barrier(commands);
      for (const Placed &placed : placed_)
        if (placed.buffer)
          copy(commands, placed.buffer, placed.staging, placed);
      barrier(commands);
    }));
    // The staging buffers get back what was given.
    for (const Placed &placed : placed_)
      std::swap_ranges(placed.resource.bytes.begin(), placed.resource.bytes.end(), placed.mapped);
    return dispatch_.benchmark ? measure() : std::vector<double>();
  }

private:
  /// The kernel works in the device's own memory, which is filled by way of a staging buffer.
  struct Placed {
    Resource &resource;
    VkBuffer staging = VK_NULL_HANDLE, buffer = VK_NULL_HANDLE;
    char *mapped = nullptr;
    VkImage image = VK_NULL_HANDLE;
    VkExtent3D extent = {1, 1, 1};
    VkDescriptorImageInfo sampled = {};
  };
  struct Descriptor {
    const Binding &binding;
    VkDescriptorBufferInfo buffer;
    VkDescriptorImageInfo image;

    VkDescriptorType type() const {
      return image.imageView                    ? VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER
             : binding.kind == "uniform_buffer" ? VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER
                                                : VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
    }
  };

  const VkPhysicalDeviceLimits &limits() const { return device_.properties().limits; }

  template <class Object, class Create, class Destroy, class Info>
  Object make(Create create, Destroy destroy, const Info &info) {
    Object object;
    check(create(handle_, &info, nullptr, &object), "prepare the launch");
    made_.emplace_back([=, this] { destroy(handle_, object, nullptr); });
    return object;
  }

  VkDeviceMemory allocate(const VkMemoryRequirements &needs, VkMemoryPropertyFlags wanted,
                          VkMemoryAllocateFlags flags = 0) {
    VkPhysicalDeviceMemoryProperties memory;
    vkGetPhysicalDeviceMemoryProperties(device_.physical(), &memory);
    VkMemoryAllocateFlagsInfo more{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO, nullptr, flags};
    for (uint32_t type = 0; type < memory.memoryTypeCount; ++type)
      if ((needs.memoryTypeBits >> type & 1) &&
          (memory.memoryTypes[type].propertyFlags & wanted) == wanted)
        return make<VkDeviceMemory>(
            vkAllocateMemory, vkFreeMemory,
            VkMemoryAllocateInfo{VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, &more, needs.size, type});
    throw LaunchError{"the device has no memory of the kind that an argument needs"};
  }

  /// With `mapped`, in memory that the host sees.
  VkBuffer makeBuffer(VkDeviceSize size, VkBufferUsageFlags usage, char **mapped = nullptr) {
    usage |= VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    auto buffer = make<VkBuffer>(
        vkCreateBuffer, vkDestroyBuffer,
        VkBufferCreateInfo{VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0, size, usage});
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(handle_, buffer, &needs);
    VkDeviceMemory memory = allocate(
        needs,
        mapped ? VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT
               : VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT,
        usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT ? VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT
                                                          : 0);
    check(vkBindBufferMemory(handle_, buffer, memory, 0), "bind a buffer");
    if (mapped)
      check(vkMapMemory(handle_, memory, 0, size, 0, reinterpret_cast<void **>(mapped)),
            "map a buffer");
    return buffer;
  }

  void makeImage(Placed &placed, const Binding &binding) {
    const std::vector<uint32_t> &sides = placed.resource.extent;
    const uint32_t largest[] = {limits().maxImageDimension1D, limits().maxImageDimension2D,
                                limits().maxImageDimension3D};
    size_t last = sides.size() - 1;
    for (uint32_t side : sides)
      if (side == 0 || side > largest[last])
        throw LaunchError{llvm::formatv("the sides of an image must be 1 to {0}", largest[last])};
    placed.extent = {sides[last], last >= 1 ? sides[last - 1] : 1, last >= 2 ? sides[0] : 1};
    VkFormat format = formatOf(binding);
    placed.image = make<VkImage>(
        vkCreateImage, vkDestroyImage,
        VkImageCreateInfo{VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO, nullptr, 0,
                          static_cast<VkImageType>(last), format, placed.extent, 1, 1,
                          VK_SAMPLE_COUNT_1_BIT, VK_IMAGE_TILING_OPTIMAL,
                          VK_IMAGE_USAGE_SAMPLED_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT});
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(handle_, placed.image, &needs);
    check(vkBindImageMemory(handle_, placed.image, allocate(needs, 0), 0), "bind an image");
    placed.sampled = {
        make<VkSampler>(vkCreateSampler, vkDestroySampler,
                        VkSamplerCreateInfo{VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO}),
        make<VkImageView>(vkCreateImageView, vkDestroyImageView,
                          VkImageViewCreateInfo{VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                                nullptr,
                                                0,
                                                placed.image,
                                                static_cast<VkImageViewType>(last),
                                                format,
                                                {},
                                                kWholeImage}),
        VK_IMAGE_LAYOUT_GENERAL};
  }

  /// What the kernel does not use stays on the host.
  void place(Resource &resource) {
    std::vector<const Binding *> bindings;
    std::vector<uint32_t> addresses;
    for (const Place &where : resource.places) {
      auto used = llvm::find_if(entry_.bindings, [&](const Binding &binding) {
        return binding.set == where.set && binding.binding == where.binding;
      });
      if (where.in == Place::In::Binding && used != entry_.bindings.end())
        bindings.push_back(&*used);
      else if (where.in == Place::In::PushConstants && where.offset < pushed_.size())
        addresses.push_back(where.offset);
    }
    if (bindings.empty() && addresses.empty())
      return;

    size_t size = resource.bytes.size();
    VkBufferUsageFlags usage = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                               (addresses.empty() ? 0 : VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT);
    for (const Binding *binding : bindings) {
      bool isUniform = binding->kind == "uniform_buffer";
      if (isUniform) {
        usage |= VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT;
        resource.bytes.resize(llvm::alignTo(size, 16));
      }
      if (uint32_t limit =
              isUniform ? limits().maxUniformBufferRange : limits().maxStorageBufferRange;
          resource.extent.empty() && size > limit)
        throw LaunchError{llvm::formatv("binding {0} has {1} bytes, and {2} binds at most {3}",
                                        binding->binding, size, device_.properties().deviceName,
                                        limit)};
    }
    Placed &placed = placed_.emplace_back(Placed{resource});
    placed.staging = makeBuffer(resource.bytes.size(), 0, &placed.mapped);
    resource.bytes.copy(placed.mapped, resource.bytes.size());
    if (resource.extent.empty())
      placed.buffer = makeBuffer(resource.bytes.size(), usage);
    else
      makeImage(placed, *bindings[0]);

    for (const Binding *binding : bindings)
      descriptors_.push_back(
          {*binding,
           {placed.buffer, 0, binding->kind == "uniform_buffer" ? resource.bytes.size() : size},
           placed.sampled});
    for (uint32_t offset : addresses) {
      VkBufferDeviceAddressInfo info{VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, nullptr,
                                     placed.buffer};
      VkDeviceAddress address = vkGetBufferDeviceAddress(handle_, &info);
      std::memcpy(&pushed_[offset], &address, sizeof address);
    }
  }

  /// Makes the descriptor sets and the pipeline's layout.
  void describe() {
    std::vector<std::vector<VkDescriptorSetLayoutBinding>> sets;
    std::vector<VkDescriptorPoolSize> sizes;
    for (const Descriptor &descriptor : descriptors_) {
      const Binding &binding = descriptor.binding;
      sets.resize(std::max<size_t>(sets.size(), binding.set + 1));
      sets[binding.set].push_back(
          {binding.binding, descriptor.type(), 1, VK_SHADER_STAGE_COMPUTE_BIT});
      sizes.push_back({descriptor.type(), 1});
    }
    auto count = [](const auto &items) { return static_cast<uint32_t>(items.size()); };
    std::vector<VkDescriptorSetLayout> layouts;
    for (const auto &bindings : sets)
      layouts.push_back(make<VkDescriptorSetLayout>(
          vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
          VkDescriptorSetLayoutCreateInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                          nullptr, 0, count(bindings), bindings.data()}));
    VkPushConstantRange range{VK_SHADER_STAGE_COMPUTE_BIT, 0, count(pushed_)};
    layout_ = make<VkPipelineLayout>(
        vkCreatePipelineLayout, vkDestroyPipelineLayout,
        VkPipelineLayoutCreateInfo{VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO, nullptr, 0,
                                   count(layouts), layouts.data(), pushed_.empty() ? 0U : 1U,
                                   &range});
    if (sets.empty())
      return;

    auto pool = make<VkDescriptorPool>(
        vkCreateDescriptorPool, vkDestroyDescriptorPool,
        VkDescriptorPoolCreateInfo{VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO, nullptr, 0,
                                   count(sets), count(sizes), sizes.data()});
    VkDescriptorSetAllocateInfo info{VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO, nullptr, pool,
                                     count(layouts), layouts.data()};
    sets_.resize(sets.size());
    check(vkAllocateDescriptorSets(handle_, &info, sets_.data()), "allocate descriptors");
    for (const Descriptor &descriptor : descriptors_) {
      VkWriteDescriptorSet write{VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                 nullptr,
                                 sets_[descriptor.binding.set],
                                 descriptor.binding.binding,
                                 0,
                                 1,
                                 descriptor.type(),
                                 &descriptor.image,
                                 &descriptor.buffer};
      vkUpdateDescriptorSets(handle_, 1, &write, 0, nullptr);
    }
  }

  void createPipeline() {
    std::string_view code = dispatch_.module.bytes();
    VkPipelineShaderStageRequiredSubgroupSizeCreateInfo subgroups{
        VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO, nullptr,
        entry_.subgroupSize};
    VkComputePipelineCreateInfo info{VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO};
    info.layout = layout_;
    info.stage = {VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
                  nullptr,
                  0,
                  VK_SHADER_STAGE_COMPUTE_BIT,
                  make<VkShaderModule>(
                      vkCreateShaderModule, vkDestroyShaderModule,
                      VkShaderModuleCreateInfo{VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr,
                                               0, code.size(), dispatch_.module.words.data()}),
                  entry_.name.c_str()};
    if (entry_.subgroupSize != 0 && device_.offers("subgroupSizeControl"))
      info.stage.pNext = &subgroups;
    if (llvm::is_contained(dispatch_.module.reflection.vulkan->features, "computeFullSubgroups"))
      info.stage.flags = VK_PIPELINE_SHADER_STAGE_CREATE_REQUIRE_FULL_SUBGROUPS_BIT;
    check(vkCreateComputePipelines(handle_, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline_),
          "compile the kernel for the device");
    made_.emplace_back([this] { vkDestroyPipeline(handle_, pipeline_, nullptr); });
  }

  static void barrier(VkCommandBuffer commands) {
    VkMemoryBarrier all{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_MEMORY_WRITE_BIT,
                        VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1,
                         &all, 0, nullptr, 0, nullptr);
  }

  static void copy(VkCommandBuffer commands, VkBuffer from, VkBuffer to, const Placed &placed) {
    VkBufferCopy whole{0, 0, placed.resource.bytes.size()};
    vkCmdCopyBuffer(commands, from, to, 1, &whole);
  }

  void upload(VkCommandBuffer commands) {
    for (const Placed &placed : placed_) {
      if (placed.buffer) {
        copy(commands, placed.staging, placed.buffer, placed);
        continue;
      }
      VkImageMemoryBarrier usable{VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                  nullptr,
                                  0,
                                  VK_ACCESS_TRANSFER_WRITE_BIT,
                                  VK_IMAGE_LAYOUT_UNDEFINED,
                                  VK_IMAGE_LAYOUT_GENERAL,
                                  VK_QUEUE_FAMILY_IGNORED,
                                  VK_QUEUE_FAMILY_IGNORED,
                                  placed.image,
                                  kWholeImage};
      vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                           VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, nullptr, 0, nullptr, 1, &usable);
      VkBufferImageCopy whole{0, 0, 0, {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, {}, placed.extent};
      vkCmdCopyBufferToImage(commands, placed.staging, placed.image, VK_IMAGE_LAYOUT_GENERAL, 1,
                             &whole);
    }
    barrier(commands);
  }

  void launch(VkCommandBuffer commands) {
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline_);
    if (!sets_.empty())
      vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, 0,
                              static_cast<uint32_t>(sets_.size()), sets_.data(), 0, nullptr);
    if (!pushed_.empty())
      vkCmdPushConstants(commands, layout_, VK_SHADER_STAGE_COMPUTE_BIT, 0,
                         static_cast<uint32_t>(pushed_.size()), pushed_.data());
    vkCmdDispatch(commands, dispatch_.groups[0], dispatch_.groups[1], dispatch_.groups[2]);
  }

  VkCommandBuffer record(const std::function<void(VkCommandBuffer)> &write) {
    VkCommandBufferAllocateInfo info{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr, pool_,
                                     VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
    VkCommandBuffer commands;
    check(vkAllocateCommandBuffers(handle_, &info, &commands), "record commands");
    VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check(vkBeginCommandBuffer(commands, &begin), "record commands");
    write(commands);
    check(vkEndCommandBuffer(commands), "record commands");
    return commands;
  }

  void submit(VkCommandBuffer commands) {
    auto fence = make<VkFence>(vkCreateFence, vkDestroyFence,
                               VkFenceCreateInfo{VK_STRUCTURE_TYPE_FENCE_CREATE_INFO});
    VkQueue queue;
    vkGetDeviceQueue(handle_, device_.queueFamily(), 0, &queue);
    VkSubmitInfo info{VK_STRUCTURE_TYPE_SUBMIT_INFO};
    info.commandBufferCount = 1;
    info.pCommandBuffers = &commands;
    check(vkQueueSubmit(queue, 1, &info, fence), "run the kernel");
    uint64_t patience = dispatch_.timeout == 0 ? UINT64_MAX : dispatch_.timeout * 1'000'000'000ULL;
    VkResult result = vkWaitForFences(handle_, 1, &fence, VK_TRUE, patience);
    if (result == VK_TIMEOUT) {
      made_.clear();
      throw Hang{};
    }
    check(result, "run the kernel");
  }

  /// Every run starts from the arguments as they were given, and only the kernel is timed.
  std::vector<double> measure() {
    constexpr size_t kFewest = 5, kMost = 1000;
    if (device_.timestampBits() == 0)
      throw LaunchError{"the device has no clock for --benchmark"};
    auto clock = make<VkQueryPool>(vkCreateQueryPool, vkDestroyQueryPool,
                                   VkQueryPoolCreateInfo{VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                                                         nullptr, 0, VK_QUERY_TYPE_TIMESTAMP, 2});
    VkCommandBuffer timed = record([&](VkCommandBuffer commands) {
      vkCmdResetQueryPool(commands, clock, 0, 2);
      upload(commands);
      vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, clock, 0);
      launch(commands);
      vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, clock, 1);
      barrier(commands);
    });
    std::vector<double> seconds;
    Stopwatch watch;
    for (double spent = 0; seconds.size() < kFewest || (spent < 1 && seconds.size() < kMost);
         spent += watch.lap()) {
      submit(timed);
      uint64_t ticks[2];
      check(vkGetQueryPoolResults(handle_, clock, 0, 2, sizeof ticks, ticks, sizeof *ticks,
                                  VK_QUERY_RESULT_64_BIT | VK_QUERY_RESULT_WAIT_BIT),
            "read the device's clock");
      uint64_t passed =
          (ticks[1] - ticks[0]) & llvm::maskTrailingOnes<uint64_t>(device_.timestampBits());
      seconds.push_back(static_cast<double>(passed) * limits().timestampPeriod * 1e-9);
    }
    return seconds;
  }

  Device &device_;
  Dispatch &dispatch_;
  const EntryPoint &entry_;
  std::string pushed_;
  VkDevice handle_;
  std::vector<std::function<void()>> made_;
  std::vector<Placed> placed_;
  std::vector<Descriptor> descriptors_;
  std::vector<VkDescriptorSet> sets_;
  VkCommandPool pool_ = VK_NULL_HANDLE;
  VkPipelineLayout layout_ = VK_NULL_HANDLE;
  VkPipeline pipeline_ = VK_NULL_HANDLE;
};

} // namespace

std::vector<double> run(Device &device, Dispatch &dispatch) { return Run(device, dispatch).run(); }

} // namespace spirule::launch
