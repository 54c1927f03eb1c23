#include "translator/project/work/worker.h"

#include <algorithm>

#include "translator/project/base/problem.h"
#include "translator/project/base/text.h"
#include "translator/project/config/settings.h"
#include "translator/project/containers/glsl_text.h"
#include "translator/project/work/other_sides.h"
#include "translator/project/work/relocation.h"
#include "translator/project/work/trials.h"

namespace esslc::project {
namespace {

StageOutcome outcome_of(Result& result, const Source& source) {
  const auto has = [&](std::string_view code) {
    return std::ranges::count(result.diagnostics, code, &Diagnostic::code) != 0;
  };
  // Errors can stop the compiler before it misses `main`, so the text is asked too.
  return {.ok = result.ok,
          .lacks_main = !result.ok && (has("missing-main") || !mentions_main(source.text)),
          .lacks_stage = !result.ok && has("unknown-stage"),
          .has_main_image = !result.ok && contains(source.text, "mainImage"),
          .is_webgl = result.version == 100 || result.version == 300,
          .stage = result.stage,
          .diagnostics = std::move(result.diagnostics),
          .includes = std::move(result.includes),
          .output = std::move(result.output)};
}

}  // namespace

void Worker::run(Task& task) {
  const bool is_plain = !needs_trials(*task.job);
  if (is_plain) {
    run_plainly(task);
    if (task.ok &&
        std::ranges::all_of(task.stages, [](const auto& s) { return s.diagnostics.empty(); })) {
      return;
    }
  }
  const RunPlainly run_trial = [this](Task& trial) { run_plainly(trial); };
  const std::shared_ptr<const Job> job = task.job;
  auto failure =
      failure_of([&] { (is_plain ? reconsider : run_trials)(task, context_, run_trial); },
                 job->shaders[0].path);
  if (!failure) return;
  task = {job, task.variant};
  task.stages.resize(job->shaders.size());
  task.stages[0].diagnostics = {std::move(*failure)};
}

void Worker::run_plainly(Task& task) {
  task.stages.resize(task.job->shaders.size());
  if (!task.job->is_program()) return run_alone(task, 0);
  auto failure = failure_of([&] { run_program(task); }, task.job->shaders.back().path);
  if (!failure) return;
  // Alone, each stage gives its own verdict, which shows the one at fault. None gives an output.
  for (std::size_t index = 0; index < task.stages.size(); ++index) {
    run_alone(task, index);
    task.stages[index].output.clear();
  }
  if (std::ranges::all_of(task.stages, &StageOutcome::ok)) {
    task.link_diagnostics = {std::move(*failure)};
  }
  task.ok = false;
}

Source Worker::load(const Task& task, std::size_t index) {
  const Shader& shader = task.job->shaders[index];
  const Settings& own = *shader.settings;
  const Settings& shared = *task.job->settings;
  Source source{
      .name = shader.path,
      .text = shader.text ? *shader.text : readers_[index].read(context_.files, shader.path),
      .stage = shader.stage_is_fixed ? shader.stage : std::nullopt};
  if (shader.embedding) name_source(source, *task.job, index, names_[index]);
  const auto surround = [&](std::optional<Stage> stage) {
    source.preludes = own.preludes(stage);
    source.macros = own.macros(stage);
    if (!shared.variants.has_axes() && shader.macros.empty()) return;
    macros_[index] = shared.variants.macros(task.variant);
    append(macros_[index], shader.macros);
    macros_[index].insert(macros_[index].begin(), source.macros.begin(), source.macros.end());
    source.macros = macros_[index];
  };
  surround(shader.stage);
  if (!shader.stage && own.depend_on_stage()) {
    surround(compiler_.preprocess(source, shared.options).stage);
  }
  return source;
}

Result Worker::compile(const Source& source, const Options& options) {
  const Order& order = context_.order;
  if (order.command == Command::preprocess) return compiler_.preprocess(source, options);
  if (order.command == Command::bundle) return compiler_.bundle(source, options);
  return order.translation ? compiler_.translate(source, options)
                           : compiler_.check(source, options);
}

void Worker::run_alone(Task& task, std::size_t index) {
  const Options& options = task.job->settings->options;
  const auto work = [&] {
    const Source source = load(task, index);
    Result result = compile(source, options);
    if (context_.order.command == Command::reflect) excuse_other_sides(result, options);
    if (options.reflect) {
      task.reflection = std::make_unique<Reflection>(std::move(result.reflection));
    }
    task.stages[index] = outcome_of(result, source);
  };
  if (auto failure = failure_of(work, task.job->shaders[index].path)) {
    readers_[index] = {};  // its buffer may be what took the memory
    task.stages[index] = {.diagnostics = {std::move(*failure)}};
  }
  task.ok = task.stages[index].ok;
  task.has_output = task.ok && context_.order.is_textual();
}

// Of the shaders that were asked for, one with errors does not cost another its output. But a stage
// that was asked for alone stands for its whole program.
void Worker::translate_sound_stages(Task& task) {
  const std::vector<Shader>& shaders = task.job->shaders;
  for (std::size_t i = 0; i < shaders.size(); ++i) {
    if (!task.stages[i].ok && shaders[i].origin == Origin::partner) return;
  }
  for (std::size_t i = 0; i < shaders.size(); ++i) {
    if (task.stages[i].ok) run_alone(task, i);
  }
  task.ok = false;
}

void Worker::run_program(Task& task) {
  const Options& options = task.job->settings->options;
  std::array<Source, most_stages> storage;
  const std::span sources(storage.data(), task.stages.size());
  for (std::size_t i = 0; i < sources.size(); ++i) sources[i] = load(task, i);
  StagesResult result = context_.order.translation ? compiler_.translate_stages(sources, options)
                                                   : compiler_.check_stages(sources, options);
  if (context_.order.command == Command::reflect) excuse_other_sides(result, options);
  task.ok = result.ok;
  for (std::size_t i = 0; i < sources.size(); ++i) {
    task.stages[i] = outcome_of(result.stages[i], sources[i]);
  }
  task.link_diagnostics = std::move(result.diagnostics);
  if (context_.order.command == Command::translate &&
      !std::ranges::all_of(task.stages, &StageOutcome::ok)) {
    return translate_sound_stages(task);
  }
  if (options.reflect) task.reflection = std::make_unique<Reflection>(std::move(result.reflection));
}

}  // namespace esslc::project
