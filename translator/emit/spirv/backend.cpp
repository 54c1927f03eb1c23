#include "translator/emit/spirv/backend.h"

#include <optional>
#include <vector>

#include "translator/bridge.h"
#include "translator/emit/spirv/describe.h"
#include "translator/emit/spirv/writer.h"
#include "translator/rules/bridge.h"

namespace esslc::spirv {
namespace {

void deliver(std::span<const Word> words, Target target, const Bridge* bridge,
             const StageJob& job) {
  if (target == Target::spirv) {
    job.output->assign(reinterpret_cast<const char*>(words.data()), words.size_bytes());
    return;
  }
  CrossCompiled result = bridge->cross_compile(words, target);
  if (!result.error.empty()) {
    job.diagnostics->abandon(rules::cross_compile_failed, Location::none, language_of(target),
                             result.error);
  }
  *job.output = std::move(result.text);
}

}  // namespace

struct Backend::State {
  void run(const link::PerStage<StageJob>& jobs, const Options& options, const Bridge* bridge,
           Reflection* reflection);

  link::Binder binder;
  Writer writer;
  std::vector<Capability> capabilities;
};

void Backend::State::run(const link::PerStage<StageJob>& jobs, const Options& options,
                         const Bridge* bridge, Reflection* reflection) {
  if (options.target != Target::spirv && bridge == nullptr) {
    jobs[jobs[0].module != nullptr ? 0 : 1]
        .diagnostics->report(rules::bridge_missing, Location::none, language_of(options.target))
        .help("link `esslc::bridge`, and make the compiler with `esslc::bridge()`");
    return;
  }

  link::PerStage<std::optional<link::Std140>> layouts;
  link::PerStage<link::StageToBind> stages;
  for (const std::size_t i : {0, 1}) {
    if (jobs[i].module != nullptr) {
      stages[i] = {jobs[i].module, jobs[i].diagnostics, &layouts[i].emplace(*jobs[i].module)};
    }
  }
  const link::Bindings& bindings = binder.bind(stages, options);

  // Reflection needs this too: only the writer knows what a stage asks of the device.
  capabilities.clear();
  for (const std::size_t i : {0, 1}) {
    if (jobs[i].module == nullptr) continue;
    try {
      const std::span<const Word> words = writer.write(stages[i], bindings, options);
      if (jobs[i].output != nullptr) deliver(words, options.target, bridge, jobs[i]);
    } catch (const OverLimit& over) {
      jobs[i].diagnostics->abandon(rules::spirv_limit, Location::none, over.limit, over.what);
    }
    capabilities.insert(capabilities.end(), writer.capabilities().begin(),
                        writer.capabilities().end());
  }
  if (reflection != nullptr) describe(stages, bindings, capabilities, options, bridge, *reflection);
}

Backend::Backend() = default;
Backend::~Backend() = default;

void Backend::run(const StageJob& vertex, const StageJob& fragment, const Options& options,
                  const Bridge* bridge, Reflection* reflection) {
  if (!state_) state_ = std::make_unique<State>();
  bool has_failed = false;
  try {
    state_->run({vertex, fragment}, options, bridge, reflection);
  } catch (const Abandoned&) {
    has_failed = true;
  }
  // A warning may count as an error.
  for (const StageJob* job : {&vertex, &fragment}) {
    has_failed |= job->module != nullptr && job->diagnostics->has_errors();
  }
  for (const StageJob* job : {&vertex, &fragment}) {
    if (has_failed && job->output != nullptr) job->output->clear();
  }
}

}  // namespace esslc::spirv
