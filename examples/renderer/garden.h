#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace example {

using Vec3 = std::array<float, 3>;
using Vec4 = std::array<float, 4>;

// What the vertex shader looks up by gl_DrawID.
struct Placement {
  std::array<Vec4, 3> transform;  // rows
  Vec4 colour;
};

// Meshes that share two buffers. Mesh i has counts[i] indices, from byte offsets[i] on.
struct Garden {
  std::vector<Vec3> positions;
  std::vector<std::uint32_t> indices;
  std::vector<std::int32_t> counts;
  std::vector<std::int32_t> offsets;
  std::vector<Placement> placements;
};

// Spires, no two alike, set out on a disc of radius 1 as a sunflower sets its seeds.
Garden grow_garden(int mesh_count);

}  // namespace example
