#include "translator/project/work/trials.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "translator/project/base/text.h"
#include "translator/project/containers/glsl_text.h"
#include "translator/project/hosts/excuses.h"
#include "translator/project/work/pardons.h"
#include "translator/project/work/relocation.h"

namespace esslc::project {
namespace {

constexpr int most_refills = 4;
constexpr std::size_t weight_of_a_wrong_start = 1000;

bool is_error(const Diagnostic& diagnostic) { return diagnostic.severity == Severity::error; }

// After these the compiler stops, so a trial with one has few errors and is still the worse.
bool is_wrong_start(const Diagnostic& error) {
  return error.code == "unknown-stage" ||
         (contains(error.code, "version") && !error.code.starts_with("link"));
}

// How far a trial is from passing. An error in linking counts for less, as both stages compile.
std::size_t distance_of(const Task& task) {
  std::size_t distance = std::ranges::any_of(task.link_diagnostics, is_error) ? 1 : 0;
  for (const StageOutcome& stage : task.stages) {
    for (const Diagnostic& error : stage.diagnostics) {
      if (is_error(error)) distance += is_wrong_start(error) ? weight_of_a_wrong_start : 2;
    }
  }
  return distance;
}

// A word such as `FRAGMENT_HEAD`, where a host puts whole declarations or statements: the parser
// takes it for a type or a value, and fails at the next word.
bool starts_with_marker(std::span<const Diagnostic> errors) {
  const std::string_view name = missing_name(errors[0]);
  if (name.empty() || std::ranges::any_of(name, is_lower) || contains(name, unknown_value)) {
    return false;
  }
  const auto is_of_syntax = [](const Diagnostic& d) {
    return d.code == "syntax-error" || d.code == "missing-semicolon";
  };
  const Position& at = errors[0].position;
  const auto [line, column] = std::pair(std::string_view(at.excerpt), at.excerpt_column - 1);
  if (!line.substr(std::min<std::size_t>(column, line.size())).starts_with(name)) return false;
  const std::string_view before = trim_end(line.substr(0, column));
  const std::string_view after = trim_start(line.substr(column + name.size()));
  return (before.empty() || contains(";{}", before.substr(before.size() - 1))) &&
         (after.empty() || is_letter(after[0])) &&
         std::ranges::any_of(errors.first(std::min<std::size_t>(errors.size(), 3)), is_of_syntax);
}

bool is_for_shadertoy(std::string_view text) {
  if (!contains(text, "mainImage")) return false;
  const auto entry = find_entry_point(without_comments(text));
  return entry && entry->kind == EntryPoint::Kind::shadertoy;
}

// They are mistakes in raw WebGL 1, which only an engine that makes ESSL 3.00 of it would cure.
bool breaks_only_webgl1_rules(const Task& task) {
  return std::ranges::all_of(task.stages, [](const StageOutcome& stage) {
    return std::ranges::all_of(stage.diagnostics, [](const Diagnostic& d) {
      return !is_error(d) || d.code.starts_with("loop-") || d.code == "index-form" ||
             d.code == "extension-disabled";
    });
  });
}

class Trials {
 public:
  Trials(Task& task, const Worker::Context& context, const RunPlainly& run)
      : task_(task),
        context_(context),
        run_(run),
        job_(*task.job),
        embedding_(job_.shaders.back().embedding.get()) {
    for (Shader& shader : job_.shaders) {
      if (!shader.text) {
        shader.text = std::make_shared<const std::string>(context.files.read(shader.path));
      }
    }
    is_lenient_ = embedding_ && context.order.command == Command::check &&
                  !(embedding_->container->shows_whole_host && !has_doubt());
  }

  bool is_written_for_shadertoy() const { return is_for_shadertoy(*job_.shaders.back().text); }

  // `earlier` is a trial that was made as the text stands.
  void run(std::optional<Task> earlier) {
    const std::shared_ptr<const Preset>& chosen = job_.settings->layer.preset;
    preset_ = chosen ? chosen.get() : job_.likely_preset;
    if (!preset_ && is_lenient_ && includes_chunk() && has_three()) {
      preset_ = built_in_preset("three").get();
    }
    if (earlier) consider({std::move(*earlier)});
    try_all(chosen && chosen->forms.empty());
    if (is_lenient_ && !has_passed() && !job_.is_program() && embedding_->stage_is_guess) {
      job_.shaders[0].stage = Stage::vertex;
      try_all(true);
    }
    conclude();
  }

 private:
  bool has_passed() const { return best_ && best_->task.ok; }
  bool has_doubt() const {
    return std::ranges::any_of(job_.shaders,
                               [](const Shader& s) { return s.embedding && s.embedding->doubt; });
  }

