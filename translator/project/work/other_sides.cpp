#include "translator/project/work/other_sides.h"

#include <algorithm>
#include <string_view>
#include <vector>

namespace esslc::project {
namespace {

// Empty for an error of the usual side.
std::string_view warning_in_place_of(const Diagnostic& error) {
  if (error.code == "too-many-sides") return "sides-not-checked";
  return error.is_of_another_device ? "fails-on-some-devices" : "";
}

// Whether no error is left.
bool excuse(std::vector<Diagnostic>& diagnostics, const Options& options) {
  for (Diagnostic& diagnostic : diagnostics) {
    const std::string_view code = warning_in_place_of(diagnostic);
    if (code.empty()) continue;
    diagnostic.code = code;
    if (!options.warnings_as_errors) diagnostic.severity = Severity::warning;
  }
  std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
    return std::ranges::count(options.silenced_warnings, diagnostic.code) != 0;
  });
  return std::ranges::count(diagnostics, Severity::error, &Diagnostic::severity) == 0;
}

}  // namespace

void excuse_other_sides(Result& stage, const Options& options) {
  if (!stage.ok) stage.ok = excuse(stage.diagnostics, options);
}

void excuse_other_sides(StagesResult& program, const Options& options) {
  if (program.ok) return;
  for (Result& stage : program.stages) excuse_other_sides(stage, options);
  program.ok =
      excuse(program.diagnostics, options) && std::ranges::all_of(program.stages, &Result::ok);
}

}  // namespace esslc::project
