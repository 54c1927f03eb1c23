#include "translator/project/plan/inline_jobs.h"

#include <algorithm>
#include <utility>

#include "translator/project/base/problem.h"
#include "translator/project/base/text.h"
#include "translator/project/config/settings.h"
#include "translator/project/containers/containers.h"
#include "translator/project/containers/glsl_text.h"
#include "translator/project/hosts/engines.h"
#include "translator/project/plan/reach.h"

namespace esslc::project {
namespace {

void embed(Shader& shader, const InlineShader& found) {
  shader.embedding = found.embedding;
  shader.text = {found.embedding, &found.embedding->text.text()};
  shader.stage = found.stage;
  shader.stage_is_fixed = true;
}

const Preset* likely_preset_of(const Order& order) {
  return order.likely_preset.empty() ? nullptr : built_in_preset(order.likely_preset).get();
}

// A template that only its name marks is a shader if something may bring its `main`.
bool may_be_whole(const Shader& shader) {
  const std::string& text = *shader.text;
  return !is_shader_module(shader.path) || may_hold_shader(text) || contains(text, "#include") ||
         has_main(shader, text) || shader.embedding->doubt;
}

Diagnostic cannot_be_written(const Doubt& doubt) {
  Diagnostic problem =
      describe(Problem::not_checked, "", "not checked: " + doubt.reason, doubt.help);
  problem.position = doubt.place.position();
  return problem;
}

}  // namespace

InlineJobs jobs_in(const Shader& file, std::string_view text, const Order& order,
                   Modules& modules) {
  const bool is_check = order.command == Command::check;
  Contents contents = shaders_in(
      file.path, text,
      {.takes_strings = is_check || !is_page(file.path), .stage = file.settings->stage}, modules);
  InlineJobs found{.unchecked = std::move(contents.unchecked)};
  if (contents.shaders.empty()) return found;

  const Preset* preset = preset_used_by(*contents.shaders[0].embedding->container);
  if (!preset) preset = likely_preset_of(order);
  // What is written of a page's or a module's own shaders takes no preset that was not asked for.
  if (!is_check && contents.shaders[0].embedding->kind == Embedding::Kind::declared) {
    preset = nullptr;
  }
  std::vector<bool> is_taken(contents.shaders.size());
  for (const InlineProgram& program : contents.programs) {
    Job job{.settings = file.settings,

            .material = program.material,
            .likely_preset = preset};
    for (const std::size_t index : program.shaders) {
      const InlineShader& inline_shader = contents.shaders[index];
      Shader shader = file;
      embed(shader, inline_shader);
      shader.label = inline_shader.label;
      if (!shader.label.empty()) shader.output_tag = '.' + as_identifier(shader.label);
      // A shader has one output, which is that for its first program.
      const bool is_repeated = is_taken[index];
      is_taken[index] = true;
      if (is_repeated && order.writes_shaders()) shader.origin = Origin::partner;
      if (const auto& doubt = shader.embedding->doubt; doubt && !is_check) {
        if (!is_repeated) found.unchecked.push_back(cannot_be_written(*doubt));
      } else if (may_be_whole(shader)) {
        job.shaders.push_back(std::move(shader));
      }
    }
    if (order.links && !order.is_textual()) {
      if (!job.shaders.empty()) found.jobs.push_back(std::move(job));
      continue;
    }
    for (Shader& shader : std::exchange(job.shaders, {})) {
      found.jobs.emplace_back(job).shaders.push_back(std::move(shader));
    }
  }
  return found;
}

void treat_as_imported(Job& job, const Order& order, const Files& files) {
  std::erase_if(job.shaders, [&](Shader& shader) {
    const std::string text = shader.text ? *shader.text : files.read(shader.path);
    if (!may_hold_shader(text) && !is_utf16(text) && !has_main(shader, text)) return true;
    embed(shader, as_inline_shader(shader.path, text, shader.stage));
    return false;
  });
  job.may_be_included = false;
  job.likely_preset = likely_preset_of(order);
}

}  // namespace esslc::project
