#include "translator/emit/spirv/describe.h"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "translator/emit/spirv/writer.h"
#include "translator/link/leaves.h"
#include "translator/passes/draw_parameters.h"

namespace esslc::spirv {
namespace {

using ir::VariableId;
using link::Leaf;

// A reflection's entries, by the names that they have in a lowered module.
template <class Entry>
class ByOutputName {
 public:
  template <class Predicate = bool (*)(const Entry&)>
  explicit ByOutputName(
      std::vector<Entry>& entries, Predicate is_wanted = [](const Entry&) { return true; }) {
    for (Entry& entry : entries) {
      if (is_wanted(entry)) entries_.emplace(entry.output_name, &entry);
    }
  }

  Entry* find(std::string_view name) const {
    const auto found = entries_.find(name);
    return found == entries_.end() ? nullptr : found->second;
  }

 private:
  std::unordered_map<std::string_view, Entry*> entries_;
};

std::string_view duty_of(BuiltinVariable supplied) {
  switch (supplied) {
    case BuiltinVariable::depth_range:
      return "Set near and far to the viewport's depth range, and diff to far - near.";
    case BuiltinVariable::num_samples: return "Set it to the framebuffer's number of samples.";
    default: return "Draw once for each view, with this set to the view's index.";
  }
}

std::string_view feature_for(Capability capability) {
  switch (capability) {
    case Capability::ClipDistance: return "shaderClipDistance";
    case Capability::CullDistance: return "shaderCullDistance";
    case Capability::SampleRateShading:
    case Capability::InterpolationFunction: return "sampleRateShading";
    case Capability::DrawParameters: return "shaderDrawParameters";
    case Capability::MultiView: return "multiview";
    default: return {};
  }
}

class Describer {
 public:
  Describer(const link::PerStage<link::StageToBind>& stages, const link::Bindings& bindings,
            const Options& options, Reflection& reflection)
      : stages_(stages), bindings_(bindings), options_(options), reflection_(reflection) {}

  void describe_attributes() {
    const ByOutputName listed(reflection_.attributes);
    for (const auto& [id, location] : bindings_.attributes) {
      const ir::Module& module = *stages_[0].module;
      if (Attribute* attribute = listed.find(module.text(module[id].name))) {
        attribute->location = location;
      }
    }
  }

  void describe_varyings() {
    const ByOutputName listed(reflection_.varyings);
    for (const link::PlacedVarying& placed : bindings_.varyings) {
      std::uint32_t location = placed.location;
      for_each_leaf(placed, [&](const Leaf& leaf) {
        if (Varying* varying = listed.find(leaf.name)) {
          varying->location = location;
          varying->component = placed.component;
        }
        location += leaf.type.columns() * leaf.type.element_count();
      });
    }
  }

  void describe_uniforms() {
    const ByOutputName listed(reflection_.uniforms,
                              [](const Uniform& uniform) { return !uniform.member; });
    for (const link::BoundSampler& sampler : bindings_.samplers) {
      if (Uniform* uniform = listed.find(sampler.name)) {
        uniform->binding = binding(options_.bindings.sampler_set, sampler.binding, uniform->size);
      }
    }

    std::vector<Uniform> supplied;
    for (const link::LooseUniform& loose : bindings_.loose_uniforms) {
      for_each_leaf(loose, [&](const Leaf& leaf) {
        const bool is_supplied = variable_of(loose).builtin != BuiltinVariable::none;
        Uniform* uniform = is_supplied ? &supplied.emplace_back(supplied_uniform(loose, leaf))
                                       : listed.find(leaf.name);
        if (uniform == nullptr || leaf.type.holds_sampler()) return;
        uniform->member = {
            std::string(loose_block_name), static_cast<std::uint32_t>(loose.offset + leaf.offset),
            static_cast<std::uint32_t>(leaf.extent.array_stride), leaf.extent.matrix_stride};
      });
    }
    if (bindings_.height_offset) {
      const std::string name(height_name);
      supplied.push_back({{name, name, "float", "highp"},
                          {.fragment = true},
                          BlockMember{std::string(loose_block_name), *bindings_.height_offset}});
      supplied.back().duty = height_duty;
    }
    reflection_.uniforms.insert(reflection_.uniforms.end(), supplied.begin(), supplied.end());
  }

