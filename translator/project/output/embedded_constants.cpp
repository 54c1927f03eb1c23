#include "translator/project/output/embedded_constants.h"

#include <algorithm>
#include <unordered_set>

#include "translator/base/format.h"
#include "translator/project/base/text.h"
#include "translator/project/output/c_syntax.h"

namespace esslc::project {
namespace {

std::string_view subject_for(std::string_view builtin) {
  if (builtin == "gl_DrawID") return "draw_id_";
  if (builtin == "gl_BaseVertex") return "base_vertex_";
  if (builtin == "gl_BaseInstance") return "base_instance_";
  return builtin == "gl_InstanceIndex" ? "first_instance_" : "first_vertex_";
}

class Constants {
 public:
  Constants(const Reflection& reflection, const Options& options) {
    add_draw_parameters(reflection, options);
    for (const Attribute& attribute : reflection.attributes) {
      start("attribute", attribute.name, attribute.output_name);
      add("location", attribute.location);
    }
    for (const Uniform& uniform : reflection.uniforms) add_uniform(uniform);
    for (const UniformBlock& block : reflection.blocks) {
      start("block", block.name, block.output_name);
      add("size", block.padded_size);
      add_binding(block.binding);
    }
    for (const FragmentOutput& output : reflection.outputs) {
      start("output", output.name, output.output_name);
      add("location", output.location);
    }
    if (const auto& pipeline = reflection.pipeline) {
      subject_.clear();
      list_.push_back({"entry_point", string_literal(pipeline->entry_point)});
      add("push_constant_size", pipeline->push_constant_size);
      add("front_face_is_clockwise", pipeline->front_face == PipelineState::FrontFace::clockwise);
      add("needs_last_provoking_vertex", pipeline->needs_last_provoking_vertex);
    }
  }

  std::vector<EmbeddedConstant> take() { return std::move(list_); }

 private:
  // "lights[0].colour" and "lights_0_colour" can both be there; the later one gets a number.
  void start(std::string_view kind, std::string_view name, std::string_view output_name) {
    if (name.ends_with("[0]") && kind != "block") name.remove_suffix(3);
    const std::string plain = fmt::format("{}_{}_", kind, as_identifier(name));
    subject_ = plain;
    for (int n = 2; !subjects_.insert(subject_).second; ++n) {
      subject_ = fmt::format("{}{}_", plain, n);
    }
    list_.push_back({subject_ + "name", string_literal(output_name)});
  }

  void add(std::string_view property, std::optional<std::uint32_t> value) {
    if (value) list_.push_back({subject_ + std::string(property), std::to_string(*value)});
  }

  void add_binding(const std::optional<Binding>& binding) {
    if (!binding) return;
    add("set", binding->set);
    add("binding", binding->binding);
    add("sampler_binding", binding->sampler_binding);
    add("slot", binding->slot);
  }

  void add_uniform(const Uniform& uniform) {
    start("uniform", uniform.name, uniform.output_name);
    if (uniform.name.ends_with(']')) add("count", uniform.size);
    if (const auto& member = uniform.member) {
      add("offset", member->offset);
      if (member->array_stride != 0) add("array_stride", member->array_stride);
      if (member->matrix_stride != 0) add("matrix_stride", member->matrix_stride);
    }
    add_binding(uniform.binding);
  }

  // The draw library registers every program, also one that does not read gl_DrawID.
  void add_draw_parameters(const Reflection& reflection, const Options& options) {
    const auto& parameters = reflection.draw_parameters;
    const bool reads_id = std::ranges::count(parameters, "gl_DrawID", &DrawParameter::builtin) != 0;
    add("reads_draw_id", reads_id);
    add("draw_id_source", reads_id ? static_cast<std::uint32_t>(options.draw_id) : 0);
    list_.push_back({"draw_id_name", string_literal(reads_id ? options.draw_id_name : "")});
    for (const DrawParameter& parameter : parameters) {
      subject_ = subject_for(parameter.builtin);
      add("location", parameter.location);
      add("offset", parameter.offset);
      add("slot", parameter.slot);
    }
  }

  std::vector<EmbeddedConstant> list_;
  std::string subject_;
  std::unordered_set<std::string> subjects_;
};

}  // namespace

std::vector<EmbeddedConstant> constants_of(const Reflection& reflection, const Options& options) {
  return Constants(reflection, options).take();
}

}  // namespace esslc::project
