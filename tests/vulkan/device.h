// Headless Vulkan for tests and the example. It knows nothing of esslc.
#pragma once

#include <vulkan/vulkan.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace esslc::test {

// Throws std::runtime_error unless the call succeeded.
void require_success(VkResult result);

// Its message lists the features that were asked for, of which the driver lacks some.
struct MissingFeature : std::runtime_error {
  using std::runtime_error::runtime_error;
};

enum class Validation : std::uint8_t { off, on };

// Lavapipe, with only the features that are named and those that multi-draws need.
class VulkanDevice {
 public:
  // Throws MissingFeature, or std::runtime_error if the driver or the validation layer is missing.
  VulkanDevice(std::span<const std::string> features, Validation validation);
  ~VulkanDevice();
  VulkanDevice(const VulkanDevice&) = delete;
  VulkanDevice& operator=(const VulkanDevice&) = delete;

  VkDevice handle() const { return device_; }

  // Records commands, and waits until they have run.
  void run(const std::function<void(VkCommandBuffer)>& record) const;

  // What the validation layer has objected to since the last call.
  std::string take_complaints();

 private:
  void create_instance(Validation validation);
  void create_device(std::span<const std::string> features);

  VkInstance instance_ = VK_NULL_HANDLE;
  VkDebugUtilsMessengerEXT messenger_ = VK_NULL_HANDLE;
  VkDevice device_ = VK_NULL_HANDLE;
  VkCommandPool pool_ = VK_NULL_HANDLE;
  std::string complaints_;
};

// Makes objects, and destroys them all when it ends.
class VulkanScope {
 public:
  explicit VulkanScope(const VulkanDevice& device) : device_(device) {}
  ~VulkanScope();
  VulkanScope(const VulkanScope&) = delete;
  VulkanScope& operator=(const VulkanScope&) = delete;

  const VulkanDevice& device() const { return device_; }

  // `scope.make(vkCreateSampler, vkDestroySampler, info)`
  template <class Handle, class Info>
  Handle make(VkResult (*create)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
              void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*), const Info& info) {
    Handle handle{};
    require_success(create(device_.handle(), &info, nullptr, &handle));
    adopt(handle, destroy);
    return handle;
  }

  template <class Handle>
  void adopt(Handle handle, void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*)) {
    destructors_.emplace_back([=, device = device_.handle()] { destroy(device, handle, nullptr); });
  }

  // One for any use, and its memory.
  struct Buffer {
    VkBuffer handle;
    std::byte* bytes;
  };
  Buffer buffer(std::size_t size);

  template <class Range>
  VkBuffer buffer_of(const Range& items) {
    return filled_buffer(std::as_bytes(std::span(items)));
  }

  struct Image {
    VkImage handle;
    VkImageView view;
    VkImageSubresourceRange whole;
  };
  Image image(VkImageViewType type, VkFormat format, VkExtent3D size, VkImageUsageFlags usage,
              std::uint32_t levels = 1, std::uint32_t layers = 1);

 private:
  VkBuffer filled_buffer(std::span<const std::byte> bytes);
  VkDeviceMemory allocate(const VkMemoryRequirements& requirements);

  const VulkanDevice& device_;
  std::vector<std::function<void()>> destructors_;
};

// What varies among the pipelines of a canvas.
struct PipelineParts {
  std::array<std::string, 2> spirv;  // of the vertex and the fragment stage
  VkPipelineLayout layout = VK_NULL_HANDLE;
  std::vector<VkVertexInputBindingDescription> vertex_buffers;
  std::vector<VkVertexInputAttributeDescription> attributes;
  VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
  VkFrontFace front_face = VK_FRONT_FACE_CLOCKWISE;
  bool has_last_provoking_vertex = false;
  bool tests_depth = false;
  bool inverts_y = false;  // as Direct3D does
  float near = 0;
  float far = 1;
};

// A square RGBA8 colour buffer with a depth buffer.
class VulkanCanvas {
 public:
  VulkanCanvas(VulkanScope& scope, std::uint32_t size);

  VkRenderPass pass() const { return pass_; }
  VkPipeline pipeline(const PipelineParts& parts);

  // Clears, runs what `record` records, and gives the pixels in the order of memory.
  std::vector<std::array<std::uint8_t, 4>> draw(const std::function<void(VkCommandBuffer)>& record);

 private:
  VulkanScope& scope_;
  std::uint32_t size_;
  VulkanScope::Image colour_;
  VulkanScope::Buffer pixels_;
  VkRenderPass pass_;
  VkFramebuffer framebuffer_;
};

}  // namespace esslc::test
