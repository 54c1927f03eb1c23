#include "translator/cli/embed.h"

#include <cstring>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include <fmt/core.h>

#include "translator/cli/paths.h"
#include "translator/cli/problem.h"
#include "translator/cli/settings.h"
#include "translator/cli/text.h"

namespace esslc::cli {
namespace {

// C99 promises no longer a string literal, and -Wpedantic says so.
constexpr std::size_t longest_literal = 4095;
constexpr std::size_t line_width = 96;

std::string escape_character(char c) {
  if (c == '\n') return "\\n";
  if (c == '"' || c == '\\' || c == '?') return {'\\', c};  // `?` could start a trigraph
  if (c >= ' ' && c <= '~') return {c};
  return fmt::format("\\{:03o}", static_cast<unsigned char>(c));
}

std::string string_literal(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) literal += escape_character(c);
  return literal + '"';
}

class ListWriter {
 public:
  void add(std::string_view item) {
    if (text_.size() - line_start_ + item.size() >= line_width) {
      line_start_ = text_.size();
      text_ += "\n  ";
    }
    text_.append(item).push_back(',');
  }
  std::string close() const { return text_ + "\n}"; }

 private:
  std::string text_ = " {\n  ";
  std::size_t line_start_ = 0;
};

std::string text_initialiser(std::string_view text) {
  if (text.size() > longest_literal) {
    ListWriter list;
    for (const char c : text) {
      list.add(c > 0 && c <= '~' ? std::to_string(c) : fmt::format("'{}'", escape_character(c)));
    }
    list.add("0");
    return list.close();
  }
  std::string lines;
  while (!text.empty()) {
    const std::size_t length = std::min(text.find('\n'), text.size() - 1) + 1;
    lines += "\n  " + string_literal(text.substr(0, length));
    text.remove_prefix(length);
  }
  return lines;
}

std::string words_initialiser(std::string_view bytes) {
  ListWriter list;
  for (std::uint32_t word = 0; bytes.size() >= sizeof word; bytes.remove_prefix(sizeof word)) {
    std::memcpy(&word, bytes.data(), sizeof word);
    list.add(fmt::format("0x{:08x}", word));
  }
  return list.close();
}

// A program's reflection as the ends of constants' names, with their values.
class Constants {
 public:
  using List = std::vector<std::pair<std::string, std::string>>;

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
      list_.emplace_back("entry_point", string_literal(pipeline->entry_point));
      add("push_constant_size", pipeline->push_constant_size);
      add("front_face_is_clockwise", pipeline->front_face == PipelineState::FrontFace::clockwise);
      add("needs_last_provoking_vertex", pipeline->needs_last_provoking_vertex);
    }
  }

  const List& list() const { return list_; }

 private:
  // "lights[0].colour" and "lights_0_colour" can both be there; the later one gets a number.
  void start(std::string_view kind, std::string_view name, std::string_view output_name) {
    if (name.ends_with("[0]") && kind != "block") name.remove_suffix(3);
    const std::string plain = fmt::format("{}_{}_", kind, as_identifier(name));
    subject_ = plain;
    for (int n = 2; !subjects_.insert(subject_).second; ++n)
      subject_ = fmt::format("{}{}_", plain, n);
    list_.emplace_back(subject_ + "name", string_literal(output_name));
  }

  void add(std::string_view property, std::optional<std::uint32_t> value) {
    if (value) list_.emplace_back(subject_ + std::string(property), std::to_string(*value));
  }

  void add_binding(const std::optional<Binding>& binding) {
    if (!binding) return;
    add("set", binding->set);
    add("binding", binding->binding);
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
    list_.emplace_back("draw_id_name", string_literal(options.draw_id_name));
    for (const DrawParameter& parameter : parameters) {
      subject_ = parameter.builtin == "gl_DrawID"       ? "draw_id_"
                 : parameter.builtin == "gl_BaseVertex" ? "base_vertex_"
                                                        : "base_instance_";
      add("location", parameter.location);
      add("offset", parameter.offset);
      add("slot", parameter.slot);
    }
  }

  List list_;
  std::string subject_;
  std::unordered_set<std::string> subjects_;
};

std::string default_prefix(std::string_view header) {
  const std::string_view name = file_name(header);
  const std::string prefix = as_identifier(name.substr(0, name.rfind('.')));
  return is_identifier(prefix) ? prefix : as_identifier("shaders_" + prefix);
}

// sky.vert gives "sky", and quad.vert+blur.frag gives "quad_vert_blur".
std::string_view without_stage(std::string_view name) {
  const auto named = stage_in_name(name);
  return named ? named->stem : name;
}

class Header final : public Product {
 public:
  Header(const Request& request, Ledger& ledger)
      : request_(request),
        ledger_(ledger),
        prefix_(request.header_prefix.value_or(default_prefix(*request.header))),
        is_binary_(request.output_options.target == Target::spirv) {}

  void take(const Verdict& verdict) override {
    is_whole_ &= verdict.ok;
    if (!is_whole_) return;
    const std::vector<Shader>& shaders = verdict.job->shaders;
    const Shader* namesake = nullptr;
    for (std::size_t i = 0; i < shaders.size(); ++i) {
      if (!gets_output(verdict, i)) continue;
      add_code(shaders[i], verdict.stages[i].outputs, verdict.job->settings->variants);
      if (!namesake || contains(namesake->output_name, "+")) namesake = &shaders[i];
    }
    if (namesake) add_reflection(*namesake, verdict);
  }

