#include "translator/link/webgpu_state.h"

#include <algorithm>
#include <string>
#include <vector>

#include "translator/ir/look_up.h"
#include "translator/ir/walk.h"
#include "translator/link/device_features.h"
#include "translator/link/generated_names.h"

namespace esslc::link {
namespace {

using EntryKind = LayoutEntry::Kind;

std::string sample_type_of(Base base) {
  if (base == Base::floating) return "float";
  return base == Base::integer ? "sint" : "uint";
}

std::string vertex_format_of(Type type) {
  const std::string format = sample_type_of(type.base()) + "32";
  return type.rows() == 1 ? format : format + 'x' + std::to_string(type.rows());
}

// Finds the samplers that are sampled, and not only fetched from or measured.
class SampledFinder {
 public:
  explicit SampledFinder(const ir::Module& module)
      : module_(module),
        is_sampled_(module.variables.id_limit()),
        is_visited_(module.functions.id_limit()) {
    visit(module.main);
  }

  bool is_sampled(ir::VariableId id) const { return is_sampled_[index_of(id)]; }

 private:
  void visit(ir::FunctionId id) {
    if (is_visited_[index_of(id)]) return;
    is_visited_[index_of(id)] = true;
    // The callees are visited after the walk, so that the depths of the two do not multiply.
    std::vector<const ir::Expr*> calls;
    ir::for_each_expr(module_, module_[id].body, [&](const ir::Expr& expr) {
      if (expr.op == ir::Op::call) calls.push_back(&expr);
      if (expr.op == ir::Op::builtin && ir::is_sampling(expr.builtin())) mark(expr.operand(0));
    });
    for (const ir::Expr* call : calls) {
      visit(call->function());
      for (std::uint32_t i = 0; i < call->operand_count; ++i) {
        if (is_sampled(module_[call->function()].parameters[i])) mark(call->operand(i));
      }
    }
  }

  void mark(ir::ExprId sampler) { is_sampled_[index_of(module_.root_variable(sampler))] = true; }

  const ir::Module& module_;
  std::vector<bool> is_sampled_;
  std::vector<bool> is_visited_;
};

class WebGpuState {
 public:
  WebGpuState(PipelineState& state, const PerStage<LoweredStage>& stages, const Bindings& bindings)
      : state_(state), stages_(stages), bindings_(bindings) {}

  void add_buffers(const std::vector<UniformBlock>& blocks) {
    for (const UniformBlock& block : blocks) {
      if (!block.binding) continue;
      add({.name = block.name,
           .set = block.binding->set,
           .binding = block.binding->binding,
           .stages = block.stages,
           .type = "uniform",
           .min_binding_size = block.padded_size,
           .has_dynamic_offset = block.output_name == draw_buffer_name});
    }
  }

  void add_textures(std::uint32_t set) {
    if (bindings_.samplers.empty()) return;
    const std::vector<std::uint32_t> sampled = sampled_bindings();
    for (const BoundSampler& sampler : bindings_.samplers) {
      add_texture(sampler, set, std::ranges::count(sampled, sampler.binding) != 0);
    }
  }

  // From the bindings, which know a matrix as one attribute.
  void add_attributes(const Reflection& reflection) {
    if (stages_[0].module == nullptr) return;
    const ir::Module& module = *stages_[0].module;
    for (const Attribute& attribute : reflection.attributes) {
      const auto placed =
          std::ranges::find(bindings_.attributes, attribute.location, &PlacedAttribute::location);
      const Type type = module[placed->variable].type;
      for (unsigned column = 0; column < type.columns(); ++column) {
        add_attribute(attribute.name, placed->location + column, type);
      }
    }
    for (const DrawParameter& parameter : reflection.draw_parameters) {
      if (parameter.location) add_attribute(parameter.name, *parameter.location, int_type);
    }
  }

  void add_color_targets() {
    if (stages_[1].module == nullptr) return;
    const ir::Module& module = *stages_[1].module;
    for (const auto& [id, location, component] : stages_[1].layout->colours) {
      if (module[id].layout_index == 1) {
        add_device_feature(state_, DeviceFeature::webgpu_dual_source_blending);
      } else {
        state_.color_targets.push_back({location, sample_type_of(module[id].type.base())});
        require("maxColorAttachments", 8, location + 1);
      }
    }
  }

