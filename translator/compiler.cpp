#include <esslc/compiler.h>

#include "translator/bridge.h"
#include "translator/choices/sides.h"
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

choices::Side compile_side(Workspace& workspace, std::span<const Source> sources,
                           const Options& options, Action action,
                           std::vector<DeviceMacro> assumed = {}) {
  StagesResult program{.stages = std::vector<Result>(sources.size())};
  std::vector<std::unique_ptr<Unit>> further;
  std::vector<Unit*> units;
  start_call(workspace, options, sources.empty() ? "" : sources.back().name);
  workspace.preprocessor.device().assumed = std::move(assumed);
  for (std::size_t i = 0; i < sources.size(); ++i) {
    const bool is_kept = i < workspace.units.size();
    if (!is_kept) further.push_back(std::make_unique<Unit>(workspace.names, workspace.sources));
    units.push_back(is_kept ? &workspace.units[i] : further.back().get());
    start_unit(*units.back(), sources[i], options, program.stages[i]);
  }
  if (!units.empty()) run_pipeline(workspace, units, options, action, program.reflection);
  for (Unit* unit : units) finish_unit(*unit);

  program.ok =
      std::ranges::all_of(program.stages, &Result::ok) && !workspace.link_diagnostics.has_errors();
  program.diagnostics = workspace.link_diagnostics.take();
  if (!program.ok) {
    for (Result& stage : program.stages) stage.output.clear();
  }
  return {std::move(program), std::move(workspace.preprocessor.device())};
}

StagesResult compile_stages(Workspace& workspace, std::span<const Source> sources,
                            const Options& options, Action action) {
  choices::Side usual = compile_side(workspace, sources, options, action);
  const bool translates = action == Action::translate;
  // SPIR-V, HLSL and MSL cannot ask the device, so they have only the usual side.
  if (usual.device.tested.empty() || (translates && !row_of(options.target).is_glsl())) {
    return std::move(usual.result);
  }
  const auto compile = [&](std::vector<DeviceMacro> assumed, const Options& side_options) {
    return compile_side(workspace, sources, side_options, action, std::move(assumed));
  };
  return choices::add_other_sides(std::move(usual),
                                  {compile, options, sources.back().name, translates});
}

Result compile_stage(Workspace& workspace, const Source& source, const Options& options,
                     Action action) {
  StagesResult program = compile_stages(workspace, {&source, 1}, options, action);
  program.stages[0].reflection = std::move(program.reflection);
  return std::move(program.stages[0]);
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

Result preprocess_stage(Workspace& workspace, const Source& source, const Options& options) {
  Result result;
  Unit& unit = workspace.units[0];
  start_call(workspace, options, source.name);
  start_unit(unit, source, options, result);
  attempt([&] {
    const Preprocessed found = workspace.preprocessor.run_to_text(
        source, options, unit.diagnostics, result.output,
        {.foreign_macros = workspace.bridge == nullptr
                               ? ForeignMacros()
                               : workspace.bridge->foreign_macros(options.api, options.target)});
    result.stage = found.stage;
    result.version = found.version;
  });
  result.includes = workspace.preprocessor.includes();
  finish_unit(unit);
  return result;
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
