#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <esslc/options.h>

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"
#include "translator/link/footprint.h"
#include "translator/link/layout.h"
#include "translator/link/shadow_levels.h"
#include "translator/target/target.h"

namespace esslc::link {

// Something for the vertex stage, then for the fragment stage.
template <class T>
using PerStage = std::array<T, 2>;

// One global of a program, as each stage knows it: `none` where a stage does not use it.
struct Shared {
  PerStage<ir::VariableId> variables{};

  ir::VariableId in(Stage stage) const { return variables[index_of(stage)]; }
  PerStage<bool> stages() const {
    return {variables[0] != ir::VariableId::none, variables[1] != ir::VariableId::none};
  }
  // The first stage that uses it.
  Stage owner() const {
    return in(Stage::vertex) != ir::VariableId::none ? Stage::vertex : Stage::fragment;
  }
};

struct PlacedAttribute {
  ir::VariableId variable;
  std::uint32_t location = 0;
};

struct PlacedVarying : Shared {
  const ir::Variable* declaration = nullptr;  // the fragment shader's, whose qualifiers count
  std::uint32_t location_count = 0;
  std::uint32_t location = 0;
  std::uint32_t component = 0;
};

// A built-in variable that OpenGL fills in, and that another API leaves to the host.
struct SuppliedUniform {
  BuiltinVariable builtin;
  std::string_view name;  // in the output
};

// A member of the block of loose uniforms.
struct LooseUniform : Shared {
  std::uint32_t offset = 0;
  const SuppliedUniform* supplied = nullptr;  // null if the shader declares it
};

// A uniform block, or one element of an array of them.
struct BoundBlock : Shared {
  std::uint32_t element = 0;
  std::uint32_t binding = 0;
};

// A sampler or an array of them. Those inside one variable follow one another, in order.
struct BoundSampler : Shared {
  std::string name;  // "lights[1].map", "shadows[0]"
  Type type;
  std::uint32_t binding = 0;
  std::uint32_t sampler_binding = 0;  // with Convention::samplers_apart
  std::uint32_t first_state = 0;      // its index among the SamplerStates, if it has any
};

// Shader model 5 and WGSL cannot sample integers, nor can the first compare depths at a chosen
// level, so the shader picks the texels itself. For that the host gives it each such sampler's wrap
// modes and filter, in a buffer of their own.
struct SamplerStates {
  static constexpr Type type = Type::vector(Base::integer, 4);
  static constexpr std::uint32_t stride = 16;

  PerStage<bool> is_read_by{};
  std::uint32_t count = 0;  // 0 if there is no such buffer
  std::uint32_t slot = 0;
};

// Whether a sampler of this type, or each of an array, has a state where there is such a buffer.
constexpr bool has_state(Type sampler, const TargetRow& target) {
  if (is_fetchable_shadow(sampler)) return target.has(Convention::shadow_levels_by_fetch);
  const SamplerTraits traits = sampler_traits(sampler.base());
  return traits.texel != Base::floating && !is_desktop_sampler(sampler.base()) &&
         (traits.shape != SamplerShape::cube || target.has(Convention::integer_cubes_as_layers));
}

// A value that the host pushes for each draw. Its place never varies, so that one pipeline layout
// serves every program.
struct DrawConstant {
  BuiltinVariable builtin;  // `vertex_id` stands for the number of the first vertex
  std::uint32_t offset;
};

inline constexpr DrawConstant draw_constants[] = {
    {BuiltinVariable::draw_id, 0},
    {BuiltinVariable::base_vertex, 4},
    {BuiltinVariable::base_instance, 8},
    {BuiltinVariable::vertex_id, 12},
};
inline constexpr std::uint32_t draw_buffer_size = 16;

// Where the inputs, outputs and resources of a program lie in any target but GLSL. In HLSL and MSL
// a binding is a slot. docs/vulkan.md has the rules. Reflection reports this to the host, and the
// passes make each stage follow it.
struct Bindings {
  std::vector<PlacedAttribute> attributes;
  std::optional<std::uint32_t> draw_id_location;  // if an attribute stands in for gl_DrawID
  std::vector<PlacedVarying> varyings;  // a vertex output that is not here is read by nothing
  // The lengths of gl_ClipDistance and gl_CullDistance, where a program's fragment shader reads
  // them. Otherwise, and for a stage on its own, 0.
  std::array<std::uint32_t, 2> distances_read{};

  std::vector<LooseUniform> loose_uniforms;
  std::optional<std::uint32_t> height_offset;  // of the framebuffer's height, among those
  std::uint32_t loose_size = 0;                // 0 if there is no such block
  PerStage<bool> reads_loose_uniforms{};
  std::uint32_t loose_binding = 0;

  std::vector<BoundBlock> blocks;
  std::vector<BoundSampler> samplers;
  SamplerStates sampler_states;

  std::vector<DrawConstant> draw_constants;
  std::uint32_t draw_slot = 0;  // of their buffer, unless they are push constants

  std::uint32_t binding_step = 1;  // from one binding to the next that is this program's
};

// One stage, before any pass has run. The module is null if the other stage is on its own.
struct StageToBind {
  const ir::Module* module = nullptr;
  Diagnostics* diagnostics = nullptr;
};

// Assigns locations, offsets and bindings. It keeps its memory between calls.
class Binder {
 public:
  // The result is valid until the next call, and is of no use if an error was reported.
  const Bindings& bind(const PerStage<StageToBind>& stages, const Options& options);

 private:
  template <class Predicate>
  std::span<const Shared> match(const Predicate& is_wanted);
  const ir::Variable& variable_of(const Shared& shared) const;
  const StageToBind& owner_of(const Shared& shared) const {
    return stages_[index_of(shared.owner())];
  }
  Footprint footprint_of(const Shared& shared) {
    return footprints_[index_of(shared.owner())]->of(variable_of(shared).type);
  }
  bool is_alone() const { return stages_[0].module == nullptr || stages_[1].module == nullptr; }
  Diagnostics& diagnostics() const { return *stages_[stages_[0].module ? 0 : 1].diagnostics; }

  void place_attributes();
  void place_varyings();
  void find_draw_constants();
  void gather_uniforms();
  void gather_supplied_uniforms(Placer& placer);
  void add_loose_uniform(const Shared& shared, const SuppliedUniform* supplied, Placer& placer);
  void add_samplers(const Shared& shared);
  void gather_sampler_states();
  void gather_blocks();
  void number_descriptors();
  void number_slots(const SlotLimits& limits);

  PerStage<StageToBind> stages_;
  PerStage<std::optional<Std140>> layouts_;
  PerStage<std::optional<Footprints>> footprints_;
  const Options* options_ = nullptr;
  const TargetRow* target_ = nullptr;
  Bindings bindings_;
  std::vector<Shared> matches_;
  std::vector<std::uint32_t> match_by_name_;  // one more than the index; all 0 between matches
};

}  // namespace esslc::link
