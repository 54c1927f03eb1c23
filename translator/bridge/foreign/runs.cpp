#include "translator/bridge/foreign/runs.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "translator/bridge/glslang/run.h"
#include "translator/bridge/instructions.h"

namespace esslc::foreign {
namespace {

// glslang declares these functions of Intel's and AMD's even where their extensions are off, and
// then refuses a user's own.
void avoid_extension_functions(Rewrite& rewrite) {
  const Shader& shader = rewrite.shader;
  for (const std::string_view name :
       {"absoluteDifference", "addSaturate", "average", "averageRounded", "countLeadingZeros",
        "countTrailingZeros", "multiply32x16", "subtractSaturate", "max3", "mid3", "min3"}) {
    if (!shader.declares_function(name)) continue;
    for (const std::size_t i : shader.find_all(name)) {
      if (shader[i + 1] == "(") rewrite.rename(i);
    }
  }
}

std::set<std::string_view> names_with_set(const Declarations& declarations) {
  std::set<std::string_view> names;
  for (const Declaration& each : declarations.all()) {
    if (each.is_global && declarations.find_layout(each, "set")) {
      names.insert(declarations.shader[each.name]);
    }
  }
  return names;
}

GlslangStage glslang_stage_of(const Rewrite& rewrite, std::string text) {
  return {rewrite.shader.stage, std::move(text), names_with_set(rewrite.declarations),
          [&rewrite](std::string_view name) { return rewrite.place_of(name); }};
}

}  // namespace

std::optional<std::size_t> Run::token_of(const GlslangMessage& message) const {
  if (!message.stage || message.line == 0) return std::nullopt;
  const std::vector<std::size_t>& lines = tokens[*message.stage];
  return lines[std::min<std::size_t>(message.line, lines.size()) - 1];
}

void Run::locate_lines(std::size_t stage, const Shader& shader, Result& result) const {
  const SpirvWords module = result.words();
  if (module.empty()) return;
  const std::vector<std::size_t>& lines = tokens[stage];
  for_each_instruction(module, [&](spv::Op opcode, SpirvWords words) {
    if (opcode != spv::OpLine) return;
    const std::uint32_t& line = words[2];
    const Location location =
        line == 0 || line > lines.size() ? Location::none : shader.location(lines[line - 1]);
    std::memcpy(&result.output[(&line - module.data()) * sizeof line], &location, sizeof location);
  });
}

std::size_t token_named_in(const GlslangMessage& message, const Declarations& declarations) {
  const std::string text = message.text + ' ' + message.instruction;
  std::optional<std::size_t> found;
  for (std::size_t start = 0, end = 0; end < text.size(); start = ++end) {
    while (end < text.size() && is_name_character(text[end])) ++end;
    const Declaration* global =
        declarations.find_global(std::string_view(text).substr(start, end - start));
    if (global == nullptr) continue;
    const bool is_marked = (start != 0 && text[start - 1] == '%') || end >= message.text.size() ||
                           (text[end] != ' ' && text[end] != ',');
    if (is_marked || end - start > 4) found = found.value_or(global->name);
  }
  const Declaration* main = declarations.find_global("main");
  return found.value_or(main != nullptr ? main->name : 0);
}

Run run_listed(std::vector<Rewrite> stages, GlslangJob job) {
  std::vector<std::vector<std::size_t>> tokens;
  for (Rewrite& rewrite : stages) {
    avoid_extension_functions(rewrite);
    Listing listing = rewrite.listing();
    job.stages.push_back(glslang_stage_of(rewrite, std::move(listing.text)));
    tokens.push_back(std::move(listing.tokens));
  }
  return {run_glslang(job), std::move(tokens)};
}

Run Runner::run(const std::vector<Rewrite>& stages, const GlslangJob& job) {
  if (!needs_lines_) {
    Run tight = run_hopefully(stages, job);
    if (tight.messages.empty()) return tight;
  }
  return run_listed(stages, job);
}

Run Runner::run_hopefully(std::vector<Rewrite> stages, GlslangJob job) {
  job.stops_at_warnings = true;
  if (needs_lines_) return run_listed(std::move(stages), std::move(job));
  for (Rewrite& rewrite : stages) {
    avoid_extension_functions(rewrite);
    job.stages.push_back(glslang_stage_of(rewrite, rewrite.tight_text()));
  }
  Run tight{run_glslang(job)};
  needs_lines_ = !tight.messages.empty();
  return tight;
}

}  // namespace esslc::foreign