  void try_all(bool keeps_to_preset) {
    const bool is_shadertoy = !keeps_to_preset && is_written_for_shadertoy();
    if (is_shadertoy && !job_.shaders.back().stage) job_.shaders.back().stage = Stage::fragment;
    const Preset* shadertoy = is_shadertoy ? built_in_preset("shadertoy").get() : nullptr;
    const Package* package =
        preset_ ? context_.engines.find_package(preset_->package, job_.shaders[0].path) : nullptr;
    const Surroundings plain{.preset = preset_, .package = package};
    if (shadertoy && job_.settings->preludes(Stage::fragment).empty()) {
      try_forms({.preset = shadertoy});
    }
    try_forms(plain);
    if (shadertoy && shadertoy != preset_) try_forms({.preset = shadertoy});
    if (!is_lenient_ || has_passed() || host_is_known_) return;

    // Preludes may have been written with only the project's shader files in mind.
    const auto has_preludes = [](const Shader& s) {
      return !s.settings->preludes(s.stage).empty();
    };
    if (embedding_->kind == Embedding::Kind::string &&
        std::ranges::any_of(job_.shaders, has_preludes)) {
      attempt({.has_own_preludes = false});
    }
    if (has_passed() || std::ranges::all_of(best_->task.stages, &StageOutcome::ok)) return;
    if (breaks_only_webgl1_rules(best_->task) && !may_have_engine()) return;
    if (!unaided_) unaided_ = best_->task.stages;
    for (const Form& form : built_in_preset("unknown-host")->forms) {
      if (!has_passed() && suits_text(form)) attempt({preset_, &form, package}, true);
    }
  }

  bool may_have_engine() const {
    const auto is_package = [](const std::string& import) { return !import.starts_with('.'); };
    return std::ranges::any_of(embedding_->container->imports, is_package) || has_three();
  }

  bool has_three() const {
    return context_.engines.find_package(built_in_preset("three")->package, job_.shaders[0].path);
  }

  bool includes_chunk() const {
    return std::ranges::any_of(job_.shaders,
                               [](const Shader& s) { return contains(*s.text, "#include <"); });
  }

  void try_forms(Surroundings surroundings) {
    if (has_passed()) return;
    const std::span<const Form> forms =
        surroundings.preset ? surroundings.preset->forms : std::span<const Form>();
    const Material* material = job_.material.get();
    const auto is_named = [&](const Form& form) {
      return material && !form.material.empty() &&
             lower_case(form.material) == lower_case(material->kind);
    };
    const bool names_material = std::ranges::any_of(forms, is_named);
    host_is_known_ |=
        names_material && surroundings.package && !has_doubt() &&
        std::ranges::none_of(job_.shaders, [](const Shader& s) { return s.embedding->is_piece; });
    bool has_tried = false;
    for (const Form& form : forms) {
      const bool suits_material =
          !names_material ||
          (is_named(form) &&
           (form.glsl_version.empty() ||
            material->glsl_version.value_or(form.glsl_version) == form.glsl_version));
      const bool suits_version = !form.before_version || !surroundings.package ||
                                 surroundings.package->version < *form.before_version;
      if (has_passed() || !suits_material || !suits_version || !suits_text(form)) continue;
      surroundings.form = &form;
      attempt(surroundings);
      has_tried = true;
    }
    if (!has_tried) attempt(surroundings);
  }

  bool suits_text(const Form& form) const {
    const Shader& last = job_.shaders.back();
    if (last.stage == Stage::fragment && !contains(*last.text, form.if_fragment_has)) return false;
    return form.unless_has.empty() || !contains(without_comments(*last.text), form.unless_has);
  }

  Task run_in(const Surroundings& surroundings, std::span<const MacroOption> macros) const {
    Job job = job_;
    job.settings = &context_.engines.settings_in(*job.settings, surroundings);
    for (Shader& shader : job.shaders) {
      shader.settings = &context_.engines.settings_in(*shader.settings, surroundings);
      shader.stage_is_fixed |= shader.stage && !stage_in_name(shader.path);
      if (job.material) append(shader.macros, job.material->defines);
      shader.macros.insert(shader.macros.end(), macros.begin(), macros.end());
      if (!surroundings.form || context_.order.command == Command::bundle) continue;
      for (const std::string& removed : surroundings.form->removed) {
        const std::size_t at = shader.text->find(removed);
        if (at == std::string::npos) continue;
        shader.text = std::make_shared<const std::string>(
            std::string(*shader.text).replace(at, removed.size(), removed.size(), ' '));
      }
    }
    Task task{std::make_shared<const Job>(std::move(job)), task_.variant};
    run_(task);
    return task;
  }

