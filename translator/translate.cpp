// The whole pipeline, in order. `run`, at the top of the class, is the place to start reading.

#include "translator/translate.h"

#include <memory>
#include "translator/bridge.h"
#include "translator/emit/glsl/writer.h"
#include "translator/emit/spirv/debug_info.h"
#include "translator/emit/wgsl/writer.h"
#include "translator/link/attribute_locations.h"
#include "translator/link/device_features.h"
#include "translator/link/link.h"
#include "translator/link/reflect.h"
#include "translator/link/webgpu_state.h"
#include "translator/passes/invariance.h"
#include "translator/passes/lower.h"
#include "translator/passes/port.h"
#include "translator/passes/sample_position.h"
#include "translator/rules/bridge.h"
#include "translator/rules/foreign.h"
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
  const TargetRow& target = row_of(options.target);

  void run() {
    for (Unit* unit : units) attempt([&] { read(*unit); });
    if (!stages_can_link()) return;
    if (goes_to_bridge()) return compile_foreign();
    if (has_errors()) return;

    // Before any rewrite: the rules for gl_DrawID are not a uniform's, and the passes rename.
    if (is_program()) {
      link::check_program(*module_of(Stage::vertex), *module_of(Stage::fragment), options,
                          shared_diagnostics());
    } else {
      link::check_stage(units[0]->module, options, shared_diagnostics());
    }
    if (has_errors()) return;

    if (units[0]->module.is_desktop() && (writes() || reflection != nullptr)) port();
    if (ir::Module* vertex = module_of(Stage::vertex); vertex != nullptr && !has_errors()) {
      link::choose_attribute_locations(*vertex, options, writes(),
                                       unit_of(Stage::vertex)->diagnostics);
    }
    if (has_errors()) return;
    const link::Bindings* bindings = writes() && !target.is_glsl() ? &bind() : nullptr;
    if (reflection != nullptr && !has_errors()) reflect(bindings);
    if (!writes() || has_errors()) return;
    lower(bindings);
    if (!has_errors()) write();
    if (reflection != nullptr && target.is_for_webgpu() && !has_errors()) {
      link::add_webgpu_state(*reflection, {lowered(Stage::vertex), lowered(Stage::fragment)},
                             *bindings, options);
    }
  }

  // Only the finished output tells what a program asks of the device, so reflection needs it too.
  bool writes() const {
    return action == Action::translate || (reflection != nullptr && !target.is_glsl());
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
    unit.referral = input.referral;
    if (input.is_foreign && !target.takes_other_glsl() && writes()) {
      unit.is_foreign = false;
      unit.diagnostics
          .report(rules::not_in_target, input.version_location,
                  name_of(Dialect{input.version, input.is_es}), target.language)
          .help(
              "WGSL is written from the vertex and fragment shaders of ESSL 1.00 and 3.00, and of "
              "OpenGL's GLSL 1.10 to 3.30");
    } else if (input.is_foreign && workspace.bridge == nullptr) {
      unit.diagnostics.report(rules::glsl_needs_bridge, input.version_location,
                              fmt::format("{}{}", input.version, input.is_es ? " es" : ""));
    }
    if (input.is_foreign || input.is_incomplete) return;
    if (!input.stage) {
      unit.diagnostics.report(rules::unknown_stage, Location::none)
          .help(
              "name the file like `sky.vert` or `sky.frag`, or add `#pragma shader_stage(vertex)`");
      return;
    }
    const bool may_give_other_tokens =
        input.reads_predefined_macros || unit.diagnostics.has_errors();
    attempt([&] { parse(unit, input); });
    unit.referral = std::max(unit.referral, unit.front_end.referral());
    if (unit.diagnostics.has_errors() && input.version_location == Location::none &&
        options.profile == Profile::automatic &&
        (may_give_other_tokens || !unit.front_end.rules_out_glsl110())) {
      suggest_glsl110(unit);
    }
  }

  void parse(Unit& unit, const Preprocessed& input) const {
    unit.front_end.run(input, *input.stage, limits_for(options, input.profile, input.version),
                       workspace.sources);
  }

  // OpenGL takes a shader without #version for GLSL 1.10.
  void suggest_glsl110(Unit& unit) const {
    const Device device = workspace.preprocessor.device();
    const auto trial = std::make_unique<Unit>(workspace.names, workspace.sources);
    trial->diagnostics.start(options, unit.source->name);
    trial->diagnostics.stop_at_first_error();
    attempt([&] {
      const Preprocessed input =
          workspace.preprocessor.run(*unit.source, options, trial->diagnostics, 110);
      if (input.is_foreign || input.is_incomplete || !input.stage) return;
      parse(*trial, input);
      if (trial->diagnostics.has_errors()) return;
      unit.diagnostics.help_with_first_error(
          "if this is for desktop OpenGL, start it with `#version 110`, which makes it valid");
    });
    workspace.preprocessor.device() = device;
  }

  bool goes_to_bridge() const {
    const auto asks = [this](const Unit* unit) {
      if (unit->diagnostics.has_errors()) return unit->referral != Referral::never;
      // Before GLSL 1.30 it can only have tested a macro, which matters only to a driver.
      return unit->referral == Referral::always &&
             (target.is_glsl() || unit->result->version >= 130);
    };
    const auto has_own_errors = [](const Unit* unit) { return unit->diagnostics.has_errors(); };
    // The bridge ports nothing to a later version, so that is a last resort.
    const bool may_raise = std::ranges::any_of(units, has_own_errors);
    const auto can_be_written = [&](const Unit* unit) {
      const Dialect source = dialect_of(unit->result->version);
      const Dialect output = target.dialect.value_or(source);
      return !source.is_es && target.takes_other_glsl() &&
             (output == source || (may_raise && foreign::can_raise(source, output)));
    };
    const bool is_referred = workspace.bridge != nullptr && std::ranges::any_of(units, asks) &&
                             std::ranges::all_of(units, can_be_written);
    return is_referred || std::ranges::any_of(units, &Unit::is_foreign);
  }

  void port() const {
    const auto stage = [this](Stage which) {
      Unit* unit = unit_of(which);
      return unit == nullptr ? passes::StageToPort{}
                             : passes::StageToPort{&unit->module, &unit->diagnostics};
    };
    passes::port(stage(Stage::vertex), stage(Stage::fragment), options.target);
  }

  const link::Bindings& bind() const {
    link::PerStage<link::StageToBind> stages;
    for (Unit* unit : units) {
      if (target.has(Convention::standard_samples)) passes::declare_sample_inputs(unit->module);
      stages[index_of(unit->module.stage)] = {&unit->module, &unit->diagnostics};
    }
    if (target.is_cross_compiled() && workspace.bridge == nullptr) {
      units[0]
          ->diagnostics.report(rules::bridge_missing, Location::none, target.language)
          .help("link `esslc::bridge`, and make the compiler with `esslc::bridge()`");
      throw Abandoned{};
    }
    return workspace.binder.bind(stages, options);
  }

  void reflect(const link::Bindings* bindings) const {
    *reflection = link::reflect(module_of(Stage::vertex), module_of(Stage::fragment), bindings,
                                options, shared_diagnostics());
  }

  void lower(const link::Bindings* bindings) const {
    passes::settle_invariance(module_of(Stage::vertex), module_of(Stage::fragment), options.target,
                              shared_diagnostics());
    for (Unit* unit : units) {
      attempt([&] {
        passes::lower(unit->module, options, unit->diagnostics);
        if (bindings == nullptr || unit->diagnostics.has_errors()) return;
        passes::lower_for_api(unit->module, *bindings, options, unit->layout, unit->diagnostics);
      });
    }
  }

  void write() const {
    for (Unit* unit : units) {
      switch (target.family) {
        case Family::glsl:
          glsl::write(unit->module, options, workspace.sources, unit->diagnostics,
                      unit->result->output);
          break;
        case Family::spirv: write_spirv(*unit); break;
        case Family::cross_compiled: cross_compile(*unit); break;
        case Family::wgsl: write_wgsl(*unit); break;
      }
    }
  }

  std::span<const std::uint32_t> spirv_of(Unit& unit) const {
    return workspace.backend.write(unit.module, unit.layout, target, unit.diagnostics,
                                   options.line_directives && target.is_binary());
  }

  void write_spirv(Unit& unit) const {
    const std::span<const std::uint32_t> words = spirv_of(unit);
    if (reflection != nullptr) link::add_device_features(*reflection->pipeline, words);
    if (action != Action::translate) return;
    unit.result->output.assign(reinterpret_cast<const char*>(words.data()), words.size_bytes());
  }

  void write_wgsl(Unit& unit) const {
    wgsl::write(unit.module, unit.layout, options, unit.diagnostics, unit.result->output);
    if (action != Action::translate) unit.result->output.clear();
  }

  void cross_compile(Unit& unit) const {
    const std::span<const std::uint32_t> words = spirv_of(unit);
    if (action != Action::translate) return;
    CrossCompiled result = workspace.bridge->cross_compile(words, options.target);
    if (!result.error.empty()) {
      unit.diagnostics.abandon(rules::cross_compile_failed, Location::none, target.language,
                               result.error);
    }
    unit.result->output = std::move(result.text);
  }

  void compile_foreign() {
    // The stages of a program go through one compiler, so one takes the desktop ones with it.
    for (Unit* unit : units) {
      unit->is_foreign |=
          is_desktop_version(unit->result->version) && options.profile == Profile::automatic;
    }
    const bool is_mixed = !std::ranges::all_of(units, &Unit::is_foreign);
    if (is_mixed) {
      link::report_versions(workspace.link_diagnostics, units.front()->result->version,
                            other_version());
    }
    if (workspace.bridge == nullptr) return;
    std::vector<foreign::StageJob> stages;
    for (Unit* unit : units) {
      if (!unit->is_foreign) continue;
      // It is preprocessed again, by its own version's rules.
      unit->diagnostics.start(options, unit->source->name);
      stages.push_back({unit->source, &unit->diagnostics, unit->result});
    }
    workspace.bridge->compile_foreign(
        {.preprocessor = workspace.preprocessor,
         .sources = workspace.sources,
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

  link::LoweredStage lowered(Stage stage) const {
    const Unit* unit = unit_of(stage);
    return unit == nullptr ? link::LoweredStage{}
                           : link::LoweredStage{&unit->module, &unit->layout};
  }

  ir::Module* module_of(Stage stage) const {
    Unit* unit = unit_of(stage);
    return unit == nullptr ? nullptr : &unit->module;
  }
};

}  // namespace

void run_pipeline(Workspace& workspace, std::span<Unit* const> units, const Options& options,
                  Action action, Reflection& reflection) {
  attempt([&] {
    Pipeline pipeline{workspace, units, options, action, options.reflect ? &reflection : nullptr};
    attempt([&] { pipeline.run(); });
    if (action != Action::translate) return;
    for (Unit* unit : units) {
      spirv::finish_debug_info(*unit->result, unit->source->name, options, workspace.sources,
                               unit->diagnostics);
    }
    pipeline.report_unused_options();
  });
}

}  // namespace esslc
