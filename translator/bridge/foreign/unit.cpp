#include "translator/bridge/foreign/unit.h"

#include <algorithm>

#include "translator/bridge/foreign/extensions.h"
#include "translator/bridge/foreign/reflection.h"
#include "translator/front/preprocess/preprocessor.h"
#include "translator/rules/foreign.h"
#include "translator/rules/language.h"

namespace esslc::foreign {
namespace {

void report(const std::optional<Excess>& excess, const Shader& shader, Diagnostics& diagnostics) {
  if (excess) {
    diagnostics.report(rules::glsl_too_complex, shader.location(excess->index), excess->what);
  }
}

}  // namespace

std::optional<Shader> preprocess(const Job& job, const StageJob& stage,
                                 const ForeignMacros& macros) {
  Diagnostics& diagnostics = *stage.diagnostics;
  std::string text;
  std::vector<TextToken> tokens;
  const Preprocessed preprocessed = job.preprocessor.run_to_text(
      *stage.source, job.options, diagnostics, text, {&tokens, macros});
  stage.result->stage = preprocessed.stage;
  stage.result->version = preprocessed.version;
  stage.result->includes = job.preprocessor.includes();
  withhold_extensions(job.options.extensions, text, tokens, diagnostics);
  if (diagnostics.has_errors()) return std::nullopt;

  Shader shader(preprocessed.stage.value_or(Stage::vertex), std::move(text), tokens);
  if (!preprocessed.stage) {
    diagnostics.report(rules::unknown_stage, Location::none)
        .help(
            "end its name in .vert, .frag, .comp or the like, or add `#pragma "
            "shader_stage(vertex)`");
  } else if (const std::optional<std::size_t> string = find_misplaced_string(shader)) {
    diagnostics.report(rules::glsl_misplaced_string, shader.location(*string));
  } else {
    report(find_excess(shader), shader, diagnostics);
  }
  if (diagnostics.has_errors()) return std::nullopt;
  return shader;
}

void Unit::check_declarations(const std::optional<Limits>& limits, bool makes_spirv) const {
  report(find_large_value(declarations, lengths, makes_spirv), shader, diagnostics);
  if (makes_spirv && !diagnostics.has_errors()) {
    report(find_many_constants(declarations), shader, diagnostics);
  }
  if (const std::optional<std::size_t> braces = find_misplaced_null(declarations)) {
    diagnostics.report(rules::glsl_misplaced_null, shader.location(*braces));
  }
  if (limits && std::cmp_greater(view_count(declarations), std::max(limits->max_views, 0))) {
    diagnostics.report(rules::count_limit, shader.location(shader.find("num_views")),
                       limits->max_views, "views");
  }
}

void Unit::check_with_known_lengths(bool makes_spirv) const {
  const auto untold = std::ranges::find(lengths, 0U, &ComputedLengths::value_type::second);
  report(untold == lengths.end()
             ? find_large_value(declarations, lengths, makes_spirv)
             : Excess{untold->first, "this array's length cannot be worked out"},
         shader, diagnostics);
}

}  // namespace esslc::foreign