  // An error in preprocessing hides all later ones. So a missing include or a marker is taken as
  // empty, and a macro that a condition lacks is given a value. Those errors join what is found
  // then.
  Task run_past_gaps(Surroundings surroundings) const {
    std::vector<MacroOption> macros;
    std::vector<std::vector<Diagnostic>> gaps(job_.shaders.size());
    for (int refills = 0;; ++refills) {
      Task task = run_in(surroundings, macros);
      bool has_new_gaps = false;
      for (std::size_t i = 0; is_lenient_ && refills < most_refills && i < gaps.size(); ++i) {
        for (std::span rest(task.stages[i].diagnostics); !rest.empty(); rest = rest.subspan(1)) {
          const Diagnostic& error = rest[0];
          if (const bool is_marker = starts_with_marker(rest);
              is_marker || error.code == "undefined-in-condition") {
            const std::string name(missing_name(error));
            if (std::ranges::count(macros, name, &MacroOption::name) != 0) continue;
            macros.push_back({name, is_marker ? "" : std::to_string(macros.size() + 1)});
          } else if (error.code == "include-not-found") {
            surroundings.forgives_includes = true;
          } else {
            continue;
          }
          gaps[i].push_back(error);
          has_new_gaps = true;
        }
      }
      if (has_new_gaps) continue;
      for (std::size_t i = 0; i < gaps.size(); ++i) {
        if (gaps[i].empty()) continue;
        StageOutcome& stage = task.stages[i];
        stage.diagnostics.insert(stage.diagnostics.begin(), gaps[i].begin(), gaps[i].end());
        task.ok = stage.ok = false;
      }
      if (refills > 0) task.link_diagnostics.clear();
      return task;
    }
  }

  void attempt(const Surroundings& surroundings, bool is_guess = false) {
    Task task = run_past_gaps(surroundings);
    // A guessed prelude comes before the shader's #extension lines, where its host's would not.
    for (std::size_t i = 0; is_guess && i < task.stages.size(); ++i) {
      StageOutcome& stage = task.stages[i];
      std::erase_if(stage.diagnostics, [](const Diagnostic& d) {
        return d.code.starts_with("late-extension") && !is_error(d);
      });
    }
    consider({std::move(task), surroundings, is_guess});
  }

  void consider(Trial trial) {
    if (!best_ || distance_of(trial.task) < distance_of(best_->task)) best_ = std::move(trial);
  }

  void conclude() {
    Task& outcome = best_->task;
    if (is_lenient_) {
      pardon(job_, *best_,
             {context_, best_->is_guess ? *unaided_ : std::span<const StageOutcome>(),
              host_is_known_});
    } else {
      advise(job_, *best_, context_.order.command == Command::check);
      for (std::size_t i = 0; i < job_.shaders.size(); ++i) {
        relocate(outcome.stages[i].diagnostics, job_, context_);
      }
      relocate(outcome.link_diagnostics, job_, context_);
    }
    const Options& options = job_.settings->options;
    outcome.ok &= settle(outcome.link_diagnostics, options);
    for (std::size_t i = 0; i < job_.shaders.size(); ++i) {
      StageOutcome& stage = outcome.stages[i];
      stage.ok &= settle(stage.diagnostics, options);
      outcome.ok &= stage.ok;
      if (!job_.shaders[i].embedding) continue;
      stage.lacks_main = false;
      stage.lacks_stage = job_.shaders[i].embedding->may_be_included;
    }
    outcome.job = std::move(task_.job);
    task_ = std::move(outcome);
  }

  // Does what the settings say of warnings. False if that leaves an error.
  static bool settle(std::vector<Diagnostic>& diagnostics, const Options& options) {
    std::erase_if(diagnostics, [&](const Diagnostic& diagnostic) {
      return std::ranges::count(options.silenced_warnings, diagnostic.code) != 0;
    });
    for (Diagnostic& diagnostic : diagnostics) {
      if (options.warnings_as_errors) diagnostic.severity = Severity::error;
    }
    return std::ranges::none_of(diagnostics, is_error);
  }

  Task& task_;
  const Worker::Context& context_;
  const RunPlainly& run_;
  Job job_;  // with every text at hand
  const Embedding* embedding_;
  const Preset* preset_ = nullptr;
  bool is_lenient_ = false;
  bool host_is_known_ = false;
  std::optional<Trial> best_;
  std::optional<std::vector<StageOutcome>> unaided_;  // the best before any guess
};

}  // namespace

bool needs_trials(const Job& job) {
  const Preset* preset = job.settings->layer.preset.get();
  return job.shaders[0].embedding || job.likely_preset ||
         (preset && (!preset->forms.empty() || !preset->package.empty()));
}

void run_trials(Task& task, const Worker::Context& context, const RunPlainly& run) {
  Trials(task, context, run).run(std::nullopt);
}

void reconsider(Task& task, const Worker::Context& context, const RunPlainly& run) {
  const StageOutcome& last = task.stages.back();
  if (last.lacks_main && last.has_main_image && !task.job->settings->layer.preset) {
    Trials trials(task, context, run);
    if (trials.is_written_for_shadertoy()) {
      Task earlier = std::exchange(task, {task.job, task.variant});
      return trials.run(std::move(earlier));
    }
  }
  for (StageOutcome& stage : task.stages) {
    name_presets(stage.diagnostics, nullptr);
    relocate(stage.diagnostics, *task.job, context);
  }
}

}  // namespace esslc::project