  // Some built-in values take the room of varyings.
  void count_varyings() {
    std::uint32_t locations = 0;
    for (const PlacedVarying& varying : bindings_.varyings) {
      locations = std::max(locations, varying.location + varying.location_count);
    }
    std::uint32_t of_vertex = 0;
    if (const ir::Module* vertex = stages_[0].module) {
      if (const ir::VariableId id = vertex->active_builtin(BuiltinVariable::clip_distance);
          id != ir::VariableId::none) {
        add_device_feature(state_, DeviceFeature::webgpu_clip_distances);
        of_vertex = ((*vertex)[id].type.length() + 3) / 4;
      }
    }
    std::uint32_t of_fragment = 0;
    if (const ir::Module* fragment = stages_[1].module) {
      for (const BuiltinVariable builtin :
           {BuiltinVariable::front_facing, BuiltinVariable::sample_id,
            BuiltinVariable::sample_mask_in}) {
        if (fragment->active_builtin(builtin) != ir::VariableId::none) ++of_fragment;
      }
    }
    require("maxInterStageShaderVariables", 16, locations + std::max(of_vertex, of_fragment));
  }

 private:
  void require(std::string_view name, std::uint32_t by_default, std::uint32_t value) {
    if (value <= by_default) return;
    for (DeviceLimit& limit : state_.device_limits) {
      if (limit.name != name) continue;
      limit.value = std::max(limit.value, value);
      return;
    }
    state_.device_limits.push_back({std::string(name), value});
  }

  void add(const LayoutEntry& entry) {
    struct PerStageLimit {
      std::string_view name;
      std::uint32_t by_default;
    };
    static constexpr PerStageLimit limits[] = {{"maxUniformBuffersPerShaderStage", 12},
                                               {"maxSampledTexturesPerShaderStage", 16},
                                               {"maxSamplersPerShaderStage", 16}};
    PerStage<std::uint32_t>& counts = counts_[index_of(entry.kind)];
    counts[0] += entry.stages.vertex ? 1 : 0;
    counts[1] += entry.stages.fragment ? 1 : 0;
    const PerStageLimit& limit = limits[index_of(entry.kind)];
    require(limit.name, limit.by_default, std::max(counts[0], counts[1]));
    require("maxUniformBufferBindingSize", 65536, entry.min_binding_size);
    require("maxBindGroups", 4, entry.set + 1);
    require("maxBindingsPerBindGroup", 1000, entry.binding + 1);

    std::vector<LayoutEntry>& entries = state_.layout_entries;
    const auto order = [](const LayoutEntry& each) { return std::pair(each.set, each.binding); };
    entries.insert(std::ranges::upper_bound(entries, order(entry), {}, order), entry);
  }

  std::vector<std::uint32_t> sampled_bindings() const {
    std::vector<std::uint32_t> sampled;
    for (const auto& [module, layout] : stages_) {
      if (module == nullptr || layout->samplers.empty()) continue;
      const SampledFinder finder(*module);
      for (const StageLayout::Sampler& sampler : layout->samplers) {
        if (finder.is_sampled(sampler.variable)) sampled.push_back(sampler.point.binding);
      }
    }
    return sampled;
  }

  // A texture that is only fetched from may have a format that cannot be filtered: rgba32float.
  void add_texture(const BoundSampler& sampler, std::uint32_t set, bool is_sampled) {
    static constexpr std::string_view dimensions[] = {"2d", "3d", "cube", "2d-array"};
    const SamplerTraits traits = sampler_traits(sampler.type.base());
    const bool is_float = traits.texel == Base::floating;
    LayoutEntry texture{.set = set, .stages = {sampler.stages()[0], sampler.stages()[1]}};
    LayoutEntry state = texture;
    texture.kind = EntryKind::texture;
    texture.type = is_float && !is_sampled ? "unfilterable-float" : sample_type_of(traits.texel);
    texture.view_dimension = dimensions[index_of(ir::view_shape_of(traits))];
    state.kind = EntryKind::sampler;
    state.type = is_float ? "filtering" : "non-filtering";
    if (traits.is_shadow) {
      texture.type = "depth";
      state.type = "comparison";
    }

    for (std::uint32_t i = 0; i < sampler.type.element_count(); ++i) {
      std::string name = sampler.name;
      if (i != 0) name.replace(name.size() - 2, 1, std::to_string(i));
      texture.name = state.name = name;
      texture.binding = sampler.binding + i * bindings_.binding_step;
      state.binding = sampler.sampler_binding + i * bindings_.binding_step;
      add(texture);
      add(state);
    }
  }

  void add_attribute(const std::string& name, std::uint32_t location, Type type) {
    state_.vertex_attributes.push_back({name, location, vertex_format_of(type)});
    require("maxVertexAttributes", 16, location + 1);
  }

  PipelineState& state_;
  const PerStage<LoweredStage>& stages_;
  const Bindings& bindings_;
  PerStage<std::uint32_t> counts_[3]{};  // by EntryKind
};

}  // namespace

void add_webgpu_state(Reflection& reflection, const PerStage<LoweredStage>& stages,
                      const Bindings& bindings, const Options& options) {
  WebGpuState state(*reflection.pipeline, stages, bindings);
  state.add_buffers(reflection.blocks);
  state.add_textures(options.bindings.sampler_set);
  state.add_attributes(reflection);
  state.add_color_targets();
  state.count_varyings();
}

}  // namespace esslc::link
