#include "translator/bridge/foreign/foreign.h"

#include <charconv>
#include <numeric>
#include <vector>

#include "translator/bridge/foreign/api.h"
#include "translator/bridge/foreign/compilation.h"
#include "translator/bridge/glslang/run.h"

namespace esslc::foreign {
namespace {

void restart(const Job& job, std::span<const StageJob> stages) {
  for (const StageJob& stage : stages) stage.diagnostics->start(job.options, stage.source->name);
  if (job.link_diagnostics != nullptr) {
    job.link_diagnostics->start(job.options, stages.back().source->name);
  }
}

std::uint64_t total_progress(const Verdict& verdict) {
  return std::accumulate(verdict.progress.begin(), verdict.progress.end(), std::uint64_t{0});
}

}  // namespace

void compile(const Job& job, std::span<const StageJob> stages) {
  if (job.link_diagnostics != nullptr && job.link_diagnostics->has_errors()) return;
  const Verdict first = compile_as(job.options.api, job, stages);
  if (!first.may_suit_other_api) return;

  // Where either API will do, the one that gets further has the last word. Elsewhere the other is
  // tried only to learn whether the errors should name it.
  const bool takes_either =
      job.options.api == Api::automatic && row_of(job.options.target).is_glsl();
  Job second_job = job;
  if (!takes_either) {
    second_job.writes_output = false;
    second_job.reflection = nullptr;
  }
  restart(job, stages);
  const Verdict second = compile_as(other_than(first.api), second_job, stages, &first);
  if (takes_either && total_progress(second) > total_progress(first)) return;
  restart(job, stages);
  compile_as(first.api, job, stages, &second);
}

ForeignMacros predefined_macros(Api api, Target target) {
  return [=](std::string_view name, std::string_view version_line,
             std::optional<Stage> stage) -> std::optional<int> {
    int version = 0;
    std::from_chars(version_line.data(), version_line.data() + version_line.size(), version);
    return glslang_macro(name, version_line, stage, api_of(api, target, version));
  };
}

}  // namespace esslc::foreign
