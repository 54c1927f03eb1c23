#pragma once

// A program's interface as plain data, from which reflection_builder.h makes its reflection. Both
// front ends fill it in: ours from the IR, and the bridge from glslang's SPIR-V.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <esslc/reflection.h>

#include "translator/base/ids.h"
#include "translator/target/target.h"

namespace esslc::link {

// The size of a buffer is padded to a multiple of this.
inline constexpr std::uint32_t row_size = 16;

struct Dimension {
  std::uint32_t length = 0;  // 0 if it is unsized
  std::uint32_t stride = 0;  // in bytes, where the array lies in a buffer
};

// A global, or a member of a struct or a block.
struct Declarator {
  std::string name;         // in the source
  std::string output_name;  // empty if it is the same; the builder avoids HLSL's and MSL's words
  std::vector<Dimension> dimensions;  // the outermost first

  // Its elements are structs, with these members,
  std::optional<std::size_t> structure;  // in Description::structs
  // or else of this type.
  std::string type;  // "vec3", "sampler2D"
  std::string_view precision;
  bool is_opaque = false;       // it has a binding, and takes no room in a buffer
  std::uint32_t locations = 1;  // that one element takes as an input or an output

  std::uint32_t components = 1;  // of one element

  // Where it lies in a buffer.
  std::uint32_t offset = 0;  // from the start of its struct or block
  std::uint32_t matrix_stride = 0;
  bool is_row_major = false;  // false unless its elements are matrices
};

// Where a global is bound. Parts of an input or an output follow one another from its location.
struct Placement {
  std::optional<std::uint32_t> location;
  std::uint32_t component = 0;
  std::optional<std::uint32_t> loose_offset;  // of a uniform, in esslc_Uniforms
  // One for each element of an array of blocks, or for each opaque part of a uniform, in order.
  // The last serves all that are left.
  std::vector<Binding> bindings;
};

// A block goes by its own name, not by its instance's. Without a `structure`, it lists no members.
struct Global : Declarator {
  enum class Kind : std::uint8_t { attribute, varying, output, uniform, block };

  Kind kind = Kind::uniform;
  Location declared_at = Location::none;
  StageUse stages;
  Placement placement;

  // Of a varying.
  std::string_view interpolation = "smooth";
  bool is_invariant = false;
  // Of an output.
  std::uint32_t index = 0;
  // Of a uniform: the output adds it, and the host must fill it.
  bool is_supplied = false;
  // Of a uniform with an initialiser: the components of all its parts.
  std::vector<double> default_value;

  // Of a block.
  std::uint32_t size = 0;  // to the end of its last member
  std::string_view layout = "std140";
  bool has_instance_name = false;
  bool is_storage = false;
};

struct Description {
  std::vector<std::vector<Declarator>> structs;
  std::vector<Global> globals;          // those that are active, each once, in the order to list
  std::vector<Uniform> added_uniforms;  // listed last; the builder gives each its duty

  // Each has its `builtin`, `source` and `name`. One with an `offset` is in the push constants or
  // in a constant buffer, and the builder makes that its source. The builder gives it its duty too.
  std::vector<DrawParameter> draw_parameters;

  Api api = Api::opengl;  // that the source was written for
  std::uint32_t view_count = 0;
  std::uint32_t push_constant_size = 0;
  std::uint32_t binding_step = 1;  // between the elements of an array of samplers, in WGSL
  bool has_flat_varying = false;
  bool writes_point_size = false;
  bool has_second_source = false;  // a built-in output for dual-source blending
};

// `number` is a binding in the descriptor set `set`, or a slot if the target has those.
inline Binding binding_in(const TargetRow& target, std::uint32_t set, std::uint32_t number,
                          std::uint32_t count = 1) {
  if (target.slots) return {.binding = number, .count = count, .slot = number};
  return {.set = set, .binding = number, .count = count};
}

}  // namespace esslc::link
