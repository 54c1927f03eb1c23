#include "translator/link/data_type.h"

#include <optional>
#include <utility>

namespace esslc::link {
namespace {

struct ScalarSpelling {
  ScalarType type;
  std::string_view keyword;
  std::string_view prefix;  // of its vectors, matrices and textures
};

constexpr ScalarSpelling scalar_spellings[] = {
    {ScalarType::float32, "float", ""},    {ScalarType::int32, "int", "i"},
    {ScalarType::uint32, "uint", "u"},     {ScalarType::boolean, "bool", "b"},
    {ScalarType::float64, "double", "d"},  {ScalarType::float16, "float16_t", "f16"},
    {ScalarType::int8, "int8_t", "i8"},    {ScalarType::uint8, "uint8_t", "u8"},
    {ScalarType::int16, "int16_t", "i16"}, {ScalarType::uint16, "uint16_t", "u16"},
    {ScalarType::int64, "int64_t", "i64"}, {ScalarType::uint64, "uint64_t", "u64"},
};

// Reads a keyword from left to right.
class KeywordReader {
 public:
  explicit KeywordReader(std::string_view keyword) : rest_(keyword) {}

  // The keyword, if all of it is a vector, a matrix or a texture of this scalar.
  std::optional<DataType> composite_of(const ScalarSpelling& scalar) {
    DataType type{.kind = DataType::Kind::value, .scalar = scalar.type};
    const bool is_read = take(scalar.prefix) && (take_value(type) || take_texture(type));
    return is_read && rest_.empty() ? std::optional(type) : std::nullopt;
  }

 private:
  bool take(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  bool take_size(std::uint8_t& size) {
    if (rest_.empty() || rest_[0] < '2' || rest_[0] > '4') return false;
    size = static_cast<std::uint8_t>(rest_[0] - '0');
    rest_.remove_prefix(1);
    return true;
  }

  bool take_value(DataType& type) {
    if (take("vec")) return take_size(type.rows);
    if (!take("mat") || !take_size(type.columns)) return false;
    type.rows = type.columns;
    return !take("x") || take_size(type.rows);
  }

  bool take_texture(DataType& type) {
    if (take("sampler")) {
      type.kind = DataType::Kind::sampler;
    } else if (take("texture")) {
      type.kind = DataType::Kind::texture;
    } else if (take("image")) {
      type.kind = DataType::Kind::image;
    } else if (take("subpassInput")) {
      type.kind = DataType::Kind::subpass_input;
    } else {
      return false;
    }
    type.shape = type.kind == DataType::Kind::subpass_input ? TextureShape::flat : take_shape();
    type.is_multisampled = take("MS");
    type.is_layered = take("Array");
    type.is_shadow = take("Shadow");
    return type.shape != TextureShape::none;
  }

  TextureShape take_shape() {
    static constexpr std::pair<std::string_view, TextureShape> shapes[] = {
        {"2DRect", TextureShape::rectangle}, {"2D", TextureShape::flat},
        {"Cube", TextureShape::cube},        {"3D", TextureShape::volume},
        {"1D", TextureShape::line},          {"Buffer", TextureShape::buffer},
        {"ExternalOES", TextureShape::flat},
    };
    for (const auto& [spelling, shape] : shapes) {
      if (take(spelling)) return shape;
    }
    return TextureShape::none;
  }

  std::string_view rest_;
};

}  // namespace

DataType data_type_of(std::string_view keyword) {
  for (const ScalarSpelling& scalar : scalar_spellings) {
    if (keyword == scalar.keyword) return {.kind = DataType::Kind::value, .scalar = scalar.type};
    if (const auto type = KeywordReader(keyword).composite_of(scalar)) return *type;
  }
  if (keyword == "sampler") return {.kind = DataType::Kind::sampler_state};
  if (keyword == "accelerationStructureEXT") {
    return {.kind = DataType::Kind::acceleration_structure};
  }
  return {};
}

}  // namespace esslc::link
