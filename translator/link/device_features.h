#pragma once

#include <cstdint>
#include <span>
#include <string_view>

#include <esslc/reflection.h>

namespace esslc::link {

// Keeps the list sorted, and without repeats.
void add_device_feature(PipelineState& state, std::string_view feature);

// Adds the features of a Vulkan device that the capabilities of a SPIR-V module call for.
void add_device_features(PipelineState& state, std::span<const std::uint32_t> spirv);

}  // namespace esslc::link
