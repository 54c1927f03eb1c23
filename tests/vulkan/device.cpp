#include "tests/vulkan/device.h"

#include <algorithm>
#include <cstring>
#include <map>
#include <stdexcept>
#include <utility>

namespace esslc::test {
namespace {

constexpr VkFormat colour_format = VK_FORMAT_R8G8B8A8_UNORM;
constexpr VkFormat depth_format = VK_FORMAT_D32_SFLOAT;

template <class Items>
std::uint32_t count(const Items& items) {
  return static_cast<std::uint32_t>(std::size(items));
}

VkBool32 note_complaint(VkDebugUtilsMessageSeverityFlagBitsEXT, VkDebugUtilsMessageTypeFlagsEXT,
                        const VkDebugUtilsMessengerCallbackDataEXT* data, void* complaints) {
  static_cast<std::string*>(complaints)->append(data->pMessage).append("\n");
  return VK_FALSE;
}

template <class Function>
Function load(VkInstance instance, const char* name) {
  return reinterpret_cast<Function>(vkGetInstanceProcAddr(instance, name));
}

VkPhysicalDevice find_lavapipe(VkInstance instance) {
  std::uint32_t device_count = 0;
  vkEnumeratePhysicalDevices(instance, &device_count, nullptr);
  std::vector<VkPhysicalDevice> devices(device_count);
  vkEnumeratePhysicalDevices(instance, &device_count, devices.data());
  for (VkPhysicalDevice device : devices) {
    VkPhysicalDeviceProperties properties;
    vkGetPhysicalDeviceProperties(device, &properties);
    if (std::string_view(properties.deviceName).starts_with("llvmpipe")) return device;
  }
  throw std::runtime_error("no Vulkan device is lavapipe");
}

VkRenderPass make_render_pass(VulkanScope& scope) {
  const auto attachment = [](VkFormat format, VkImageLayout final_layout) {
    return VkAttachmentDescription{.format = format,
                                   .samples = VK_SAMPLE_COUNT_1_BIT,
                                   .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                   .stencilLoadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                   .finalLayout = final_layout};
  };
  const VkAttachmentReference colour{0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
  const VkAttachmentReference depth{1, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
  const VkAttachmentDescription attachments[] = {
      attachment(colour_format, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL),
      attachment(depth_format, depth.layout)};
  const VkSubpassDescription subpass{
      .colorAttachmentCount = 1, .pColorAttachments = &colour, .pDepthStencilAttachment = &depth};
  const VkSubpassDependency before_copy{0,
                                        VK_SUBPASS_EXTERNAL,
                                        VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                                        VK_PIPELINE_STAGE_TRANSFER_BIT,
                                        VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT,
                                        VK_ACCESS_TRANSFER_READ_BIT};
  return scope.make(vkCreateRenderPass, vkDestroyRenderPass,
                    {VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO, nullptr, 0, count(attachments),
                     attachments, 1, &subpass, 1, &before_copy});
}

VkPipelineShaderStageCreateInfo make_stage(VulkanScope& scope, VkShaderStageFlagBits stage,
                                           const std::string& spirv) {
  return {
      .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
      .stage = stage,
      .module = scope.make(vkCreateShaderModule, vkDestroyShaderModule,
                           {VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, nullptr, 0, spirv.size(),
                            reinterpret_cast<const std::uint32_t*>(spirv.data())}),
      .pName = "main"};
}

}  // namespace

void require_success(VkResult result) {
  if (result != VK_SUCCESS) throw std::runtime_error("Vulkan error " + std::to_string(result));
}

VulkanDevice::VulkanDevice(std::span<const std::string> features, Validation validation) {
  create_instance(validation);
  create_device(features);
  const VkCommandPoolCreateInfo pool{VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO};
  require_success(vkCreateCommandPool(device_, &pool, nullptr, &pool_));
}

VulkanDevice::~VulkanDevice() {
  vkDestroyCommandPool(device_, pool_, nullptr);
  vkDestroyDevice(device_, nullptr);
  if (messenger_ != VK_NULL_HANDLE) {
    load<PFN_vkDestroyDebugUtilsMessengerEXT>(instance_, "vkDestroyDebugUtilsMessengerEXT")(
        instance_, messenger_, nullptr);
  }
  vkDestroyInstance(instance_, nullptr);
}

void VulkanDevice::create_instance(Validation validation) {
  const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO,
                                      .apiVersion = VK_API_VERSION_1_1};
  const char* layer = "VK_LAYER_KHRONOS_validation";
  const char* extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
  const std::uint32_t extras = validation == Validation::on ? 1 : 0;
  const VkInstanceCreateInfo info{VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                  nullptr,
                                  0,
                                  &application,
                                  extras,
                                  &layer,
                                  extras,
                                  &extension};
  const VkResult result = vkCreateInstance(&info, nullptr, &instance_);
  if (result == VK_ERROR_INCOMPATIBLE_DRIVER) throw std::runtime_error("there is no Vulkan device");
  require_success(result);
  if (validation == Validation::off) return;

  const VkDebugUtilsMessengerCreateInfoEXT messenger{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
      .pfnUserCallback = note_complaint,
      .pUserData = &complaints_};
  require_success(load<PFN_vkCreateDebugUtilsMessengerEXT>(
      instance_, "vkCreateDebugUtilsMessengerEXT")(instance_, &messenger, nullptr, &messenger_));
}

void VulkanDevice::create_device(std::span<const std::string> features) {
  VkPhysicalDeviceProvokingVertexFeaturesEXT provoking{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROVOKING_VERTEX_FEATURES_EXT, nullptr, VK_TRUE};
  VkPhysicalDeviceMultiviewFeatures views{VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_MULTIVIEW_FEATURES,
                                          &provoking};
  VkPhysicalDeviceShaderDrawParametersFeatures draws{
      VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_SHADER_DRAW_PARAMETERS_FEATURES, &views};
  VkPhysicalDeviceFeatures core{.multiDrawIndirect = VK_TRUE, .drawIndirectFirstInstance = VK_TRUE};
  const std::map<std::string, VkBool32*> switches = {
      {"dualSrcBlend", &core.dualSrcBlend},
      {"largePoints", &core.largePoints},
      {"multiview", &views.multiview},
      {"sampleRateShading", &core.sampleRateShading},
      {"shaderClipDistance", &core.shaderClipDistance},
      {"shaderCullDistance", &core.shaderCullDistance},
      {"shaderDrawParameters", &draws.shaderDrawParameters}};
  for (const std::string& feature : features) *switches.at(feature) = VK_TRUE;

  const float priority = 1;
  const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                      .queueCount = 1,
                                      .pQueuePriorities = &priority};
  const char* extension = VK_EXT_PROVOKING_VERTEX_EXTENSION_NAME;
  const VkDeviceCreateInfo info{
      VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &draws, 0, 1, &queue, 0, nullptr, 1, &extension, &core};
  const VkResult result = vkCreateDevice(find_lavapipe(instance_), &info, nullptr, &device_);
  if (result == VK_ERROR_FEATURE_NOT_PRESENT && !features.empty()) {
    std::string names;
    for (const std::string& feature : features) {
      names.append(names.empty() ? "" : " or ").append(feature);
    }
    throw MissingFeature(names);
  }
  require_success(result);
}

void VulkanDevice::run(const std::function<void(VkCommandBuffer)>& record) const {
  const VkCommandBufferAllocateInfo wanted{VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, nullptr,
                                           pool_, VK_COMMAND_BUFFER_LEVEL_PRIMARY, 1};
  VkCommandBuffer commands = VK_NULL_HANDLE;
  require_success(vkAllocateCommandBuffers(device_, &wanted, &commands));
  const VkCommandBufferBeginInfo begin{VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
  require_success(vkBeginCommandBuffer(commands, &begin));
  record(commands);
  require_success(vkEndCommandBuffer(commands));

  VkQueue queue = VK_NULL_HANDLE;
  vkGetDeviceQueue(device_, 0, 0, &queue);
  const VkSubmitInfo submit{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO,
                            .commandBufferCount = 1,
                            .pCommandBuffers = &commands};
  require_success(vkQueueSubmit(queue, 1, &submit, VK_NULL_HANDLE));
  require_success(vkQueueWaitIdle(queue));
  vkFreeCommandBuffers(device_, pool_, 1, &commands);
}

std::string VulkanDevice::take_complaints() { return std::exchange(complaints_, {}); }

VulkanScope::~VulkanScope() {
  for (; !destructors_.empty(); destructors_.pop_back()) destructors_.back()();
}

// Lavapipe has one type of memory, which the host can see.
VkDeviceMemory VulkanScope::allocate(const VkMemoryRequirements& requirements) {
  return make(vkAllocateMemory, vkFreeMemory,
              {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, nullptr, requirements.size, 0});
}

VulkanScope::Buffer VulkanScope::buffer(std::size_t size) {
  constexpr VkBufferUsageFlags any_use =
      VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
      VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT |
      VK_BUFFER_USAGE_VERTEX_BUFFER_BIT | VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT;
  VkBuffer handle = make(vkCreateBuffer, vkDestroyBuffer,
                         {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, nullptr, 0, size, any_use});
  VkMemoryRequirements requirements;
  vkGetBufferMemoryRequirements(device_.handle(), handle, &requirements);
  VkDeviceMemory memory = allocate(requirements);
  require_success(vkBindBufferMemory(device_.handle(), handle, memory, 0));
  void* bytes = nullptr;
  require_success(vkMapMemory(device_.handle(), memory, 0, VK_WHOLE_SIZE, 0, &bytes));
  return {handle, static_cast<std::byte*>(std::memset(bytes, 0, size))};
}

VkBuffer VulkanScope::filled_buffer(std::span<const std::byte> bytes) {
  const Buffer made = buffer(bytes.size());
  std::ranges::copy(bytes, made.bytes);
  return made.handle;
}

VulkanScope::Image VulkanScope::image(VkImageViewType type, VkFormat format, VkExtent3D size,
                                      VkImageUsageFlags usage, std::uint32_t levels,
                                      std::uint32_t layers) {
  VkImageCreateInfo info{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                         .imageType = size.depth > 1 ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D,
                         .format = format,
                         .extent = size,
                         .mipLevels = levels,
                         .arrayLayers = layers,
                         .samples = VK_SAMPLE_COUNT_1_BIT,
                         .usage = usage};
  if (type == VK_IMAGE_VIEW_TYPE_CUBE) info.flags = VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT;
  VkImage handle = make(vkCreateImage, vkDestroyImage, info);
  VkMemoryRequirements requirements;
  vkGetImageMemoryRequirements(device_.handle(), handle, &requirements);
  require_success(vkBindImageMemory(device_.handle(), handle, allocate(requirements), 0));

  const VkImageAspectFlags aspect =
      format == depth_format ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT;
  const VkImageSubresourceRange whole{aspect, 0, levels, 0, layers};
  VkImageView view =
      make(vkCreateImageView, vkDestroyImageView,
           {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, nullptr, 0, handle, type, format, {}, whole});
  return {handle, view, whole};
}

VulkanCanvas::VulkanCanvas(VulkanScope& scope, std::uint32_t size)
    : scope_(scope),
      size_(size),
      colour_(scope.image(VK_IMAGE_VIEW_TYPE_2D, colour_format, {size, size, 1},
                          VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT)),
      pixels_(scope.buffer(std::size_t{4} * size * size)),
      pass_(make_render_pass(scope)) {
  const VulkanScope::Image depth = scope.image(VK_IMAGE_VIEW_TYPE_2D, depth_format, {size, size, 1},
                                               VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT);
  const VkImageView views[] = {colour_.view, depth.view};
  framebuffer_ = scope.make(vkCreateFramebuffer, vkDestroyFramebuffer,
                            {VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO, nullptr, 0, pass_,
                             count(views), views, size, size, 1});
}

VkPipeline VulkanCanvas::pipeline(const PipelineParts& parts) {
  const VkPipelineShaderStageCreateInfo stages[] = {
      make_stage(scope_, VK_SHADER_STAGE_VERTEX_BIT, parts.spirv[0]),
      make_stage(scope_, VK_SHADER_STAGE_FRAGMENT_BIT, parts.spirv[1])};
  const VkPipelineVertexInputStateCreateInfo input{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
      .vertexBindingDescriptionCount = count(parts.vertex_buffers),
      .pVertexBindingDescriptions = parts.vertex_buffers.data(),
      .vertexAttributeDescriptionCount = count(parts.attributes),
      .pVertexAttributeDescriptions = parts.attributes.data()};
  const VkPipelineInputAssemblyStateCreateInfo assembly{
      VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, nullptr, 0, parts.topology};

  const auto side = static_cast<float>(size_);
  const VkViewport viewport{
      0, parts.inverts_y ? side : 0, side, parts.inverts_y ? -side : side, parts.near, parts.far};
  const VkRect2D scissor{{}, {size_, size_}};
  const VkPipelineViewportStateCreateInfo view{
      VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, nullptr, 0, 1, &viewport, 1, &scissor};
  const VkPipelineRasterizationProvokingVertexStateCreateInfoEXT last_vertex{
      VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_PROVOKING_VERTEX_STATE_CREATE_INFO_EXT, nullptr,
      VK_PROVOKING_VERTEX_MODE_LAST_VERTEX_EXT};
  const VkPipelineRasterizationStateCreateInfo raster{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
      .pNext = parts.has_last_provoking_vertex ? &last_vertex : nullptr,
      .frontFace = parts.front_face,
      .lineWidth = 1};
  const VkPipelineMultisampleStateCreateInfo samples{
      VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO, nullptr, 0, VK_SAMPLE_COUNT_1_BIT};
  const VkPipelineDepthStencilStateCreateInfo depth{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
      .depthTestEnable = parts.tests_depth ? VK_TRUE : VK_FALSE,
      .depthWriteEnable = VK_TRUE,
      .depthCompareOp = VK_COMPARE_OP_LESS};
  const VkPipelineColorBlendAttachmentState no_blending{.colorWriteMask = 0xF};
  const VkPipelineColorBlendStateCreateInfo blend{
      .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
      .attachmentCount = 1,
      .pAttachments = &no_blending};

  const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                          .stageCount = count(stages),
                                          .pStages = stages,
                                          .pVertexInputState = &input,
                                          .pInputAssemblyState = &assembly,
                                          .pViewportState = &view,
                                          .pRasterizationState = &raster,
                                          .pMultisampleState = &samples,
                                          .pDepthStencilState = &depth,
                                          .pColorBlendState = &blend,
                                          .layout = parts.layout,
                                          .renderPass = pass_};
  VkPipeline made = VK_NULL_HANDLE;
  require_success(vkCreateGraphicsPipelines(scope_.device().handle(), VK_NULL_HANDLE, 1, &info,
                                            nullptr, &made));
  scope_.adopt(made, vkDestroyPipeline);
  return made;
}

std::vector<std::array<std::uint8_t, 4>> VulkanCanvas::draw(
    const std::function<void(VkCommandBuffer)>& record) {
  scope_.device().run([&](VkCommandBuffer commands) {
    const VkClearValue clear[] = {{.color = {}}, {.depthStencil = {1, 0}}};
    const VkRenderPassBeginInfo begin{.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                      .renderPass = pass_,
                                      .framebuffer = framebuffer_,
                                      .renderArea = {{}, {size_, size_}},
                                      .clearValueCount = count(clear),
                                      .pClearValues = clear};
    vkCmdBeginRenderPass(commands, &begin, VK_SUBPASS_CONTENTS_INLINE);
    record(commands);
    vkCmdEndRenderPass(commands);
    const VkBufferImageCopy all{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                .imageExtent = {size_, size_, 1}};
    vkCmdCopyImageToBuffer(commands, colour_.handle, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                           pixels_.handle, 1, &all);
  });
  std::vector<std::array<std::uint8_t, 4>> pixels(std::size_t{size_} * size_);
  std::memcpy(pixels.data(), pixels_.bytes, std::span(pixels).size_bytes());
  return pixels;
}

}  // namespace esslc::test
