// What to draw, said in a way that suits both OpenGL and Vulkan.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <esslc/reflection.h>

namespace esslc::test {

// In the order of memory.
using Picture = std::vector<std::array<std::uint8_t, 4>>;

// A type that reflection names: "ivec3", "mat2x4", "usampler2DArray".
struct Shape {
  enum class Kind : std::uint8_t { floating, integer, unsigned_integer, boolean };
  enum class Texture : std::uint8_t { none, flat, volume, cube, layered };

  explicit Shape(std::string_view type);

  Kind kind = Kind::floating;
  std::uint32_t columns = 1;
  std::uint32_t rows = 1;
  Texture texture = Texture::none;
  bool is_shadow = false;
};

// The values of uniforms and of constant attributes.
struct Values {
  // Each scalar of a variable as its bits, column after column.
  std::vector<std::uint32_t> of(const ReflectedVariable& variable) const;

  std::map<std::string, std::vector<double>> given;
  bool invents_others = true;  // from their names; else they are 0
};

// The elements of an array of blocks get members of different names, and so different values.
std::vector<Uniform> members_of(const UniformBlock& block, const Reflection& reflection);

// Puts a uniform's scalars in its block.
void write_member(const Uniform& uniform, const BlockMember& member, const Values& values,
                  std::byte* block);

// One level of the texture for a sampler: four bytes a texel, invented from the sampler's name.
struct TextureLevel {
  static constexpr std::uint32_t count = 4;

  TextureLevel(const Uniform& sampler, std::uint32_t element, std::uint32_t level);

  std::uint32_t side;
  std::uint32_t depth;   // 1 but in a volume
  std::uint32_t layers;  // or faces
  std::vector<std::uint32_t> texels;
};

struct Draw {
  std::uint32_t first = 0;  // the base vertex, if the scene is indexed
  std::uint32_t count = 0;
  std::uint32_t instances = 1;
  std::uint32_t base_instance = 0;
};

// Of every sampler, by OpenGL's numbers.
struct Sampling {
  enum Wrap : std::uint16_t { repeat = 0x2901, clamp = 0x812F, mirror = 0x8370 };
  enum Filter : std::uint16_t {
    first_level = 0x2600,
    nearest_level = 0x2700,
    bilinear = 0x2701,
    trilinear = 0x2703,
  };
  enum Compare : std::uint16_t { less_or_equal = 0x203, greater = 0x204 };

  // In magnifying too.
  bool blends_texels() const { return filter >= bilinear; }

  std::array<Wrap, 3> wraps = {repeat, repeat, repeat};
  Filter filter = nearest_level;
  Compare compare = less_or_equal;
};

struct Scene {
  std::uint32_t size = 32;
  std::string position_name = "position";  // the one attribute that is not constant
  std::vector<std::array<float, 4>> positions = {{-1, -1, 0, 1}, {3, -1, 0, 1}, {-1, 3, 0, 1}};
  std::vector<Draw> draws = {{0, 3}};
  bool is_indexed = false;  // by 0, 1, 2 and so on
  bool has_points = false;
  bool tests_depth = false;
  float near = 0;
  float far = 1;
  Sampling sampling;
};

}  // namespace esslc::test