  void describe_blocks() {
    const ByOutputName listed(reflection_.blocks);
    for (const link::BoundBlock& bound : bindings_.blocks) {
      const Type type = variable_of(bound).type;
      const ir::Module& module = module_of(bound);
      std::string name(module.text(module[type.structure()].name));
      if (type.is_array()) name += '[' + std::to_string(bound.element) + ']';
      if (UniformBlock* block = listed.find(name)) {
        block->binding = binding(options_.bindings.uniform_set, bound.binding);
      }
    }
    if (bindings_.loose_size == 0) return;
    UniformBlock& loose = reflection_.blocks.emplace_back();
    loose.name = loose.output_name = loose_block_name;
    loose.size = loose.padded_size = bindings_.loose_size;
    loose.stages = {bindings_.reads_loose_uniforms[0], bindings_.reads_loose_uniforms[1]};
    loose.binding = binding(options_.bindings.uniform_set, bindings_.loose_binding);
    loose.holds_loose_uniforms = true;
  }

  void describe_sampler_states() {
    const link::SamplerStates& states = bindings_.sampler_states;
    if (states.count == 0) return;
    UniformBlock& block = reflection_.blocks.emplace_back();
    block.name = block.output_name = state_block_name;
    block.size = block.padded_size = states.count * link::SamplerStates::stride;
    block.stages = {states.is_read_by[0], states.is_read_by[1]};
    block.binding = binding(0, states.slot);

    const ByOutputName listed(reflection_.uniforms,
                              [](const Uniform& uniform) { return uniform.binding.has_value(); });
    std::vector<Uniform> supplied;
    for (const link::BoundSampler& bound : bindings_.samplers) {
      const Uniform* sampler = listed.find(bound.name);
      if (sampler == nullptr || !link::has_state(bound.type)) continue;
      const std::uint32_t index = bound.first_state;
      const std::uint32_t stride = bound.type.is_array() ? link::SamplerStates::stride : 0;
      supplied.push_back(
          {{block.name + '.' + sampler->name, fmt::format("{}[{}]", state_array_name, index),
            "ivec4", "highp", sampler->size},
           block.stages,
           BlockMember{block.name, index * link::SamplerStates::stride, stride}});
      supplied.back().duty =
          "Set it to the sampler's TEXTURE_WRAP_S, TEXTURE_WRAP_T, TEXTURE_WRAP_R and "
          "TEXTURE_MIN_FILTER, as WebGL numbers them.";
    }
    reflection_.uniforms.insert(reflection_.uniforms.end(), supplied.begin(), supplied.end());
  }

  void describe_draw_parameters() {
    for (const link::DrawConstant& constant : bindings_.draw_constants) {
      DrawParameter& parameter = draw_parameter(constant.builtin);
      parameter.offset = constant.offset;
      if (is_vulkan()) {
        parameter.source = DrawParameter::Source::push_constant;
        parameter.duty = "Push the value before each draw, and 0 before a plain one.";
        continue;
      }
      parameter.source = DrawParameter::Source::constant_buffer;
      parameter.slot = bindings_.draw_slot;
      parameter.duty =
          constant.builtin == BuiltinVariable::vertex_id
              ? first_vertex_duty
              : "Put the value in the buffer before each draw, and 0 before a plain one.";
    }
    for (DrawParameter& parameter : reflection_.draw_parameters) {
      if (parameter.source == DrawParameter::Source::attribute) {
        parameter.location = bindings_.attributes.back().location;
      }
      if (parameter.source == DrawParameter::Source::native &&
          parameter.builtin == "gl_BaseVertex") {
        parameter.duty = "In a draw without indices this is the first vertex, where OpenGL has 0.";
      }
    }
  }

  void describe_pipeline(std::span<const Capability> capabilities) {
    PipelineState& state = reflection_.pipeline.emplace();
    state.entry_point = options_.target == Target::msl ? "main0" : "main";
    // These APIs judge a triangle as it is shown with the first row on top.
    state.front_face = options_.flip_y ? PipelineState::FrontFace::counter_clockwise
                                       : PipelineState::FrontFace::clockwise;
    state.needs_last_provoking_vertex =
        std::ranges::any_of(bindings_.varyings, [](const link::PlacedVarying& varying) {
          return varying.declaration->interpolation == ir::Interpolation::flat;
        });
    if (!is_vulkan()) return;
    if (!bindings_.draw_constants.empty()) {
      state.push_constant_size = bindings_.draw_constants.back().offset + sizeof(std::int32_t);
    }

    std::vector<std::string>& features = state.device_features;
    const auto add = [&](std::string_view feature) {
      if (!feature.empty() && std::ranges::count(features, feature) == 0) {
        features.emplace_back(feature);
      }
    };
    for (const Capability capability : capabilities) add(feature_for(capability));
    if (has(Stage::vertex, BuiltinVariable::point_size)) add("largePoints");
    if (reflection_.view_count != 0) add("multiview");
    if (has(Stage::fragment, BuiltinVariable::secondary_frag_color) ||
        has(Stage::fragment, BuiltinVariable::secondary_frag_data) ||
        std::ranges::count(reflection_.outputs, 1U, &FragmentOutput::index) != 0) {
      add("dualSrcBlend");
    }
    std::ranges::sort(features);
  }

