// Seeded geometry and batches for the draw tests. Nothing here needs a driver.
#pragma once

#include <epoxy/gl.h>

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include <esslc/draw.hpp>

namespace esslc::test {

enum class Call : std::uint8_t {
  arrays,
  elements,
  arrays_instanced,
  elements_instanced,
  arrays_based,
  elements_based,
  one_arrays_instanced,
  one_elements_instanced,
};

inline constexpr std::array all_calls = {Call::arrays,
                                         Call::elements,
                                         Call::arrays_instanced,
                                         Call::elements_instanced,
                                         Call::arrays_based,
                                         Call::elements_based,
                                         Call::one_arrays_instanced,
                                         Call::one_elements_instanced};

constexpr bool is_indexed(Call call) { return static_cast<int>(call) % 2 == 1; }
constexpr bool is_instanced(Call call) { return call >= Call::arrays_instanced; }
constexpr bool is_based(Call call) {
  return call == Call::arrays_based || call == Call::elements_based;
}
constexpr bool is_single(Call call) { return call >= Call::one_arrays_instanced; }

inline constexpr std::array<GLenum, 3> index_types = {GL_UNSIGNED_BYTE, GL_UNSIGNED_SHORT,
                                                      GL_UNSIGNED_INT};
int index_size(GLenum type);

inline constexpr int vertex_count = 300;
inline constexpr int index_count = 120;  // the first half has no restart
inline constexpr std::uint32_t restart = 0xFFFFFFFF;

// `vertex_count` items of two floats, and of three. No pixel centre lies on a line between two
// positions, so every rasterizer fills the same triangles.
std::vector<float> positions();
std::vector<float> instance_data();
std::vector<std::uint32_t> indices();
std::vector<std::uint8_t> index_bytes(GLenum type);

struct Recipe {
  Call call = Call::arrays;
  GLenum mode = GL_TRIANGLES;
  GLenum type = GL_UNSIGNED_SHORT;
  GLuint divisor = 0;  // of the `instance` attribute
  bool with_restarts = false;
  int size = 16;
  std::vector<int> empty_draws;
  std::size_t list_offset = 0;  // each list gets another multiple of it
  unsigned seed = 1;
};

std::string describe(const Recipe& recipe);

// Lists that a call lacks hold the values that it implies.
struct Draws {
  explicit Draws(const Recipe& from);

  // Makes the recipe's call.
  draw::Result issue(draw::Context& context) const;

  Recipe recipe;
  std::vector<std::int32_t> starts;
  std::vector<std::int32_t> counts;
  std::vector<std::int32_t> instance_counts;
  std::vector<std::int32_t> base_vertices;
  std::vector<std::uint32_t> base_instances;
};

}  // namespace esslc::test
