#include "tests/vulkan/scene.h"

#include <bit>
#include <cstring>
#include <random>

namespace esslc::test {
namespace {

std::mt19937 random_for(const std::string& name) {
  std::seed_seq seed(name.begin(), name.end());
  return std::mt19937(seed);
}

// Sixteenths, so that sums and products are exact in any order. True is not always 1.
double invent(std::mt19937& random, Shape::Kind kind) {
  const auto number = static_cast<double>(random() % 16);
  if (kind == Shape::Kind::boolean) return number < 8 ? 0 : number;
  return kind == Shape::Kind::floating ? number / 16 : number;
}

}  // namespace

Shape::Shape(std::string_view type) {
  if (type.starts_with('i')) kind = Kind::integer;
  if (type.starts_with('u')) kind = Kind::unsigned_integer;
  if (type.starts_with('b')) kind = Kind::boolean;
  const auto has = [type](std::string_view part) { return type.find(part) != type.npos; };
  if (has("sampler")) {
    texture = Texture::flat;
    if (has("3D")) texture = Texture::volume;
    if (has("Cube")) texture = Texture::cube;
    if (has("Array")) texture = Texture::layered;
    is_shadow = has("Shadow");
  } else if (has("vec") || has("mat")) {
    rows = type.back() - '0';
    if (has("mat")) columns = type[3] - '0';
  }
}

std::vector<std::uint32_t> Values::of(const ReflectedVariable& variable) const {
  const Shape shape(variable.type);
  std::vector<double> numbers;
  if (const auto found = given.find(variable.name); found != given.end()) numbers = found->second;
  const std::size_t count = std::size_t{shape.columns} * shape.rows * variable.size;
  if (invents_others) {
    std::mt19937 random = random_for(variable.name);
    while (numbers.size() < count) numbers.push_back(invent(random, shape.kind));
  }
  numbers.resize(count);

  std::vector<std::uint32_t> bits;
  bits.reserve(count);
  for (const double number : numbers) {
    bits.push_back(shape.kind == Shape::Kind::floating
                       ? std::bit_cast<std::uint32_t>(static_cast<float>(number))
                       : static_cast<std::uint32_t>(static_cast<std::int64_t>(number)));
  }
  return bits;
}

std::vector<Uniform> members_of(const UniformBlock& block, const Reflection& reflection) {
  const std::size_t bracket = block.name.find('[');
  const std::string index = bracket == std::string::npos ? "" : block.name.substr(bracket);
  const std::string owner = block.name.substr(0, bracket) + (index.empty() ? "" : "[0]");
  std::vector<Uniform> members;
  for (const Uniform& uniform : reflection.uniforms) {
    if (uniform.member && uniform.member->block == owner) {
      members.emplace_back(uniform).name += index;
    }
  }
  return members;
}

void write_member(const Uniform& uniform, const BlockMember& member, const Values& values,
                  std::byte* block) {
  const Shape shape(uniform.type);
  const std::uint32_t column_step = member.is_row_major ? 4 : member.matrix_stride;
  const std::uint32_t row_step = member.is_row_major ? member.matrix_stride : 4;
  std::uint32_t i = 0;
  for (const std::uint32_t bits : values.of(uniform)) {
    const std::uint32_t offset = i / shape.rows / shape.columns * member.array_stride +
                                 i / shape.rows % shape.columns * column_step +
                                 i % shape.rows * row_step;
    std::memcpy(block + member.offset + offset, &bits, sizeof bits);
    ++i;
  }
}

TextureLevel::TextureLevel(const Uniform& sampler, std::uint32_t element, std::uint32_t level)
    : side(1U << (count - 1 - level)), depth(1), layers(1) {
  const Shape shape(sampler.type);
  if (shape.texture == Shape::Texture::volume) depth = side;
  if (shape.texture == Shape::Texture::cube) layers = 6;
  if (shape.texture == Shape::Texture::layered) layers = 3;
  std::mt19937 random = random_for(sampler.name + std::to_string(element * count + level));
  texels.resize(std::size_t{side} * side * depth * layers);
  for (std::uint32_t& texel : texels) {
    texel = shape.is_shadow
                ? std::bit_cast<std::uint32_t>(static_cast<float>(invent(random, shape.kind)))
                : static_cast<std::uint32_t>(random());
  }
}

}  // namespace esslc::test
