// The whole pipeline, in order. `run`, at the top of the class, is the place to start reading.

#include "translator/translate.h"

#include "translator/bridge.h"
#include "translator/emit/glsl/writer.h"
#include "translator/foreign/foreign.h"
#include "translator/link/link.h"
#include "translator/link/reflect.h"
#include "translator/passes/invariance.h"
#include "translator/passes/lower.h"
#include "translator/rules/language.h"
#include "translator/rules/link.h"
#include "translator/rules/target.h"

namespace esslc {
namespace {

Limits limits_for(const Options& options, Profile profile, int version) {
  if (!options.minimum_limits) return options.limits;
  const bool is_webgl2 = profile == Profile::webgl2 || version == 300;
  return is_webgl2 ? Limits::webgl2_minimum() : Limits::webgl1_minimum();
}

struct Pipeline {
  Workspace& workspace;
  std::span<Unit* const> units;
  const Options& options;
  Action action;
  Reflection* reflection;  // null unless it is wanted

  void run() {
    for (Unit* unit : units) attempt([&] { read(*unit); });
    if (!stages_can_link()) return;
    if (std::ranges::any_of(units, &Unit::is_foreign)) return compile_foreign();
    if (has_errors()) return;

    // Before any rewrite: the rules for gl_DrawID are not a uniform's, and the passes rename.
    if (is_program()) {
      link::check_program(*module_of(Stage::vertex), *module_of(Stage::fragment),
                          shared_diagnostics());
    } else {
      link::check_stage(units[0]->module, options, shared_diagnostics());
    }
    if (reflection != nullptr && !has_errors()) reflect();

    // Reflection for SPIR-V, HLSL and MSL tells bindings, which only the lowered shader has.
    const bool needs_bindings = reflection != nullptr && !is_glsl(options.target);
    if (has_errors() || (action == Action::check && !needs_bindings)) return;
    lower();
    if (!has_errors()) write();
  }

  // Preprocesses, then parses, checks and folds.
  void read(Unit& unit) const {
    Result& result = *unit.result;
    Preprocessed input{.is_incomplete = true};
    attempt([&] { input = workspace.preprocessor.run(*unit.source, options, unit.diagnostics); });
    result.includes = workspace.preprocessor.includes();
    result.stage = input.stage;
    result.version = input.version;
    unit.is_foreign = input.is_foreign;
    if (input.is_foreign || input.is_incomplete) return;
    if (!input.stage) {
      unit.diagnostics.report(rules::unknown_stage, Location::none)
          .help(
              "name the file like `sky.vert` or `sky.frag`, or add `#pragma shader_stage(vertex)`");
      return;
    }
    unit.front_end.run(input, *input.stage, limits_for(options, input.profile, input.version),
                       workspace.sources);
  }

  void reflect() const {
    *reflection = link::reflect(module_of(Stage::vertex), module_of(Stage::fragment), options,
                                shared_diagnostics());
  }

  void lower() const {
    passes::settle_invariance(module_of(Stage::vertex), module_of(Stage::fragment), options.target,
                              shared_diagnostics());
    for (Unit* unit : units) {
      attempt([&] { passes::lower(unit->module, options, unit->diagnostics); });
    }
  }

  void write() const {
    if (!is_glsl(options.target)) {
      return workspace.backend.run(spirv_job(Stage::vertex), spirv_job(Stage::fragment), options,
                                   workspace.bridge, reflection);
    }
    for (Unit* unit : units) {
      glsl::write(unit->module, options, workspace.sources, unit->diagnostics,
                  unit->result->output);
    }
  }

  void compile_foreign() {
    const bool is_mixed = !std::ranges::all_of(units, &Unit::is_foreign);
    if (is_mixed) {
      link::report_versions(workspace.link_diagnostics, units.front()->result->version,
                            other_version());
    }
    std::vector<foreign::StageJob> stages;
    for (Unit* unit : units) {
      if (!unit->is_foreign) continue;
      // It is preprocessed again, by its own version's rules.
      unit->diagnostics.start(options, unit->source->name);
      stages.push_back({unit->source, &unit->diagnostics, unit->result});
    }
    foreign::compile({.bridge = workspace.bridge,
                      .preprocessor = workspace.preprocessor,
                      .options = options,
                      .writes_output = action == Action::translate && !is_mixed,
                      .link_diagnostics = stages.size() > 1 ? &workspace.link_diagnostics : nullptr,
                      .reflection = reflection},
                     stages);
  }

  void report_unused_options() const {
    for (const std::string_view option : unused_options(options)) {
      shared_diagnostics().report(rules::unused_option, Location::none, option,
                                  name_of(options.target));
    }
  }

  // Of the first stage that goes through the other front end than the first stage does.
  int other_version() const {
    return (*std::ranges::find(units, !units[0]->is_foreign, &Unit::is_foreign))->result->version;
  }

  bool stages_can_link() const {
    EnumSet<Stage> seen;
    for (const Unit* unit : units) {
      const std::optional<Stage> stage = unit->result->stage;
      if (!stage) continue;
      if (seen.contains(*stage)) {
        workspace.link_diagnostics.report(rules::link_repeated_stage, Location::none,
                                          name_of(*stage));
        return false;
      }
      seen.insert(*stage);
    }
    return true;
  }

  bool is_program() const { return units.size() > 1; }

  bool has_errors() const {
    return workspace.link_diagnostics.has_errors() ||
           std::ranges::any_of(units,
                               [](const Unit* unit) { return unit->diagnostics.has_errors(); });
  }

  Diagnostics& shared_diagnostics() const {
    return is_program() ? workspace.link_diagnostics : units[0]->diagnostics;
  }

  Unit* unit_of(Stage stage) const {
    const auto found =
        std::ranges::find(units, stage, [](const Unit* unit) { return unit->module.stage; });
    return found == units.end() ? nullptr : *found;
  }

  ir::Module* module_of(Stage stage) const {
    Unit* unit = unit_of(stage);
    return unit == nullptr ? nullptr : &unit->module;
  }

  spirv::StageJob spirv_job(Stage stage) const {
    Unit* unit = unit_of(stage);
    if (unit == nullptr) return {};
    return {&unit->module, &unit->diagnostics,
            action == Action::translate ? &unit->result->output : nullptr};
  }
};

}  // namespace

void run_pipeline(Workspace& workspace, std::span<Unit* const> units, const Options& options,
                  Action action, Reflection& reflection) {
  attempt([&] {
    Pipeline pipeline{workspace, units, options, action, options.reflect ? &reflection : nullptr};
    pipeline.run();
    if (action == Action::translate) pipeline.report_unused_options();
  });
}

}  // namespace esslc
