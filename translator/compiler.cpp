#include <esslc/compiler.h>

#include "translator/bridge.h"
#include "translator/choices/sides.h"
#include "translator/front/bundle/bundle.h"
#include "translator/translate.h"

namespace esslc {
namespace {

void start_call(Workspace& workspace, const Options& options, std::string_view name) {
  workspace.sources.clear();
  workspace.names.clear();
  workspace.preprocessor.device() = {};
  workspace.link_diagnostics.start(options, name);
}

void start_unit(Unit& unit, const Source& source, const Options& options, Result& result) {
  unit.source = &source;
  unit.result = &result;
  unit.is_foreign = false;
  unit.diagnostics.start(options, source.name);
}

void finish_unit(Unit& unit) {
  Result& result = *unit.result;
  result.ok = !unit.diagnostics.has_errors();
  result.diagnostics = unit.diagnostics.take();
  if (!result.ok) result.output.clear();
}

// For the device that `assumed` describes.
StagesResult compile_side(Workspace& workspace, std::span<const Source> sources,
                          const Options& options, Action action,
                          std::vector<DeviceMacro> assumed = {}) {
  StagesResult program{.stages = std::vector<Result>(sources.size())};
  std::vector<std::unique_ptr<Unit>> further;
  std::vector<Unit*> units(sources.size());
  start_call(workspace, options, sources.empty() ? "" : sources.back().name);
  workspace.preprocessor.device().assumed = std::move(assumed);
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const bool is_kept = i < workspace.units.size();
    if (!is_kept) further.push_back(std::make_unique<Unit>(workspace.names, workspace.sources));
    units[i] = is_kept ? &workspace.units[i] : further.back().get();
    start_unit(*units[i], sources[i], options, program.stages[i]);
  }
  if (!units.empty()) run_pipeline(workspace, units, options, action, program.reflection);
  for (Unit* unit : units) finish_unit(*unit);

  program.ok =
      std::ranges::all_of(program.stages, &Result::ok) && !workspace.link_diagnostics.has_errors();
  program.diagnostics = workspace.link_diagnostics.take();
  if (!program.ok) {
    for (Result& stage : program.stages) stage.output.clear();
  }
  return program;
}

// Of what was just compiled. SPIR-V, HLSL and MSL cannot ask the device, so they have one side.
bool has_other_sides(Workspace& workspace, const Options& options, Action action) {
  return !workspace.preprocessor.device().tested.empty() &&
         (action == Action::check || row_of(options.target).is_glsl());
}

void add_other_sides(Workspace& workspace, std::span<const Source> sources, const Options& options,
                     Action action, StagesResult& program) {
  Device& device = workspace.preprocessor.device();
  const auto compile = [&](std::vector<DeviceMacro> assumed, const Options& side_options) {
    StagesResult side = compile_side(workspace, sources, side_options, action, std::move(assumed));
    return choices::Side{std::move(side), device};
  };
  program = choices::add_other_sides(
      {std::move(program), device},
      {compile, options, sources.back().name, action == Action::translate});
}

StagesResult compile_stages(Workspace& workspace, std::span<const Source> sources,
                            const Options& options, Action action) {
  StagesResult program = compile_side(workspace, sources, options, action);
  if (has_other_sides(workspace, options, action)) {
    add_other_sides(workspace, sources, options, action, program);
  }
  return program;
}

// Vertex and fragment shaders come in turns, and a unit remembers the declarations of one prelude.
Unit& unit_for(Workspace& workspace, const Source& source, const Options& options) {
  if (options.preludes.empty() && source.preludes.empty()) return workspace.units[0];
  const std::optional<StageInName> named = stage_in_name(source.name);
  const Stage stage = source.stage.value_or(named ? named->stage : Stage::vertex);
  return workspace.units[stage == Stage::fragment ? 1 : 0];
}

// Not by `compile_stages`, whose lists would add a sixth to the time of a small shader.
Result compile_stage(Workspace& workspace, const Source& source, const Options& options,
                     Action action) {
  Result result;
  Unit& unit = unit_for(workspace, source, options);
  start_call(workspace, options, source.name);
  start_unit(unit, source, options, result);
  run_pipeline(workspace, std::array{&unit}, options, action, result.reflection);
  finish_unit(unit);
  if (has_other_sides(workspace, options, action)) {
    StagesResult program{.ok = result.ok, .reflection = std::move(result.reflection)};
    program.stages.push_back(std::move(result));
    add_other_sides(workspace, {&source, 1}, options, action, program);
    result = std::move(program.stages[0]);
    result.reflection = std::move(program.reflection);
  }
  return result;
}

ProgramResult compile_program(Workspace& workspace, const Source& vertex, const Source& fragment,
                              const Options& options, Action action) {
  std::array sources{vertex, fragment};
  sources[0].stage = Stage::vertex;
  sources[1].stage = Stage::fragment;
  StagesResult program = compile_stages(workspace, sources, options, action);
  return {program.ok, std::move(program.stages[0]), std::move(program.stages[1]),
          std::move(program.diagnostics), std::move(program.reflection)};
}

// For a call that makes text of one stage, and does not parse it.
template <class Write>
Result text_of_stage(Workspace& workspace, const Source& source, const Options& options,
                     const Write& write) {
  Result result;
  Unit& unit = workspace.units[0];
  start_call(workspace, options, source.name);
  start_unit(unit, source, options, result);
  attempt([&] { write(unit.diagnostics, result); });
  finish_unit(unit);
  return result;
}

Result preprocess_stage(Workspace& workspace, const Source& source, const Options& options) {
  Result text = text_of_stage(workspace, source, options, [&](Diagnostics& sink, Result& result) {
    const Preprocessed found = workspace.preprocessor.run_to_text(
        source, options, sink, result.output,
        {.foreign_macros = workspace.bridge == nullptr
                               ? ForeignMacros()
                               : workspace.bridge->foreign_macros(options.api, options.target)});
    result.stage = found.stage;
    result.version = found.version;
  });
  text.includes = workspace.preprocessor.includes();
  return text;
}

Result bundle_stage(Workspace& workspace, const Source& source, const Options& options) {
  return text_of_stage(workspace, source, options, [&](Diagnostics& sink, Result& result) {
    write_bundle(source, options, workspace.names, workspace.sources, sink, result);
  });
}

}  // namespace

