#pragma once

#include <cstdint>
#include <vector>

namespace esslc::foreign {

// Moves each OpSampledImage down to the look-up that uses it. SPIR-V wants the two in one block,
// and glslang 12 puts the branches of a later argument between them:
//
//   texture(sampler2D(image, linear), is_flipped ? flip(uv) : uv)
void sink_sampled_images(std::vector<std::uint32_t>& words);

}  // namespace esslc::foreign
