#include "translator/passes/place_interface.h"

#include <string>

#include "translator/link/generated_names.h"
#include "translator/passes/build.h"
#include "translator/target/draw_parameters.h"

namespace esslc::passes {

using namespace ir;
using link::StageLayout;

namespace {

class InterfacePlacer {
 public:
  InterfacePlacer(Module& module, const link::Bindings& bindings, const Options& options,
                  StageLayout& layout)
      : module_(module),
        bindings_(bindings),
        chosen_(options.bindings),
        target_(row_of(options.target)),
        layout_(layout) {}

  void run() {
    layout_.height = layout_.first_vertex = layout_.base_instance = layout_.states =
        VariableId::none;
    place_attributes();
    place_varyings();
    place_draw_constants();
    place_loose_uniforms();
    place_blocks();
    place_samplers();
    place_sampler_states();
  }

 private:
  bool is_vertex() const { return module_.stage == Stage::vertex; }

  StageLayout::BindingPoint point_at(std::uint32_t set, std::uint32_t binding) const {
    return {target_.slots ? 0 : set, binding};
  }

  // HLSL and MSL name the members of a buffer through its instance.
  void start_buffer(StageLayout::Buffer& buffer, std::string_view name,
                    std::string_view instance_name, StageLayout::BindingPoint point) const {
    buffer.name = name;
    buffer.instance_name = target_.is_cross_compiled() ? instance_name : "";
    buffer.point = point;
    buffer.members.clear();
  }

  VariableId declare_uniform(std::string_view name, Type type) {
    const VariableId id = make_variable(module_, name, type, Precision::high, Storage::uniform);
    declare_first(module_, id);
    return id;
  }

  void place_attributes() {
    layout_.attributes.clear();
    if (!is_vertex()) return;
    for (const auto& [id, location] : bindings_.attributes) {
      layout_.attributes.push_back({id, location});
    }
    if (bindings_.draw_id_location) {
      layout_.attributes.push_back(
          {module_.builtin(BuiltinVariable::draw_id), *bindings_.draw_id_location});
    }
  }

  // Both stages declare every varying that has a location, as Direct3D matches them by their order.
  void place_varyings() {
    const Storage storage = is_vertex() ? Storage::output : Storage::input;
    for (const Declaration line : module_.declarations) {
      if (line.kind == Declaration::Kind::variable && module_[line.variable()].storage == storage) {
        module_[line.variable()].storage = Storage::global;
      }
    }
    layout_.varyings.clear();
    for (const link::PlacedVarying& placed : bindings_.varyings) {
      const VariableId id = placed.in(module_.stage);
      if (id == VariableId::none) continue;
      Variable& varying = module_[id];
      varying.storage = storage;
      varying.interpolation = placed.declaration->interpolation;
      varying.sampling = placed.declaration->sampling;
      layout_.varyings.push_back({id, placed.location, placed.component});
    }
  }

  void place_draw_constants() {
    StageLayout::Buffer& buffer = layout_.draw_constants;
    start_buffer(buffer, draw_buffer_name, "esslc_D",
                 point_at(chosen_.uniform_set, bindings_.draw_slot));
    if (target_.has_push_constants()) buffer.point.reset();
    if (!is_vertex()) return;
    for (const auto& [builtin, offset] : bindings_.draw_constants) {
      VariableId id = module_.builtin(builtin);
      if (builtin == BuiltinVariable::vertex_id) {
        id = layout_.first_vertex = declare_uniform(first_vertex_name, int_type);
      } else if (builtin == BuiltinVariable::base_instance &&
                 target_.has(Convention::base_instance_from_host)) {
        if (module_.active_builtin(builtin) == VariableId::none) {
          id = declare_uniform(base_instance_name, int_type);
        }
        layout_.base_instance = id;
      }
      buffer.members.push_back({id, offset});
    }
  }

  // A stage declares only the members that it reads, at the offsets that both stages share.
  void place_loose_uniforms() {
    StageLayout::Buffer& buffer = layout_.loose_uniforms;
    start_buffer(buffer, loose_block_name, "esslc_U",
                 point_at(chosen_.uniform_set, bindings_.loose_binding));
    for (const link::LooseUniform& uniform : bindings_.loose_uniforms) {
      const VariableId id = uniform.in(module_.stage);
      if (id == VariableId::none) continue;
      if (uniform.supplied != nullptr) {
        replace_builtin(module_, id, uniform.supplied->name, Storage::uniform);
      }
      buffer.members.push_back({id, uniform.offset});
    }
    if (bindings_.height_offset && !is_vertex()) {
      layout_.height = declare_uniform(height_name, float_type);
      buffer.members.push_back({layout_.height, *bindings_.height_offset});
    }
    // The struct of gl_DepthRange is now the shader's own, and needs a name that it could have.
    for (const StructId id : module_.structs.ids()) {
      if (module_.text(module_[id].name) == "gl_DepthRangeParameters") {
        module_[id].name = module_.names().intern("esslc_DepthRangeParameters");
      }
    }
  }

  void place_blocks() {
    layout_.blocks.clear();
    for (const link::BoundBlock& block : bindings_.blocks) {
      const VariableId id = block.in(module_.stage);
      if (id == VariableId::none) continue;
      layout_.blocks.push_back({id, block.element, instance_name_of(module_[id], block),
                                point_at(chosen_.uniform_set, block.binding)});
    }
  }

  NameId instance_name_of(const Variable& instance, const link::BoundBlock& block) {
    // In HLSL `light.colour` becomes the global light_colour, which the shader may have too.
    if (target_.has(Convention::unscoped_buffers) ||
        (instance.name == NameId::none && target_.is_cross_compiled())) {
      return module_.names().intern("esslc_B" + std::to_string(block.binding));
    }
    if (!instance.type.is_array()) return instance.name;
    return module_.names().intern(std::string(module_.text(instance.name)) + '_' +
                                  std::to_string(block.element));
  }

  void place_samplers() {
    layout_.samplers.clear();
    layout_.binding_step = bindings_.binding_step;
    for (const link::BoundSampler& sampler : bindings_.samplers) {
      const VariableId id = sampler.in(module_.stage);
      if (id == VariableId::none) continue;
      layout_.samplers.push_back({id, point_at(chosen_.sampler_set, sampler.binding),
                                  sampler.first_state, sampler.sampler_binding});
    }
  }

  void place_sampler_states() {
    const link::SamplerStates& states = bindings_.sampler_states;
    start_buffer(layout_.sampler_states, state_buffer_name, "esslc_S",
                 point_at(chosen_.uniform_set, states.slot));
    if (!states.is_read_by[index_of(module_.stage)]) return;
    layout_.states =
        declare_uniform(state_array_name, link::SamplerStates::type.array_of(states.count));
    layout_.sampler_states.members.push_back({layout_.states});
  }

  Module& module_;
  const link::Bindings& bindings_;
  const BindingOptions& chosen_;
  const TargetRow& target_;
  StageLayout& layout_;
};

}  // namespace

void place_interface(Module& module, const link::Bindings& bindings, const Options& options,
                     StageLayout& layout) {
  InterfacePlacer(module, bindings, options, layout).run();
}

}  // namespace esslc::passes
