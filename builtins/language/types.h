#pragma once

#include <cstdint>
#include <string_view>

namespace esslc {

enum class Base : std::uint8_t {
  error,  // of an expression that was reported; never in a valid shader
  none,   // void
  boolean,
  integer,
  unsigned_integer,
  floating,
  sampler_2d,
  sampler_3d,
  sampler_cube,
  sampler_2d_array,
  isampler_2d,
  isampler_3d,
  isampler_cube,
  isampler_2d_array,
  usampler_2d,
  usampler_3d,
  usampler_cube,
  usampler_2d_array,
  sampler_2d_shadow,
  sampler_cube_shadow,
  sampler_2d_array_shadow,
  sampler_external,
  // Those that only desktop GLSL has.
  sampler_1d,
  sampler_1d_array,
  sampler_2d_rect,
  sampler_buffer,
  sampler_2d_ms,
  sampler_2d_ms_array,
  isampler_1d,
  isampler_1d_array,
  isampler_2d_rect,
  isampler_buffer,
  isampler_2d_ms,
  isampler_2d_ms_array,
  usampler_1d,
  usampler_1d_array,
  usampler_2d_rect,
  usampler_buffer,
  usampler_2d_ms,
  usampler_2d_ms_array,
  sampler_1d_shadow,
  sampler_1d_array_shadow,
  sampler_2d_rect_shadow,
  structure,
};

enum class SamplerShape : std::uint8_t {
  flat,
  volume,
  cube,
  layered,
  // Of desktop GLSL.
  line,
  layered_line,
  rectangle,
  buffer,
  multisampled,
  layered_multisampled,
};

constexpr bool is_desktop_sampler(Base base) {
  return base >= Base::sampler_1d && base < Base::structure;
}

enum class Precision : std::uint8_t { none, low, medium, high };

enum class StructId : std::uint16_t { none };

// ESSL 3.00 has no arrays of arrays, so a whole type fits in one register and needs no table.
// Precision is not part of it.
class Type {
 public:
  constexpr Type() = default;

  static constexpr Type scalar(Base base) { return {base, 1, 1}; }
  // One row is a scalar.
  static constexpr Type vector(Base base, unsigned rows) { return {base, 1, rows}; }
  static constexpr Type matrix(unsigned columns, unsigned rows) {
    return {Base::floating, columns, rows};
  }
  static constexpr Type of(StructId structure) {
    return Type(scalar(Base::structure).bits_ | static_cast<std::uint64_t>(structure) << 16);
  }

  // These four describe an array's elements.
  constexpr Base base() const { return static_cast<Base>(bits_ & 0xFF); }
  constexpr unsigned columns() const { return bits_ >> 12 & 15; }
  constexpr unsigned rows() const { return bits_ >> 8 & 15; }
  constexpr StructId structure() const { return static_cast<StructId>(bits_ >> 16 & 0xFFFF); }
  // 0 if it is no array.
  constexpr std::uint32_t length() const { return static_cast<std::uint32_t>(bits_ >> 32); }
  // 1 if it is no array.
  constexpr std::uint32_t element_count() const { return is_array() ? length() : 1; }

  constexpr bool is_error() const { return base() == Base::error; }
  constexpr bool is_void() const { return base() == Base::none; }
  constexpr bool is_array() const { return length() != 0; }
  // These are false for every array.
  constexpr bool is_basic() const { return !is_array() && holds_basic(); }
  constexpr bool is_scalar() const { return is_basic() && rows() == 1; }
  constexpr bool is_vector() const { return !is_array() && columns() == 1 && rows() > 1; }
  constexpr bool is_matrix() const { return !is_array() && columns() > 1; }
  constexpr bool is_struct() const { return !is_array() && holds_struct(); }
  constexpr bool is_sampler() const { return !is_array() && holds_sampler(); }
  // These are true for arrays of such elements too. Basic: a scalar, a vector or a matrix.
  constexpr bool holds_basic() const { return base() >= Base::boolean && base() <= Base::floating; }
  constexpr bool holds_number() const {
    return base() >= Base::integer && base() <= Base::floating;
  }
  constexpr bool holds_integer() const {
    return base() == Base::integer || base() == Base::unsigned_integer;
  }
  constexpr bool holds_struct() const { return base() == Base::structure; }
  constexpr bool holds_sampler() const {
    return base() > Base::floating && base() < Base::structure;
  }
  constexpr bool takes_precision() const { return base() > Base::boolean && !holds_struct(); }