  // A header that lacked a shader would only move the error to the C compiler.
  void finish() override {
    if (!is_whole_ || owners_.empty()) return;
    const std::string_view target = name_of(request_.output_options.target);
    const std::string guard = fmt::format("ESSLC_EMBEDDED_{}_{}_{}", prefix_, first_name_, target);
    ledger_.write_output(*request_.header,
                         fmt::format("/* Written by esslc for the target {0}. Do not edit. */\n"
                                     "#ifndef {1}\n#define {1}\n\n"
                                     "#include <stddef.h>\n#include <stdint.h>\n{2}\n#endif\n",
                                     target, guard, body_));
  }

 private:
  std::string_view element_type() const { return is_binary_ ? "uint32_t" : "char"; }

  std::string name_for(std::string_view name) const {
    const std::string rest = as_identifier(name);
    return rest.empty() ? prefix_ : prefix_ + '_' + rest;
  }

  const std::string& claim(std::string name, const Shader& shader) {
    const auto [owner, is_new] = owners_.try_emplace(std::move(name), shader.title());
    if (is_new) return owner->first;
    fail(Problem::usage, shader.path,
         fmt::format("in the header, `{}` would be both its name and that of `{}`", owner->first,
                     owner->second),
         "rename one of them, or give them separate headers");
  }

  void add_array(const std::string& name, const std::string& output) {
    body_ += fmt::format("\nstatic const {} {}[] ={};\n", element_type(), name,
                         is_binary_ ? words_initialiser(output) : text_initialiser(output));
  }

  void add_code(const Shader& shader, const Outputs& outputs, const Variants& variants) {
    const std::string name = claim(name_for(shader.output_name), shader);
    if (first_name_.empty()) first_name_ = as_identifier(shader.output_name);
    const std::vector<std::string>& distinct = outputs.distinct();
    if (!variants.has_axes()) {
      add_array(name, distinct[0]);
      body_ +=
          fmt::format("enum {{ {} = {} }};\n", claim(name + "_size", shader), distinct[0].size());
      return;
    }
    for (std::size_t i = 0; i < distinct.size(); ++i) {
      add_array(claim(fmt::format("{}_{}", name, i), shader), distinct[i]);
    }
    body_ += fmt::format(
        "\nstatic const struct {0}_variant {{\n  const char* defines;\n  const {1}* code;\n"
        "  size_t size;\n}} {0}_variants[] = {{\n",
        name, element_type());
    for (std::size_t variant = 0; variant < variants.count(); ++variant) {
      const std::size_t index = outputs.index_of(variant);
      body_ += fmt::format("  {{{}, {}_{}, {}}},\n", string_literal(variants.describe(variant)),
                           name, index, distinct[index].size());
    }
    body_ += fmt::format("}};\nenum {{ {}_variant_count = {} }};\n", name, variants.count());
  }

  // With variants, each constant is an array with an item for each: -1 or NULL where it is absent.
  void add_reflection(const Shader& namesake, const Verdict& verdict) {
    const bool has_axes = verdict.job->settings->variants.has_axes();
    const std::size_t count = verdict.reflections.size();
    std::map<std::string, std::vector<std::string>> columns;
    for (std::size_t variant = 0; variant < count; ++variant) {
      const Constants constants(verdict.reflections[variant], verdict.job->settings->options);
      for (const auto& [key, value] : constants.list()) {
        const char* absent = value.starts_with('"') ? "NULL" : "-1";
        columns.try_emplace(key, count, absent).first->second[variant] = value;
      }
    }
    const std::string subject = program_name(namesake, *verdict.job);
    body_ += '\n';
    for (const auto& [key, values] : columns) {
      const std::string& name = claim(fmt::format("{}_{}", subject, key), namesake);
      const bool is_text = values[0].starts_with('"') || values[0] == "NULL";
      if (!has_axes) {
        body_ += fmt::format("#define {} {}\n", name, values[0]);
        continue;
      }
      ListWriter list;
      for (const std::string& value : values) list.add(value);
      body_ += fmt::format("static const {} {}[] ={};\n", is_text ? "char* const" : "int32_t", name,
                           list.close());
    }
  }

  // The stem, if both stages are here and it is free. Else the stage's whole name, so that two
  // headers with a stage each can be included together.
  std::string program_name(const Shader& namesake, const Job& job) {
    const bool has_both =
        job.is_program() && std::ranges::none_of(job.shaders, [](const Shader& s) {
          return s.origin == Origin::partner;
        });
    std::string stem = name_for(without_stage(namesake.output_name));
    return has_both && programs_.insert(stem).second ? stem : name_for(namesake.output_name);
  }

  const Request& request_;
  Ledger& ledger_;
  std::string prefix_;
  bool is_binary_;
  bool is_whole_ = true;
  std::string first_name_;
  std::string body_;
  std::unordered_map<std::string, std::string> owners_;
  std::unordered_set<std::string> programs_;
};

}  // namespace

std::unique_ptr<Product> make_header(const Request& request, Ledger& ledger) {
  return std::make_unique<Header>(request, ledger);
}

}  // namespace esslc::cli