Compiler::Compiler(const Bridge* bridge) : bridge_(bridge) {}
Compiler::Compiler(Compiler&&) noexcept = default;
Compiler& Compiler::operator=(Compiler&&) noexcept = default;
Compiler::~Compiler() = default;

template <class Call>
auto Compiler::with_workspace(const Call& call) {
  if (!workspace_) workspace_ = std::make_unique<Workspace>(bridge_);
  try {
    return call(*workspace_);
  } catch (const std::bad_alloc&) {
    workspace_.reset();  // its tables may be half grown
    throw;
  }
}

Result Compiler::preprocess(const Source& source, const Options& options) {
  return with_workspace([&](Workspace& w) { return preprocess_stage(w, source, options); });
}

Result Compiler::bundle(const Source& source, const Options& options) {
  return with_workspace([&](Workspace& w) { return bundle_stage(w, source, options); });
}

Result Compiler::check(const Source& source, const Options& options) {
  return with_workspace(
      [&](Workspace& w) { return compile_stage(w, source, options, Action::check); });
}

Result Compiler::translate(const Source& source, const Options& options) {
  return with_workspace(
      [&](Workspace& w) { return compile_stage(w, source, options, Action::translate); });
}

ProgramResult Compiler::check(const Source& vertex, const Source& fragment,
                              const Options& options) {
  return with_workspace(
      [&](Workspace& w) { return compile_program(w, vertex, fragment, options, Action::check); });
}

ProgramResult Compiler::translate(const Source& vertex, const Source& fragment,
                                  const Options& options) {
  return with_workspace([&](Workspace& w) {
    return compile_program(w, vertex, fragment, options, Action::translate);
  });
}

StagesResult Compiler::check_stages(std::span<const Source> stages, const Options& options) {
  return with_workspace(
      [&](Workspace& w) { return compile_stages(w, stages, options, Action::check); });
}

StagesResult Compiler::translate_stages(std::span<const Source> stages, const Options& options) {
  return with_workspace(
      [&](Workspace& w) { return compile_stages(w, stages, options, Action::translate); });
}

Result translate(const Source& source, const Options& options) {
  return Compiler().translate(source, options);
}

std::string_view version() { return ESSLC_VERSION; }

}  // namespace esslc
