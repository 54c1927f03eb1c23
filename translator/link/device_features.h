#pragma once

#include <cstdint>
#include <span>

#include <esslc/reflection.h>

namespace esslc::link {

// Keeps both lists sorted by name, and without repeats.
void add_device_feature(PipelineState& state, DeviceFeature feature);

// Adds the features of a Vulkan device that the capabilities of a SPIR-V module call for.
void add_device_features(PipelineState& state, std::span<const std::uint32_t> spirv);

}  // namespace esslc::link
