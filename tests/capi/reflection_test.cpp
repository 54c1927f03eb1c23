#include <span>

#include <doctest/doctest.h>

#include "tests/capi/support.h"

namespace esslc::test {
namespace {

using namespace std::string_literals;

auto reflect_for(esslc_target target) {
  const auto compiler = own(esslc_compiler_create(nullptr));
  const auto options = own(esslc_options_create());
  esslc_options_set_target(options.get(), target);
  esslc_options_set_draw_id(options.get(), ESSLC_DRAW_ID_MODE_UNIFORM);
  esslc_options_set_sampler_bindings(options.get(), 2, 5);
  esslc_options_set_reflect(options.get(), true);
  auto result = own(esslc_translate_program(compiler.get(), &vertex, &fragment, options.get()));
  REQUIRE(result->ok);
  return result;
}

esslc_uniform uniform_named(const esslc_reflection& reflection, const std::string& name) {
  for (const esslc_uniform& uniform : std::span(reflection.uniforms, reflection.uniform_count)) {
    if (uniform.variable.name == name) return uniform;
  }
  FAIL("there is no uniform ", name);
  return {};
}

TEST_CASE("reflection lists what goes into a program, through it and out of it") {
  const auto result = reflect_for(ESSLC_TARGET_GLSL460);
  const esslc_reflection& reflection = result->reflection;

  REQUIRE(reflection.attribute_count == 1);
  CHECK(reflection.attributes[0].variable.name == "position"s);
  CHECK(reflection.attributes[0].variable.type == "vec4"s);
  CHECK(reflection.attributes[0].variable.precision == "highp"s);
  CHECK(reflection.attributes[0].location == 3);

  REQUIRE(reflection.varying_count == 2);
  CHECK(reflection.varyings[0].interpolation == "flat"s);
  CHECK(reflection.varyings[1].variable.name == "uv"s);
  CHECK(reflection.varyings[1].location == ESSLC_NONE);

  REQUIRE(reflection.output_count == 1);
  CHECK(reflection.outputs[0].location == 1);
  CHECK(reflection.outputs[0].index == 0);

  REQUIRE(reflection.draw_parameter_count == 1);
  CHECK(reflection.draw_parameters[0].builtin == "gl_DrawID"s);
  CHECK(reflection.draw_parameters[0].source == ESSLC_PARAMETER_UNIFORM);
  CHECK(reflection.draw_parameters[0].name == "esslc_DrawID"s);
  CHECK(reflection.pipeline == nullptr);
}

TEST_CASE("reflection gives the layout of blocks, and both names of what was renamed") {
  const auto result = reflect_for(ESSLC_TARGET_GLSL460);
  const esslc_reflection& reflection = result->reflection;

  REQUIRE(reflection.block_count == 1);
  CHECK(reflection.blocks[0].name == "Scene"s);
  CHECK(reflection.blocks[0].size == 16 + 4 * 64);
  CHECK(reflection.blocks[0].layout == "std140"s);
  CHECK(reflection.blocks[0].stages.vertex);
  CHECK_FALSE(reflection.blocks[0].stages.fragment);

  const esslc_uniform transforms = uniform_named(reflection, "transforms[0]");
  CHECK(transforms.variable.size == 4);
  REQUIRE(transforms.member != nullptr);
  CHECK(transforms.member->block == "Scene"s);
  CHECK(transforms.member->offset == 16);
  CHECK(transforms.member->array_stride == 64);
  CHECK(transforms.member->matrix_stride == 16);
  CHECK(transforms.member->is_row_major);

  const esslc_uniform keyword = uniform_named(reflection, "buffer");
  CHECK(keyword.member == nullptr);
  CHECK(keyword.variable.output_name != "buffer"s);
  REQUIRE(reflection.renamed_count == 1);
  CHECK(reflection.renamed[0].name == "buffer"s);
  CHECK(reflection.renamed[0].output_name == std::string(keyword.variable.output_name));
}

TEST_CASE("reflection for SPIR-V adds bindings and what the host must set") {
  const auto result = reflect_for(ESSLC_TARGET_SPIRV);
  const esslc_reflection& reflection = result->reflection;

  const esslc_uniform atlas = uniform_named(reflection, "atlas");
  REQUIRE(atlas.binding != nullptr);
  CHECK(atlas.binding->set == 2);
  CHECK(atlas.binding->binding == 5);
  CHECK(atlas.binding->count == 1);
  CHECK(uniform_named(reflection, "buffer").member != nullptr);

  REQUIRE(reflection.draw_parameter_count == 1);
  CHECK(reflection.draw_parameters[0].source == ESSLC_PARAMETER_PUSH_CONSTANT);
  CHECK(reflection.draw_parameters[0].offset == 0);
  CHECK(reflection.draw_parameters[0].location == ESSLC_NONE);

  REQUIRE(reflection.pipeline != nullptr);
  CHECK(reflection.pipeline->entry_point == "main"s);
  CHECK(reflection.pipeline->needs_last_provoking_vertex);
  CHECK(reflection.pipeline->push_constant_size == 4);
}

TEST_CASE("reflection for WGSL adds what a WebGPU pipeline is made from") {
  const auto result = reflect_for(ESSLC_TARGET_WGSL);
  CHECK(uniform_named(result->reflection, "atlas").binding->sampler_binding == 6);

  const esslc_pipeline_state& pipeline = *result->reflection.pipeline;
  REQUIRE(pipeline.layout_entry_count == 5);
  CHECK(pipeline.layout_entries[2].name == "esslc_Draw"s);
  CHECK(pipeline.layout_entries[2].has_dynamic_offset);
  const esslc_layout_entry& texture = pipeline.layout_entries[3];
  CHECK(esslc_entry_kind_name(texture.kind) == "texture"s);
  CHECK((texture.set == 2 && texture.binding == 5));
  CHECK(texture.type == "float"s);
  CHECK(texture.view_dimension == "2d-array"s);

  REQUIRE(pipeline.vertex_attribute_count == 1);
  CHECK(pipeline.vertex_attributes[0].shader_location == 3);
  CHECK(pipeline.vertex_attributes[0].format == "float32x4"s);
  REQUIRE(pipeline.color_target_count == 1);
  CHECK(pipeline.color_targets[0].sample_type == "float"s);
  CHECK(pipeline.device_limit_count == 0);
}

TEST_CASE("reflection has enums and descriptors, and SPIR-V comes as words") {
  const auto result = reflect_for(ESSLC_TARGET_SPIRV);
  const esslc_data_type transforms =
      uniform_named(result->reflection, "transforms[0]").variable.data_type;
  CHECK((transforms.kind == ESSLC_TYPE_VALUE && transforms.scalar == ESSLC_SCALAR_FLOAT32));
  CHECK((transforms.columns == 4 && transforms.rows == 4));
  CHECK(result->reflection.draw_parameters[0].duty_kind == ESSLC_DUTY_DRAW_INDEX);

  REQUIRE(result->reflection.descriptor_count == 3);
  const esslc_descriptor& atlas = result->reflection.descriptors[2];
  CHECK(atlas.kind == ESSLC_DESCRIPTOR_COMBINED_IMAGE_SAMPLER);
  CHECK((atlas.set == 2 && atlas.binding == 5 && atlas.count == 1));
  CHECK(atlas.stages.mask == 1U << ESSLC_STAGE_FRAGMENT);
  CHECK((atlas.data_type.shape == ESSLC_SHAPE_FLAT && atlas.data_type.is_layered));

  REQUIRE(result->vertex.word_count * 4 == result->vertex.output_size);
  CHECK(result->vertex.words[0] == 0x07230203);
  CHECK(reflect_for(ESSLC_TARGET_GLSL460)->vertex.words == nullptr);
}

TEST_CASE("the enums of reflection have their names") {
  CHECK(esslc_scalar_type_name(ESSLC_SCALAR_UINT64) == "uint64"s);
  CHECK(esslc_texture_shape_name(ESSLC_SHAPE_BUFFER) == "buffer"s);
  CHECK(esslc_type_kind_name(ESSLC_TYPE_OTHER) == "other"s);
  CHECK(esslc_duty_name(ESSLC_DUTY_FIRST_INSTANCE) == "first_instance"s);
  CHECK(esslc_descriptor_kind_name(ESSLC_DESCRIPTOR_ACCELERATION_STRUCTURE) ==
        "acceleration_structure"s);
  CHECK(esslc_device_feature_name(ESSLC_FEATURE_WEBGPU_CLIP_DISTANCES) == "clip-distances"s);
  CHECK(esslc_device_feature_name(ESSLC_FEATURE_VULKAN_MEMORY_MODEL_DEVICE_SCOPE) ==
        "vulkanMemoryModelDeviceScope"s);
  CHECK(esslc_duty_name(static_cast<esslc_duty>(-1)) == nullptr);
}

}  // namespace
}  // namespace esslc::test
