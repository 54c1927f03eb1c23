#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "translator/ir/module.h"

namespace esslc::link {

inline constexpr std::uint32_t scalar_size = 4;
inline constexpr std::uint32_t vec4_size = 16;

// The room that one value takes in a uniform block, in bytes.
struct Extent {
  std::uint64_t size = 0;
  std::uint32_t alignment = 1;
  std::uint64_t array_stride = 0;   // 0 unless it is an array
  std::uint32_t matrix_stride = 0;  // 0 unless it is a matrix or an array of them
};

// Lays values out one after another: the members of a block, or the fields of a struct.
class Placer {
 public:
  // Gives the value's offset.
  std::uint64_t place(const Extent& extent);
  // The size of everything placed, with the padding at the end.
  std::uint64_t size() const;
  // Where the last value ends, which is what a browser gives as a block's size.
  std::uint64_t end() const { return end_; }

 private:
  std::uint64_t end_ = 0;
};

// The std140 rules, for the types of one module. A sampler takes no room, so that a struct of loose
// uniforms may hold one. Each struct is measured once.
class Std140 {
 public:
  explicit Std140(const ir::Module& module) : module_(module) {}

  // `is_row_major` holds for every matrix in the type. A block's members bring their own.
  Extent extent_of(Type type, bool is_row_major = false);
  Placer place_fields(StructId id, bool is_row_major = false);

 private:
  std::uint64_t size_of(StructId id, bool is_row_major);

  const ir::Module& module_;
  std::vector<std::array<std::uint64_t, 2>> struct_sizes_;  // by id, then by `is_row_major`
};

}  // namespace esslc::link
