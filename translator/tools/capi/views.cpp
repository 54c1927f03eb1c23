#include "translator/tools/capi/views.h"

#include <algorithm>

#include "translator/tools/capi/enums.h"

namespace esslc::capi {
namespace {

class Viewer {
 public:
  explicit Viewer(std::pmr::memory_resource& memory) : allocator_(&memory) {}

  esslc_result view(const Result& result) {
    return {.ok = result.ok,
            .stage = result.stage ? Stages::to_c(*result.stage) : ESSLC_STAGE_UNKNOWN,
            .version = result.version,
            .diagnostics = list<esslc_diagnostic>(result.diagnostics),
            .diagnostic_count = result.diagnostics.size(),
            .includes = list<const char*>(result.includes),
            .include_count = result.includes.size(),
            .output = view(result.output),
            .output_size = result.output.size(),
            .reflection = view(result.reflection),
            .words = result.words().data(),
            .word_count = result.words().size()};
  }

  esslc_program_result view(const ProgramResult& result) {
    return {.ok = result.ok,
            .vertex = view(result.vertex),
            .fragment = view(result.fragment),
            .diagnostics = list<esslc_diagnostic>(result.diagnostics),
            .diagnostic_count = result.diagnostics.size(),
            .reflection = view(result.reflection)};
  }

  esslc_stages_result view(const StagesResult& result) {
    return {.ok = result.ok,
            .stages = list<esslc_result>(result.stages),
            .stage_count = result.stages.size(),
            .diagnostics = list<esslc_diagnostic>(result.diagnostics),
            .diagnostic_count = result.diagnostics.size(),
            .reflection = view(result.reflection)};
  }

 private:
  template <typename View, typename Item>
  const View* list(const std::vector<Item>& items) {
    if (items.empty()) return nullptr;
    View* views = allocator_.allocate_object<View>(items.size());
    std::ranges::transform(items, views, [&](const Item& item) { return view(item); });
    return views;
  }

  template <typename View, typename Item>
  const View* or_null(const std::optional<Item>& item) {
    return item ? allocator_.new_object<View>(view(*item)) : nullptr;
  }

  static const char* view(const std::string& text) { return text.c_str(); }
  static uint32_t view(std::optional<uint32_t> number) { return number.value_or(ESSLC_NONE); }
  static esslc_device_feature view(DeviceFeature feature) { return DeviceFeatures::to_c(feature); }

  static esslc_stage_use view(StageUse use) {
    const uint32_t mask = use.others | (use.vertex ? 1U : 0U) | (use.fragment ? 2U : 0U);
    return {use.vertex, use.fragment, mask << ESSLC_STAGE_VERTEX};
  }

  static esslc_data_type view(DataType type) {
    return {.kind = TypeKinds::to_c(type.kind),
            .scalar = ScalarTypes::to_c(type.scalar),
            .columns = type.columns,
            .rows = type.rows,
            .shape = TextureShapes::to_c(type.shape),
            .is_layered = type.is_layered,
            .is_shadow = type.is_shadow,
            .is_multisampled = type.is_multisampled};
  }

  static esslc_position view(const Position& position) {
    return {.file = view(position.file),
            .line = position.line,
            .column = position.column,
            .length = position.length,
            .excerpt = view(position.excerpt),
            .excerpt_size = position.excerpt.size(),
            .excerpt_column = position.excerpt_column};
  }

  static esslc_note view(const Note& note) { return {view(note.position), view(note.message)}; }

  esslc_diagnostic view(const Diagnostic& diagnostic) {
    return {.severity = Severities::to_c(diagnostic.severity),
            .code = view(diagnostic.code),
            .message = view(diagnostic.message),
            .position = view(diagnostic.position),
            .notes = list<esslc_note>(diagnostic.notes),
            .note_count = diagnostic.notes.size(),
            .help = view(diagnostic.help)};
  }

  static esslc_variable variable(const ReflectedVariable& variable) {
    return {.name = view(variable.name),
            .output_name = view(variable.output_name),
            .type = view(variable.type),
            .precision = view(variable.precision),
            .size = variable.size,
            .data_type = view(variable.data_type)};
  }

  static esslc_attribute view(const Attribute& attribute) {
    return {variable(attribute), view(attribute.location)};
  }

  static esslc_varying view(const Varying& varying) {
    return {.variable = variable(varying),
            .location = view(varying.location),
            .component = varying.component,
            .interpolation = view(varying.interpolation),
            .is_invariant = varying.is_invariant};
  }

  static esslc_fragment_output view(const FragmentOutput& output) {
    return {.variable = variable(output), .location = output.location, .index = output.index};
  }

  static esslc_binding view(const Binding& binding) {
    return {.set = binding.set,
            .binding = binding.binding,
            .slot = view(binding.slot),
            .count = binding.count,
            .sampler_binding = view(binding.sampler_binding)};
  }

  static esslc_block_member view(const BlockMember& member) {
    return {.block = view(member.block),
            .offset = member.offset,
            .array_stride = member.array_stride,
            .matrix_stride = member.matrix_stride,
            .is_row_major = member.is_row_major};
  }

