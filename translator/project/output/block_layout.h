#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include <esslc/reflection.h>

namespace esslc::project {

// A block, or a member of one, as C must declare it to have the same bytes.
struct CLayout {
  std::string_view name;     // in the shader
  std::uint32_t offset = 0;  // within its struct
  std::uint32_t element_size = 0;
  // The outermost first. A matrix's columns and a vector's components count, with their padding.
  std::vector<std::uint32_t> lengths;
  const Uniform* value = nullptr;  // if its elements are scalars,
  std::vector<CLayout> members;    // or else they are structs

  std::uint32_t size() const;
  std::string_view scalar_type() const;  // "float"
  std::string signature() const;         // the same for the same declaration
};

struct BlockLayout {
  CLayout layout;  // an array of blocks has one
  bool holds_loose_uniforms = false;
};

// Rebuilds the structs and arrays that reflection lists member by member, and refers to its text.
// It leaves out arrays without a size, blocks whose offsets only a GL driver knows, and blocks that
// C cannot declare.
std::vector<BlockLayout> block_layouts_of(const Reflection& reflection);

}  // namespace esslc::project
