#include "translator/foreign/reflection.h"

#include <algorithm>

#include "translator/link/reflect.h"

namespace esslc::foreign {
namespace {

// Takes the stand-in out of the lists of what the shader itself declares.
void locate(DrawParameter& parameter, Reflection& reflection, bool is_push_constant,
            Target target) {
  const auto attribute = std::ranges::find(reflection.attributes, parameter.name, &Attribute::name);
  if (attribute != reflection.attributes.end()) {
    parameter.location = attribute->location;
    reflection.attributes.erase(attribute);
  }
  const auto uniform = std::ranges::find_if(reflection.uniforms, [&](const Uniform& each) {
    return each.member &&
           (each.name == parameter.name || each.name.ends_with('.' + parameter.name));
  });
  if (uniform == reflection.uniforms.end()) return;
  if (is_push_constant) {
    const auto& binding =
        std::ranges::find(reflection.blocks, uniform->member->block, &UniformBlock::name)->binding;
    parameter.source = is_cross_compiled(target) ? DrawParameter::Source::constant_buffer
                                                 : DrawParameter::Source::push_constant;
    parameter.offset = uniform->member->offset;
    parameter.slot = binding ? binding->slot : std::nullopt;
    parameter.duty = "Write the value before each draw, and 0 before a plain one.";
  }
  reflection.uniforms.erase(uniform);
}

// Undoes the renaming in each part of "lights[0].colour".
std::string users_name(std::string_view path, const std::set<std::string_view>& renamed) {
  std::string name;
  while (!path.empty()) {
    const std::string_view part =
        path.substr(0, std::max<std::size_t>(path.find_first_of(".["), 1));
    const std::string_view stem =
        part.substr(part.starts_with(renaming_prefix) ? renaming_prefix.size() : 0);
    name += renamed.contains(stem) ? stem : part;
    path.remove_prefix(part.size());
  }
  return name;
}

void restore_names(Reflection& reflection, std::span<const Rewrite> stages,
                   const Options& options) {
  std::set<std::string_view> in_output;
  std::set<std::string_view> only_in_spirv;  // text keeps these
  for (const Rewrite& stage : stages) {
    for (const std::string_view name : stage.renamed) {
      (!is_glsl(options.target) || may_clash(name, options) ? in_output : only_in_spirv)
          .insert(name);
    }
  }
  for (const std::string_view name : in_output) {
    reflection.renamed.push_back({std::string(name), std::string(renaming_prefix).append(name)});
  }

  const auto restore = [&](auto& list) {
    for (auto& item : list) {
      item.output_name = users_name(item.output_name, only_in_spirv);
      item.name = users_name(item.output_name, in_output);
    }
  };
  restore(reflection.attributes);
  restore(reflection.uniforms);
  restore(reflection.blocks);
  restore(reflection.varyings);
  restore(reflection.outputs);
}

// The names that some declaration gives a scalar or a vector type of this kind.
std::set<std::string_view> names_of_type(std::span<const Rewrite> stages, std::string_view scalar,
                                         std::string_view vector) {
  std::set<std::string_view> names;
  for (const Rewrite& stage : stages) {
    const Shader& shader = stage.shader;
    bool is_in_declaration = false;
    for (std::size_t i = 0; i < shader.size(); ++i) {
      const std::string_view token = shader[i];
      if (token == "[") {
        i = shader.closer_of(i);
      } else if (token == scalar ||
                 (token.size() == vector.size() + 1 && token.starts_with(vector))) {
        is_in_declaration = true;
      } else if (!is_name(token)) {
        is_in_declaration &= token == ",";
      } else if (is_in_declaration) {
        names.insert(token);
      }
    }
  }
  return names;
}

// SPIR-V keeps a uniform bool as a uint.
void restore_bools(Reflection& reflection, std::span<const Rewrite> stages) {
  const std::set<std::string_view> bools = names_of_type(stages, "bool", "bvec");
  const std::set<std::string_view> uints = names_of_type(stages, "uint", "uvec");
  for (Uniform& uniform : reflection.uniforms) {
    std::string_view name = std::string_view(uniform.name).substr(uniform.name.rfind('.') + 1);
    name = name.substr(0, name.find('['));
    if (!bools.contains(name) || uints.contains(name)) continue;
    if (uniform.type == "uint") uniform.type = "bool";
    if (uniform.type.starts_with("uvec")) uniform.type.front() = 'b';
  }
}

void scatter_loose_uniforms(Reflection& reflection) {
  std::erase_if(reflection.blocks,
                [](const UniformBlock& block) { return block.holds_loose_uniforms; });
  for (Uniform& uniform : reflection.uniforms) {
    if (uniform.member && uniform.member->block == loose_block_name) uniform.member.reset();
  }
}

PipelineState pipeline_of(const Reflection& reflection, const Shader& first, Api api,
                          const Options& options) {
  const bool is_opengl = api == Api::opengl;
  PipelineState pipeline{.entry_point = options.target == Target::msl ? "main0" : "main"};
  if (is_opengl != options.flip_y) pipeline.front_face = PipelineState::FrontFace::clockwise;
  pipeline.needs_last_provoking_vertex =
      is_opengl && std::ranges::count(reflection.varyings, "flat", &Varying::interpolation) != 0;
  if (options.target != Target::spirv) return pipeline;
  const bool has_native =
      std::ranges::count(reflection.draw_parameters, DrawParameter::Source::native,
                         &DrawParameter::source) != 0;
  if (has_native || (is_opengl && first.has("gl_InstanceID"))) {
    pipeline.device_features.emplace_back("shaderDrawParameters");
  }
  return pipeline;
}

}  // namespace

std::uint32_t push_constant_size(const Reflection& reflection) {
  std::uint32_t size = 0;
  for (const UniformBlock& block : reflection.blocks) {
    if (block.layout == push_constant_layout) size = std::max(size, block.size);
  }
  return size;
}

void complete(Reflection& reflection, std::span<const Rewrite> stages, std::span<const Reads> reads,
              Api api, const Options& options) {
  const Shader& first = stages.front().shader;
  const bool is_text = is_glsl(options.target);
  const passes::Dialect dialect = dialect_of(first, is_text ? api : Api::vulkan);
  const std::uint32_t pushed = options.target == Target::spirv ? push_constant_size(reflection) : 0;
  for (const Reads& each : reads) {
    DrawParameter& parameter =
        reflection.draw_parameters.emplace_back(link::describe(*each.parameter, dialect, options));
    locate(parameter, reflection, !dialect.is_text(), options.target);
  }
  for (const Start& start : starts_read_by(first, options.target)) {
    DrawParameter& parameter = reflection.draw_parameters.emplace_back(
        DrawParameter{.builtin = std::string(start.counter), .name = std::string(start.name)});
    locate(parameter, reflection, true, options.target);
    parameter.duty = start.duty;
  }
  std::erase_if(reflection.blocks,
                [](const UniformBlock& block) { return block.name == draw_block_name; });
  restore_names(reflection, stages, options);
  restore_bools(reflection, stages);
  if (is_text) return scatter_loose_uniforms(reflection);
  for (Uniform& uniform : reflection.uniforms) {
    if (uniform.output_name == height_name) uniform.duty = height_duty;
  }
  reflection.pipeline = pipeline_of(reflection, first, api, options);
  reflection.pipeline->push_constant_size = pushed;
}

}  // namespace esslc::foreign