  esslc_uniform view(const Uniform& uniform) {
    return {.variable = variable(uniform),
            .stages = view(uniform.stages),
            .member = or_null<esslc_block_member>(uniform.member),
            .binding = or_null<esslc_binding>(uniform.binding),
            .duty = view(uniform.duty),
            .default_value = uniform.default_value.data(),
            .default_count = uniform.default_value.size(),
            .duty_kind = Duties::to_c(uniform.duty_kind)};
  }

  esslc_uniform_block view(const UniformBlock& block) {
    return {.name = view(block.name),
            .output_name = view(block.output_name),
            .size = block.size,
            .padded_size = block.padded_size,
            .layout = view(block.layout),
            .stages = view(block.stages),
            .binding = or_null<esslc_binding>(block.binding),
            .holds_loose_uniforms = block.holds_loose_uniforms,
            .is_storage = block.is_storage};
  }

  static esslc_draw_parameter view(const DrawParameter& parameter) {
    return {.builtin = view(parameter.builtin),
            .source = ParameterSources::to_c(parameter.source),
            .name = view(parameter.name),
            .location = view(parameter.location),
            .offset = view(parameter.offset),
            .slot = view(parameter.slot),
            .duty = view(parameter.duty),
            .duty_kind = Duties::to_c(parameter.duty_kind)};
  }

  static esslc_descriptor view(const Descriptor& descriptor) {
    return {.name = view(descriptor.name),
            .kind = DescriptorKinds::to_c(descriptor.kind),
            .set = descriptor.set,
            .binding = descriptor.binding,
            .count = descriptor.count,
            .stages = view(descriptor.stages),
            .size = descriptor.size,
            .data_type = view(descriptor.data_type)};
  }

  static esslc_renamed_name view(const RenamedName& renamed) {
    return {.name = view(renamed.name), .output_name = view(renamed.output_name)};
  }

  static esslc_device_limit view(const DeviceLimit& limit) {
    return {view(limit.name), limit.value};
  }

  static esslc_layout_entry view(const LayoutEntry& entry) {
    return {.name = view(entry.name),
            .set = entry.set,
            .binding = entry.binding,
            .stages = view(entry.stages),
            .kind = EntryKinds::to_c(entry.kind),
            .type = view(entry.type),
            .view_dimension = view(entry.view_dimension),
            .min_binding_size = entry.min_binding_size,
            .has_dynamic_offset = entry.has_dynamic_offset};
  }

  static esslc_vertex_attribute view(const VertexAttribute& attribute) {
    return {view(attribute.name), attribute.shader_location, view(attribute.format)};
  }

  static esslc_color_target view(const ColorTarget& target) {
    return {target.location, view(target.sample_type)};
  }

  esslc_pipeline_state view(const PipelineState& state) {
    return {.entry_point = view(state.entry_point),
            .front_face = FrontFaces::to_c(state.front_face),
            .needs_last_provoking_vertex = state.needs_last_provoking_vertex,
            .push_constant_size = state.push_constant_size,
            .device_features = list<const char*>(state.device_features),
            .device_feature_count = state.device_features.size(),
            .device_limits = list<esslc_device_limit>(state.device_limits),
            .device_limit_count = state.device_limits.size(),
            .layout_entries = list<esslc_layout_entry>(state.layout_entries),
            .layout_entry_count = state.layout_entries.size(),
            .vertex_attributes = list<esslc_vertex_attribute>(state.vertex_attributes),
            .vertex_attribute_count = state.vertex_attributes.size(),
            .color_targets = list<esslc_color_target>(state.color_targets),
            .color_target_count = state.color_targets.size(),
            .features = list<esslc_device_feature>(state.features)};
  }

  esslc_reflection view(const Reflection& reflection) {
    return {.attributes = list<esslc_attribute>(reflection.attributes),
            .attribute_count = reflection.attributes.size(),
            .uniforms = list<esslc_uniform>(reflection.uniforms),
            .uniform_count = reflection.uniforms.size(),
            .blocks = list<esslc_uniform_block>(reflection.blocks),
            .block_count = reflection.blocks.size(),
            .varyings = list<esslc_varying>(reflection.varyings),
            .varying_count = reflection.varyings.size(),
            .outputs = list<esslc_fragment_output>(reflection.outputs),
            .output_count = reflection.outputs.size(),
            .draw_parameters = list<esslc_draw_parameter>(reflection.draw_parameters),
            .draw_parameter_count = reflection.draw_parameters.size(),
            .renamed = list<esslc_renamed_name>(reflection.renamed),
            .renamed_count = reflection.renamed.size(),
            .view_count = reflection.view_count,
            .pipeline = or_null<esslc_pipeline_state>(reflection.pipeline),
            .descriptors = list<esslc_descriptor>(reflection.descriptors),
            .descriptor_count = reflection.descriptors.size()};
  }

  std::pmr::polymorphic_allocator<> allocator_;
};

}  // namespace

esslc_result view_of(const Result& result, std::pmr::memory_resource& memory) {
  return Viewer(memory).view(result);
}

esslc_program_result view_of(const ProgramResult& result, std::pmr::memory_resource& memory) {
  return Viewer(memory).view(result);
}

esslc_stages_result view_of(const StagesResult& result, std::pmr::memory_resource& memory) {
  return Viewer(memory).view(result);
}

}  // namespace esslc::capi