 private:
  bool is_vulkan() const { return options_.target == Target::spirv; }

  bool has(Stage stage, BuiltinVariable builtin) const {
    const ir::Module* module = stages_[index_of(stage)].module;
    return module != nullptr && module->active_builtin(builtin) != VariableId::none;
  }

  const ir::Module& module_of(const link::Shared& shared) const {
    return *stages_[index_of(shared.owner())].module;
  }
  const ir::Variable& variable_of(const link::Shared& shared) const {
    return module_of(shared)[shared.in(shared.owner())];
  }

  template <class Visit>
  void for_each_leaf(const link::Shared& shared, const Visit& visit) const {
    link::for_each_leaf(module_of(shared), *stages_[index_of(shared.owner())].std140,
                        variable_of(shared), [&](const Leaf& leaf) {
                          visit(leaf);
                          return true;
                        });
  }

  Binding binding(std::uint32_t set, std::uint32_t number, std::uint32_t count = 1) const {
    if (is_vulkan()) return {.set = set, .binding = number, .count = count};
    return {.binding = number, .count = count, .slot = number};
  }

  Uniform supplied_uniform(const link::LooseUniform& loose, const Leaf& leaf) const {
    const ir::Variable& variable = variable_of(loose);
    const std::string_view field = leaf.name.substr(module_of(loose).text(variable.name).size());
    Uniform uniform;
    uniform.name = leaf.name;
    uniform.output_name = std::string(member_name(module_of(loose), variable)).append(field);
    uniform.type = keyword_of(leaf.type);
    uniform.precision = keyword_of(leaf.precision);
    uniform.stages = {loose.in(Stage::vertex) != VariableId::none,
                      loose.in(Stage::fragment) != VariableId::none};
    uniform.duty = duty_of(variable.builtin);
    return uniform;
  }

  DrawParameter& draw_parameter(BuiltinVariable builtin) {
    std::vector<DrawParameter>& listed = reflection_.draw_parameters;
    for (const passes::DrawParameter& row : passes::draw_parameters) {
      const auto found = std::ranges::find(listed, row.name, &DrawParameter::builtin);
      if (row.builtin == builtin && found != listed.end()) return *found;
    }
    return listed.emplace_back(
        DrawParameter{.builtin = "gl_VertexID", .name = std::string(first_vertex_name)});
  }

  const link::PerStage<link::StageToBind>& stages_;
  const link::Bindings& bindings_;
  const Options& options_;
  Reflection& reflection_;
};

// Follows the bridge, which renames each part of "half.frac" that HLSL or MSL reserves.
void rename_reserved(const Bridge& bridge, Target target, Reflection& reflection) {
  std::unordered_set<std::string> listed;
  const auto rename_all = [&](auto& entries) {
    for (auto& entry : entries) {
      std::string& path = entry.output_name;
      for (std::size_t start = 0; start < path.size();) {
        const std::string part = path.substr(start, path.find_first_of(".[", start) - start);
        const std::string renamed = bridge.output_name(part, target);
        if (renamed != part && listed.insert(part).second) {
          reflection.renamed.push_back({part, renamed});
        }
        path.replace(start, part.size(), renamed);
        start = std::min(path.find('.', start), path.size()) + 1;
      }
    }
  };
  rename_all(reflection.attributes);
  rename_all(reflection.uniforms);
  rename_all(reflection.blocks);
  rename_all(reflection.varyings);
  rename_all(reflection.outputs);
  for (DrawParameter& parameter : reflection.draw_parameters) {
    parameter.name = bridge.output_name(parameter.name, target);
  }
}

}  // namespace

void describe(const link::PerStage<link::StageToBind>& stages, const link::Bindings& bindings,
              std::span<const Capability> capabilities, const Options& options,
              const Bridge* bridge, Reflection& reflection) {
  Describer describer(stages, bindings, options, reflection);
  describer.describe_attributes();
  describer.describe_varyings();
  describer.describe_uniforms();
  describer.describe_blocks();
  describer.describe_sampler_states();
  describer.describe_draw_parameters();
  describer.describe_pipeline(capabilities);
  if (options.target != Target::spirv) rename_reserved(*bridge, options.target, reflection);
}

}  // namespace esslc::spirv