  // Of a basic type.
  constexpr unsigned components() const { return columns() * rows(); }

  constexpr Type element() const { return array_of(0); }
  constexpr Type array_of(std::uint32_t length) const {
    return Type((bits_ & UINT32_MAX) | std::uint64_t{length} << 32);
  }
  constexpr Type with_base(Base base) const { return {base, columns(), rows()}; }

  // What `[]` gives of an array, a matrix or a vector, and the number of valid indices.
  constexpr Type indexed() const {
    return is_array() ? element() : vector(base(), is_matrix() ? rows() : 1);
  }
  constexpr std::uint32_t index_limit() const {
    if (is_array()) return length();
    return is_matrix() ? columns() : rows();
  }

  // Equal for equal types: a key for maps.
  constexpr std::uint64_t bits() const { return bits_; }
  constexpr bool operator==(const Type&) const = default;

 private:
  constexpr explicit Type(std::uint64_t bits) : bits_(bits) {}
  constexpr Type(Base base, unsigned columns, unsigned rows)
      : bits_(static_cast<unsigned>(base) | rows << 8 | columns << 12) {}

  // From the lowest bit: the base (8), the rows (4), the columns (4), the struct (16) and the
  // length (32). Given separate members, compilers take a type apart and join it again at each
  // call.
  std::uint64_t bits_ = 0x1100;
};
static_assert(sizeof(Type) == 8);

// The length of an array that is declared without one, until its uses have been seen.
inline constexpr std::uint32_t unknown_length = ~0U;

inline constexpr Type error_type;
inline constexpr Type void_type = Type::scalar(Base::none);
inline constexpr Type bool_type = Type::scalar(Base::boolean);
inline constexpr Type int_type = Type::scalar(Base::integer);
inline constexpr Type uint_type = Type::scalar(Base::unsigned_integer);
inline constexpr Type float_type = Type::scalar(Base::floating);

struct SamplerTraits {
  SamplerShape shape;
  Base texel;
  bool is_shadow;

  constexpr bool operator==(const SamplerTraits&) const = default;
};

constexpr SamplerTraits sampler_traits(Base sampler) {
  switch (sampler) {
    case Base::sampler_2d_shadow: return {SamplerShape::flat, Base::floating, true};
    case Base::sampler_cube_shadow: return {SamplerShape::cube, Base::floating, true};
    case Base::sampler_2d_array_shadow: return {SamplerShape::layered, Base::floating, true};
    case Base::sampler_external: return {SamplerShape::flat, Base::floating, false};
    case Base::sampler_1d_shadow:
    case Base::sampler_1d_array_shadow:
    case Base::sampler_2d_rect_shadow: {
      const int index = static_cast<int>(sampler) - static_cast<int>(Base::sampler_1d_shadow);
      return {static_cast<SamplerShape>(4 + index), Base::floating, true};
    }
    default: break;
  }
  constexpr Base texels[] = {Base::floating, Base::integer, Base::unsigned_integer};
  if (is_desktop_sampler(sampler)) {
    const int index = static_cast<int>(sampler) - static_cast<int>(Base::sampler_1d);
    return {static_cast<SamplerShape>(4 + index % 6), texels[index / 6], false};
  }
  const int index = static_cast<int>(sampler) - static_cast<int>(Base::sampler_2d);
  return {static_cast<SamplerShape>(index % 4), texels[index / 4], false};
}

constexpr bool is_layered(SamplerShape shape) {
  return shape == SamplerShape::layered || shape == SamplerShape::layered_line ||
         shape == SamplerShape::layered_multisampled;
}
constexpr bool is_multisampled(SamplerShape shape) { return shape >= SamplerShape::multisampled; }

// The spelling of anything but a struct, without an array's size: "mat2x3".
std::string_view keyword_of(Type type);
// "highp", or empty for `none`.
std::string_view keyword_of(Precision precision);

}  // namespace esslc
