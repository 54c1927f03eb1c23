#include "translator/project/work/pardons.h"

#include <algorithm>
#include <optional>
#include <utility>

#include "translator/base/format.h"
#include "translator/project/base/problem.h"
#include "translator/project/base/text.h"
#include "translator/project/containers/glsl_text.h"
#include "translator/project/hosts/excuses.h"
#include "translator/project/work/relocation.h"

namespace esslc::project {
namespace {

constexpr std::string_view general_advice =
    "name what its host adds with `preset` or `preludes` in esslc.toml, or `exclude` the file";

bool has_errors(std::span<const Diagnostic> diagnostics) {
  return std::ranges::count(diagnostics, Severity::error, &Diagnostic::severity) != 0;
}

Diagnostic not_checked(Position position, std::string_view reason, std::string_view help) {
  Diagnostic warning =
      describe(Problem::not_checked, "", fmt::format("not fully checked: {}", reason),
               std::string(help.empty() ? general_advice : help));
  warning.severity = Severity::warning;
  warning.position = std::move(position);
  return warning;
}

Diagnostic in_place_of(const Diagnostic& error, std::string_view help) {
  return not_checked(error.position, error.message + ", unless its host sees to that", help);
}

// So that each shader has its own warning, whatever chunk or constant gave rise to it.
void bring_home(Diagnostic& warning, const FileRange& home) {
  const Position first = home.position();
  const Position last = FileRange{home.file, {home.bytes.end, home.bytes.end}}.position();
  const Position& at = warning.position;
  const auto place = [](const Position& p) { return std::pair(p.line, p.column); };
  if (at.file == first.file && place(at) >= place(first) && place(at) <= place(last)) return;
  if (at.line != 0) warning.notes.push_back({at, "here"});
  warning.position = first;
  warning.position.length = 1;
}

// The first error that the guess has cured.
const Diagnostic* cured_by_guess(const StageOutcome& unaided, const StageOutcome& aided) {
  for (const Diagnostic& error : unaided.diagnostics) {
    const auto is_same = [&](const Diagnostic& other) {
      return other.code == error.code && other.position.line == error.position.line &&
             other.position.column == error.position.column;
    };
    if (error.severity == Severity::error && std::ranges::none_of(aided.diagnostics, is_same)) {
      return &error;
    }
  }
  return nullptr;
}

// Gives the warning, if the shader is open and fails, or its text is in doubt.
std::optional<Diagnostic> excuse_stage(const Job& job, Trial& trial, std::size_t index,
                                       const Circumstances& circumstances) {
  const Shader& shader = job.shaders[index];
  const auto& [context, unaided, host_is_known] = circumstances;
  StageOutcome& stage = trial.task.stages[index];
  const Diagnostic* cured = unaided.empty() ? nullptr : cured_by_guess(unaided[index], stage);
  std::optional<Diagnostic> warning;
  if (cured) warning = in_place_of(*cured, trial.surroundings.form->help);
  if (stage.ok) return warning;

  const bool has_chunks =
      trial.surroundings.package || !shader.settings->layer.include_folders.empty();
  Excuses excuses(context.files, context.engines, context.spellings,
                  {shader, job.material.get(), trial.surroundings.preset, has_chunks, host_is_known,
                   stage.includes});
  const std::vector<Excuse> found = excuses.for_diagnostics(stage.diagnostics);
  const auto entry = find_entry_point(without_comments(*shader.text));
  const bool is_open = cured || excuses.is_open() ||
                       (entry && entry->kind == EntryPoint::Kind::other_main_image) ||
                       std::ranges::count(found, Cure::likely, &Excuse::cure) != 0;
  if (!is_open) return std::nullopt;

  std::vector<Diagnostic> kept;
  for (std::size_t i = 0; i < found.size(); ++i) {
    const auto& [cure, help] = found[i];
    if (cure == Cure::none) {
      kept.push_back(std::move(stage.diagnostics[i]));
    } else if (!warning || (cured && contains(help, "preset ="))) {
      // A preset is the better cure, since it has the precision too.
      warning = in_place_of(stage.diagnostics[i], help);
      cured = nullptr;
    }
  }
  stage.diagnostics = std::move(kept);
  stage.ok = !has_errors(stage.diagnostics);
  return warning;
}

}  // namespace

void pardon(const Job& job, Trial& trial, const Circumstances& circumstances) {
  Task& task = trial.task;
  bool is_open = trial.is_guess || (job.material && job.material->has_unknown_defines);
  bool has_warned = false;
  for (std::size_t i = 0; i < job.shaders.size(); ++i) {
    const Embedding& embedding = *job.shaders[i].embedding;
    std::vector<Diagnostic>& diagnostics = task.stages[i].diagnostics;
    std::optional<Diagnostic> warning = excuse_stage(job, trial, i, circumstances);
    if (const auto& doubt = embedding.doubt; doubt && (warning || doubt->has_holes)) {
      warning = not_checked({}, doubt->reason, doubt->help);
      // The text is not the shader's, so neither are its warnings.
      std::erase_if(diagnostics,
                    [](const Diagnostic& d) { return d.severity == Severity::warning; });
    }
    if (warning) diagnostics.push_back(std::move(*warning));
    relocate(diagnostics, job, circumstances.context);
    if (warning && embedding.doubt) diagnostics.back().position = embedding.doubt->place.position();
    if (warning) bring_home(diagnostics.back(), embedding.home);
    is_open |= embedding.is_piece || embedding.doubt;
    has_warned |= warning.has_value();
  }

  std::vector<Diagnostic> kept;
  for (Diagnostic& found : task.link_diagnostics) {
    if (found.severity != Severity::error ||
        !may_link_after_all(found, job.shaders[0], is_open, circumstances.host_is_known)) {
      kept.push_back(std::move(found));
    } else if (!std::exchange(has_warned, true)) {
      kept.push_back(in_place_of(found, ""));
    }
  }
  task.link_diagnostics = std::move(kept);
  relocate(task.link_diagnostics, job, circumstances.context);
  task.ok =
      std::ranges::all_of(task.stages, &StageOutcome::ok) && !has_errors(task.link_diagnostics);
}

void advise(const Job& job, Trial& trial, bool is_check) {
  const Preset* preset = trial.surroundings.preset;
  Task& task = trial.task;
  for (std::size_t i = 0; i < job.shaders.size(); ++i) {
    StageOutcome& stage = task.stages[i];
    if (stage.ok) continue;
    name_presets(stage.diagnostics, preset);
    if (!preset) continue;
    for (Diagnostic& error : stage.diagnostics) {
      if (error.code == "include-not-found" && !preset->package.empty() &&
          !trial.surroundings.package) {
        error.help =
            fmt::format("no node_modules above the shader has {}, whose chunks the preset takes",
                        preset->package);
      } else if (is_check && std::ranges::count(preset->optional_names, missing_name(error)) != 0) {
        error = in_place_of(error, advice_on_optional_name(*preset));
      }
    }
    stage.ok = !has_errors(stage.diagnostics);
  }
  if (is_check) {
    task.ok =
        std::ranges::all_of(task.stages, &StageOutcome::ok) && !has_errors(task.link_diagnostics);
  }
}

void name_presets(std::vector<Diagnostic>& diagnostics, const Preset* applied) {
  for (Diagnostic& error : diagnostics) {
    const std::string_view name = missing_name(error);
    const std::string advice = name.empty() ? "" : advice_on_preset(name, applied);
    if (!advice.empty()) {
      error.help = error.help.empty() ? advice : fmt::format("{} Or else, {}", error.help, advice);
    }
  }
}

}  // namespace esslc::project
