#include "translator/project/output/embedded_constants.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "translator/base/format.h"
#include "translator/project/base/text.h"
#include "translator/project/config/settings.h"
#include "translator/project/output/c_syntax.h"

namespace esslc::project {
namespace {

std::string_view topic_for(Duty duty) {
  return duty == Duty::draw_index ? "draw_id" : name_of(duty);
}

// What some constants are about: a variable, a block, a draw parameter or the whole program.
struct Topic {
  bool is_respelt;  // its name is not its own in C, so it comes after one that is
  std::string_view kind;
  std::string_view name;

  bool operator<(const Topic& other) const {
    return std::tie(is_respelt, kind, name) < std::tie(other.is_respelt, other.kind, other.name);
  }
};

struct Constant {
  bool is_text = false;
  std::vector<std::string> values;  // by variant; empty where that lacks it
};

class Constants {
 public:
  explicit Constants(const Verdict& verdict) : variant_count_(verdict.reflections.size()) {
    for (const Reflection& reflection : verdict.reflections) {
      add_reflection(reflection, verdict.job->settings->options);
      ++variant_;
    }
  }

  // "light.colour" and "light_colour" can both be there. Then the first gets a number.
  std::map<std::string, Constant> take_by_name(HeaderText& header) {
    std::map<std::string, Constant> named;
    for (auto& [topic, properties] : topics_) {
      std::string wanted = header.subject();
      if (!topic.kind.empty()) wanted.append("_").append(topic.kind);
      if (!topic.name.empty()) wanted.append("_").append(as_identifier(topic.name));
      std::string stem = wanted;
      const auto name_of = [&](const auto& property) {
        return (stem + '_').append(property.first);
      };
      const auto is_taken = [&](const auto& property) { return named.contains(name_of(property)); };
      for (int n = 2; std::ranges::any_of(properties, is_taken); ++n) {
        stem = fmt::format("{}_{}", wanted, n);
      }
      if (stem != wanted) header.warn_of_clash(topic.name, wanted + "_*", stem + "_*");
      for (auto& property : properties) named[name_of(property)] = std::move(property.second);
    }
    return named;
  }

 private:
  using Properties = std::map<std::string_view, Constant>;

  void add_reflection(const Reflection& reflection, const Options& options) {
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
      start("");
      add_text("entry_point", pipeline->entry_point);
      add("push_constant_size", pipeline->push_constant_size);
      add("front_face_is_clockwise", pipeline->front_face == PipelineState::FrontFace::clockwise);
      add("needs_last_provoking_vertex", pipeline->needs_last_provoking_vertex);
    }
  }

  void start(std::string_view kind) { properties_ = &topics_[{false, kind, ""}]; }

  void start(std::string_view kind, std::string_view name, std::string_view output_name) {
    if (name.ends_with("[0]") && kind != "block") name.remove_suffix(3);
    properties_ = &topics_[{as_identifier(name) != name, kind, name}];
    add_text("name", output_name);
  }

  void set(std::string_view property, bool is_text, std::string value) {
    Constant& constant = (*properties_)[property];
    constant.is_text = is_text;
    constant.values.resize(variant_count_);
    if (constant.values[variant_].empty()) constant.values[variant_] = std::move(value);
  }

  void add(std::string_view property, std::optional<std::uint32_t> value) {
    if (value) set(property, false, std::to_string(*value));
  }

  void add_text(std::string_view property, std::string_view text) {
    set(property, true, string_literal(text));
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
    const bool reads_id =
        std::ranges::count(parameters, Duty::draw_index, &DrawParameter::duty_kind) != 0;
    start("");
    add("reads_draw_id", reads_id);
    add("draw_id_source", reads_id ? static_cast<std::uint32_t>(options.draw_id) : 0);
    add_text("draw_id_name", reads_id ? options.draw_id_name : "");
    for (const DrawParameter& parameter : parameters) {
      start(topic_for(parameter.duty_kind));
      add("location", parameter.location);
      add("offset", parameter.offset);
      add("slot", parameter.slot);
    }
  }

  std::size_t variant_count_;
  std::size_t variant_ = 0;
  std::map<Topic, Properties> topics_;
  Properties* properties_ = nullptr;
};

}  // namespace

void add_constants(HeaderText& header, const Verdict& verdict) {
  header.append("\n");
  for (auto& [name, constant] : Constants(verdict).take_by_name(header)) {
    header.claim(name);
    if (!verdict.job->settings->variants.has_axes()) {
      header.append(fmt::format("#define {} {}\n", name, constant.values[0]));
      continue;
    }
    for (std::string& value : constant.values) {
      if (value.empty()) value = constant.is_text ? "NULL" : "-1";
    }
    header.append(
        fmt::format("static const {} {}[] =", constant.is_text ? "char* const" : "int32_t", name));
    append_list_initialiser(header.body(), constant.values);
    header.append(";\n");
  }
}

}  // namespace esslc::project
