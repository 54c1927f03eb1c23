#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

#include "translator/ir/nodes.h"

namespace esslc::link {

// What one lowered stage declares to the host and to the other stage, and where. It starts as that
// stage's share of the program's Bindings. A pass that replaces one of these variables replaces its
// entry, and the writer declares just what it then finds here.
//
// Fragment outputs have their locations in their variables, and are here only if a pass puts them.
struct StageLayout {
  struct Located {
    ir::VariableId variable;
    std::uint32_t location = 0;
    std::uint32_t component = 0;
  };

  // A binding in a descriptor set or, with set 0, a slot.
  struct BindingPoint {
    std::uint32_t set = 0;
    std::uint32_t binding = 0;
  };

  // A buffer whose members are uniforms of the module. It is not declared if it has none.
  struct Buffer {
    struct Member {
      ir::VariableId variable;
      std::uint32_t offset = 0;
    };

    std::string_view name;
    std::string_view instance_name;     // empty if it needs none
    std::optional<BindingPoint> point;  // else it is the push constants
    std::vector<Member> members;
  };

  // One of the shader's own blocks, or an element of an array of them.
  struct Block {
    ir::VariableId variable;
    std::uint32_t element = 0;
    NameId instance_name = NameId::none;
    BindingPoint point;
  };

  // A sampler or an array of them. A struct has an entry for each one inside it, in order, until
  // separate_samplers takes it apart.
  struct Sampler {
    ir::VariableId variable;
    BindingPoint point;
    std::uint32_t first_state = 0;      // its index in `states`, if it has a state
    std::uint32_t sampler_binding = 0;  // where samplers are apart, `point` is the texture's
  };

  std::vector<Located> attributes;
  std::vector<Located> varyings;
  std::vector<Located> colours;  // with Gap::composite_interface
  Buffer draw_constants;
  Buffer loose_uniforms;
  Buffer sampler_states;
  std::vector<Block> blocks;
  std::vector<Sampler> samplers;
  std::uint32_t binding_step =
      1;  // from one of an array of samplers to the next, if they are apart

  // Members of those buffers that the source lacks, for the passes that need them; else `none`.
  ir::VariableId height = ir::VariableId::none;
  ir::VariableId first_vertex = ir::VariableId::none;
  ir::VariableId base_instance = ir::VariableId::none;
  ir::VariableId states = ir::VariableId::none;
};

}  // namespace esslc::link
