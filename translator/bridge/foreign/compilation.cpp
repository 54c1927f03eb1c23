// The way of a program through glslang. `run`, at the top of the class, is the place to start.

#include "translator/bridge/foreign/compilation.h"

#include <algorithm>
#include <memory>
#include <utility>

#include "translator/bridge/foreign/api.h"
#include "translator/bridge/foreign/attributes.h"
#include "translator/bridge/foreign/common_subset.h"
#include "translator/bridge/foreign/coordinates.h"
#include "translator/bridge/foreign/extensions.h"
#include "translator/bridge/foreign/linking.h"
#include "translator/bridge/foreign/minify.h"
#include "translator/bridge/foreign/reflection.h"
#include "translator/bridge/foreign/runs.h"
#include "translator/bridge/foreign/sizes.h"
#include "translator/bridge/foreign/text.h"
#include "translator/bridge/foreign/unit.h"
#include "translator/bridge/foreign/vulkan.h"
#include "translator/passes/draw_parameters.h"
#include "translator/rules/bridge.h"
#include "translator/rules/foreign.h"
#include "translator/rules/target.h"

namespace esslc::foreign {
namespace {

// The default limits are a browser's, which does not run these versions.
std::optional<Limits> chosen_limits(const Options& options) {
  if (options.minimum_limits) return Limits::webgl2_minimum();
  if (options.limits == Limits{}) return std::nullopt;
  return options.limits;
}

class Compilation {
 public:
  Compilation(Api api, const Job& job, std::span<const StageJob> stages, const Verdict* rival)
      : job_(job), options_(job.options), stages_(stages), rival_(rival), api_(api) {
    verdict_.progress.assign(stages.size() + 1, Verdict::no_error);
  }

  void run() {
    for (std::size_t index = 0; index < stages_.size(); ++index) read(index);
    if (has_errors()) return;
    std::ranges::sort(units_, {},
                      [](const auto& unit) { return place_in_pipeline(unit->shader.stage); });
    for (std::size_t i = 1; i < units_.size(); ++i) {
      check_neighbours(units_[i - 1]->shader, units_[i]->shader, shared_diagnostics());
    }
    if (!has_errors()) settle_api();
    if (!has_errors()) find_draw_parameters();
    if (!has_errors()) check_attributes();
    if (has_errors() || (needs_spirv() && compile_at_once())) return;

    check();
    if (!has_errors()) check_computed_lengths();
    if (job_.writes_output && !has_errors()) check_target();
    if ((needs_spirv() || limits_) && !has_errors()) compile_for_vulkan();
    if (job_.writes_output && is_text() && !has_errors()) write_texts();
  }

  Verdict verdict() && {
    const int version = stages_.front().result->version;
    verdict_.api = api_of(api_, options_.target, version);
    verdict_.may_suit_other_api &= verdict_.api == Api::vulkan || version >= oldest_for_spirv;
    return std::move(verdict_);
  }

 private:
  void read(std::size_t index) {
    const ForeignMacros predefined = predefined_macros(api_, options_.target);
    bool tests_api = false;
    const auto macros = [&](std::string_view name, std::string_view version,
                            std::optional<Stage> stage) {
      tests_api |= name == "VULKAN";
      return predefined(name, version, stage);
    };
    Diagnostics& diagnostics = *stages_[index].diagnostics;
    if (std::optional<Shader> shader = preprocess(job_, stages_[index], macros)) {
      Unit& unit =
          *units_.emplace_back(std::make_unique<Unit>(index, diagnostics, std::move(*shader)));
      unit.check_declarations(limits_, needs_spirv());
    } else if (tests_api && note_refusal(index, 0)) {
      advise(diagnostics.report(rules::glsl_for_other_api, Location::none));
    }
  }

  void settle_api() {
    const auto api_by_version = [this](const auto& unit) {
      return api_of(api_, options_.target, unit->shader.version);
    };
    const Api api = api_by_version(units_.front());
    if (const auto other = std::ranges::find(units_, other_than(api), api_by_version);
        other != units_.end()) {
      shared_diagnostics()
          .report(rules::glsl_api_unclear, Location::none, first().shader.version,
                  (*other)->shader.version)
          .help("say which the program is for, with `--api opengl` or `--api vulkan`");
      return;
    }
    api_ = api;
    if (api_ == Api::vulkan) return;
    for (const auto& unit : units_) {
      const std::optional<std::size_t> token = find_vulkan_syntax(unit->shader);
      if (!token) continue;
      const auto report =
          unit->diagnostics.report(rules::glsl_only_in_vulkan, unit->shader.location(*token));
      if (note_refusal(unit->index, 0)) advise(report);
    }
  }

  void find_draw_parameters() {
    draw_id_ = draw_id_mode(options_, api_);
    reads_ = find_reads(first().shader, first().diagnostics);
    if (!reads_.empty()) passes::check_draw_id_name(options_, first().diagnostics);
    if (!job_.writes_output) return;
    for (const auto& unit : units_) check_mesh_draw_id(unit->shader, draw_id_, unit->diagnostics);
    if (draw_id_ != options_.draw_id && options_.draw_id_name != Options{}.draw_id_name &&
        !reads_.empty()) {
      first().diagnostics.report(rules::glsl_option_unused, Location::none, "--draw-id-name",
                                 "Vulkan GLSL keeps its own gl_DrawID unless `--draw-id` is given");
    }
  }

  void check_attributes() const {
    const auto is_draw_id = [](const Reads& reads) {
      return reads.parameter->builtin == BuiltinVariable::draw_id;
    };
    check_attribute_locations(
        first().declarations, options_,
        draw_id_ == DrawIdMode::attribute && std::ranges::any_of(reads_, is_draw_id),
        first().diagnostics);
  }

  // A program that needs nothing measured is judged by the very run that compiles it. Gives false
  // if glslang has anything to say, which `check` then tells in the user's terms.
  bool compile_at_once() {
    const auto has_lengths = [](const auto& unit) { return !unit->lengths.empty(); };
    if (is_text() || options_.flip_y || adds_constants() ||
        (!reads_.empty() && row_of(options_.target).lacks(Gap::draw_parameters)) ||
        std::ranges::any_of(units_, has_lengths) || (api_ == Api::opengl && !is_judged_alike())) {
      return false;
    }
    const std::vector<Rewrite> rewrites = rewritten_for_spirv();
    if (has_errors()) return true;
    Run compiled = runner_.run_hopefully(rewrites, spirv_job());
    if (!compiled.messages.empty()) return false;
    check_varyings_of_all();
    deliver(compiled, rewrites);
    return true;
  }

  // Whether the port of OpenGL's GLSL is as strict as the source's own rules.
  bool is_judged_alike() const {
    const auto is_common = [](const auto& unit) { return is_in_common_subset(unit->declarations); };
    return !limits_ && options_.attribute_locations.empty() &&
           std::ranges::all_of(units_, is_common) &&
           (units_.size() == 1 || link_alike(first().declarations, units_.back()->declarations));
  }

  // Judges the shaders by their own version and API.
  void check() {
    const Run checked = runner_.run(rewritten_for_check(), plain_job());
    for (const GlslangMessage& message : checked.messages) {
      const bool is_error = message.severity == Severity::error;
      const auto reported =
          report(checked, message, is_error ? rules::glsl_error : rules::glsl_warning);
      const std::size_t index = message.stage ? units_[*message.stage]->index : stages_.size();
      // An error without a token comes from linking, so the stage has been read to its end.
      const std::size_t token =
          checked.token_of(message).value_or(message.stage ? Verdict::no_error - 1 : 0);
      if (is_error && note_refusal(index, token)) {
        advise(reported);
      }
    }
    if (checked.ok) check_varyings_of_all();
  }

  void check_varyings_of_all() const {
    for (std::size_t i = 1; i < units_.size(); ++i) {
      check_varyings(units_[i - 1]->declarations, units_[i]->declarations, shared_diagnostics());
    }
  }

  void check_computed_lengths() {
    for (std::size_t i = 0; i < units_.size(); ++i) {
      Unit& unit = *units_[i];
      if (unit.lengths.empty()) continue;
      Rewrite questions = rewritten_for_check()[i];
      ask_for_lengths(questions, unit.lengths);
      GlslangJob job = plain_job();
      job.reads_past_errors = true;
      const Run answers = run_listed({questions}, std::move(job));
      for (const GlslangMessage& message : answers.messages) {
        const auto asked = unit.lengths.find(answers.token_of(message).value_or(0));
        const std::optional<std::uint32_t> length = length_in(message);
        if (length && asked != unit.lengths.end()) asked->second = *length;
      }
      unit.check_with_known_lengths(needs_spirv());
    }
  }

  void check_target() {
    const Target target = options_.target;
    for (const auto& unit : units_) {
      const Shader& shader = unit->shader;
      const bool is_same_version = row_of(target).dialect == Dialect{shader.version, shader.is_es};
      if (target != Target::essl && row_of(target).is_glsl() && !is_same_version &&
          !is_raised(shader)) {
        unit->diagnostics
            .report(rules::glsl_version_kept, shader.location(0), shader.version_line(),
                    name_of(target))
            .help("`--target essl` keeps each shader's own version; spirv, hlsl and msl work too");
      }
    }
    if (!row_of(target).lacks(Gap::draw_parameters) || draw_id_ != DrawIdMode::native) return;
    for (const Reads& reads : reads_) {
      first().diagnostics.report(rules::no_native_draw_parameter,
                                 first().shader.location(reads.tokens.front()),
                                 row_of(target).language, reads.parameter->name);
    }
  }

  void write_texts() {
    std::vector<Rewrite> rewrites = lowered(own_semantics(), draw_id_, push_constant_offset());
    if (text_has_locations(first().shader, options_.target)) {
      write_attribute_locations(rewrites.front(), options_);
    } else if (!options_.attribute_locations.empty() && !options_.reflect &&
               options_.target == Target::essl && first().shader.stage == Stage::vertex) {
      first().diagnostics.report(rules::glsl_option_unused, Location::none, "--attribute",
                                 "this version has no layout qualifier for it");
    }
    for (std::size_t i = 0; i < units_.size(); ++i) {
      hoist_extensions(rewrites[i]);
      if (options_.minify) minify(rewrites[i], options_.draw_id_name);
      output_of(i) = write_text(rewrites[i], options_, job_.sources);
    }
  }

  // Also for text, whose reflection and use of the limits are read from the SPIR-V.
  void compile_for_vulkan() {
    const std::vector<Rewrite> rewrites = rewritten_for_spirv();
    Run compiled = runner_.run(rewrites, spirv_job());
    // Warnings have been given already, but for what glslang drops from a loose uniform.
    for (const GlslangMessage& message : compiled.messages) {
      const auto says = [&](std::string_view words) {
        return !is_text() && needs_spirv() && message.text.find(words) != std::string::npos;
      };
      if (message.severity == Severity::error || says("Ignoring initializer")) {
        report(compiled, message,
               needs_spirv() ? rules::glsl_not_in_spirv : rules::glsl_limits_unchecked);
      } else if (says("ignoring layout qualifier for uniform location")) {
        report(compiled, message, rules::glsl_uniform_location_dropped);
      }
    }
    deliver(compiled, rewrites);
  }

  // Where the program's own push constants end.
  std::uint32_t push_constant_offset() const {
    const auto has_own = [](const auto& unit) { return unit->shader.has("push_constant"); };
    if (api_ != Api::vulkan || !adds_constants() || std::ranges::none_of(units_, has_own)) return 0;
    GlslangJob job = plain_job();
    job.reflects = true;
    const Run measured = run_listed(rewritten_for_check(), std::move(job));
    return (push_constant_size(measured.description) + 3) / 4 * 4;
  }

  std::vector<Rewrite> lowered(Semantics semantics, DrawIdMode mode, std::uint32_t offset = 0,
                               std::vector<Start> starts = {}) const {
    std::vector<Rewrite> rewrites;
    rewrites.reserve(units_.size());
    for (const auto& unit : units_) {
      Rewrite& rewrite = rewrites.emplace_back(unit->declarations);
      if (is_raised(unit->shader)) {
        rewrite.replace(0,
                        fmt::format("#version {} core", row_of(options_.target).dialect->version));
      }
    }
    lower_draw_parameters(rewrites, reads_, {options_, semantics, mode, offset, std::move(starts)});
    return rewrites;
  }

  // A draw parameter becomes something that is read-only and, unless it is an input, needs no room.
  std::vector<Rewrite> rewritten_for_check() const {
    if (api_ == Api::opengl) {
      return without_namesakes(lowered(Semantics::opengl, DrawIdMode::uniform));
    }
    const bool takes_location = draw_id_ == DrawIdMode::attribute && reads_.size() == 1 &&
                                reads_[0].parameter->builtin == BuiltinVariable::draw_id;
    return without_namesakes(
        lowered(Semantics::vulkan, takes_location ? draw_id_ : DrawIdMode::native));
  }

  static std::vector<Rewrite> without_namesakes(std::vector<Rewrite> rewrites) {
    for (std::size_t i = 1; i < rewrites.size(); ++i) {
      hide_namesakes(rewrites[i - 1].declarations, rewrites[i]);
    }
    return rewrites;
  }

  std::vector<Rewrite> rewritten_for_spirv() const {
    std::vector<Rewrite> rewrites =
        lowered(spirv_semantics(), draw_id_, push_constant_offset(), starts());
    for (std::size_t i = 0; i < rewrites.size(); ++i) {
      if (api_ == Api::opengl) port_to_vulkan(rewrites[i]);
      if (!is_text()) correct_coordinates(rewrites[i], api_, options_, units_[i]->diagnostics);
    }
    write_attribute_locations(rewrites.front(), options_);
    if (row_of(options_.target).is_binary()) default_point_size(rewrites.front());
    return without_namesakes(std::move(rewrites));
  }

  GlslangJob plain_job() const {
    return {.semantics = own_semantics(), .options = options_, .limits = limits_};
  }

  GlslangJob spirv_job() const {
    return {.semantics = spirv_semantics(),
            .options = options_,
            .limits = limits_,
            .writes_output = job_.writes_output && !is_text(),
            .reflects = job_.reflection != nullptr,
            .counts_resources = limits_.has_value()};
  }

  void deliver(Run& compiled, std::span<const Rewrite> rewrites) {
    for (const Finding& finding : compiled.findings) report(finding);
    if (job_.reflection != nullptr && !has_errors()) {
      *job_.reflection =
          reflect(compiled, {rewrites, reads_, api_, options_}, shared_diagnostics());
    }
    std::vector<CrossCompiled>& outputs = compiled.outputs;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      if (outputs[i].error.empty()) continue;
      units_[i]->diagnostics.report(rules::cross_compile_failed, Location::none,
                                    row_of(options_.target).language, outputs[i].error);
    }
    if (has_errors()) return;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      output_of(i) = std::move(outputs[i].text);
      if (options_.line_directives) {
        compiled.locate_lines(i, units_[i]->shader, *stages_[units_[i]->index].result);
      }
    }
  }

  // Notes an error that may depend on the API, and gives whether the other API got past it.
  bool note_refusal(std::size_t index, std::size_t token) {
    verdict_.may_suit_other_api = true;
    verdict_.progress[index] = token;
    // What is refused before it is linked says nothing of linking.
    verdict_.progress.back() = 0;
    return rival_ != nullptr && rival_->progress[index] > token;
  }

  void advise(const Diagnostics::Report& report) const {
    report.help(rival_->api == Api::opengl
                    ? "this was read as Vulkan GLSL; if it is for OpenGL, pass `--api opengl`"
                    : "this was read as OpenGL's GLSL; if it is for Vulkan, pass `--api vulkan`");
  }

  Diagnostics::Report report(const Run& run, const GlslangMessage& message, const Rule& rule) {
    const std::string text = in_users_words(message.text);
    const Unit& unit = message.stage ? *units_[*message.stage] : *units_.back();
    const std::optional<std::size_t> token = run.token_of(message);
    const Location location =
        unit.shader.location(token ? *token : token_named_in(message, unit.declarations));
    return (message.stage ? unit.diagnostics : shared_diagnostics()).report(rule, location, text);
  }

  void report(const Finding& finding) const {
    const Unit& unit = *units_[finding.stage];
    const Shader& shader = unit.shader;
    const std::size_t token =
        finding.subject.empty() ? shader.size() : shader.find(finding.subject);
    const auto& [a, b, c, d] = finding.arguments;
    const auto reported = unit.diagnostics.report(
        *finding.rule, token < shader.size() ? shader.location(token) : Location::none, a, b, c, d);
    if (!finding.help.empty()) reported.help(std::string(finding.help));
  }

  std::string in_users_words(std::string text) const {
    constexpr std::size_t max_length = 400;
    for (const Reads& reads : reads_) {
      const DrawParameterRow& parameter = *reads.parameter;
      for (const std::string& stand_in :
           {std::string(parameter.stand_in(options_)), native_name(parameter)}) {
        if (const std::size_t at = text.find('"' + stand_in + '"'); at != std::string::npos) {
          text.replace(at + 1, stand_in.size(), parameter.name);
        }
      }
    }
    return std::string(clipped(text, max_length));
  }

  bool is_raised(const Shader& shader) const {
    const std::optional<Dialect> output = row_of(options_.target).dialect;
    return output && can_raise({shader.version, shader.is_es}, *output);
  }
  bool is_text() const { return row_of(options_.target).is_glsl(); }
  bool needs_spirv() const {
    return job_.reflection != nullptr || (job_.writes_output && !is_text());
  }
  Semantics own_semantics() const {
    return api_ == Api::vulkan ? Semantics::vulkan : Semantics::opengl;
  }
  Semantics spirv_semantics() const {
    return api_ == Api::vulkan ? Semantics::vulkan : Semantics::opengl_on_vulkan;
  }
  bool adds_constants() const {
    return (!reads_.empty() && draw_id_ != DrawIdMode::native) || !starts().empty();
  }
  std::vector<Start> starts() const { return starts_read_by(first().shader, options_.target); }
  const Unit& first() const { return *units_.front(); }
  std::string& output_of(std::size_t unit) const {
    return stages_[units_[unit]->index].result->output;
  }

  Diagnostics& shared_diagnostics() const {
    return job_.link_diagnostics == nullptr ? *stages_[0].diagnostics : *job_.link_diagnostics;
  }

  bool has_errors() const {
    return shared_diagnostics().has_errors() ||
           std::ranges::any_of(
               stages_, [](const StageJob& stage) { return stage.diagnostics->has_errors(); });
  }

  const Job& job_;
  const Options& options_;
  std::span<const StageJob> stages_;
  const Verdict* rival_;
  const std::optional<Limits> limits_ = chosen_limits(options_);
  Api api_;                                   // `automatic` only until the versions are known
  std::vector<std::unique_ptr<Unit>> units_;  // in the order of the pipeline
  DrawIdMode draw_id_ = DrawIdMode::automatic;
  std::vector<Reads> reads_;
  Runner runner_{rival_ != nullptr || options_.line_directives};
  Verdict verdict_;
};

}  // namespace

Verdict compile_as(Api api, const Job& job, std::span<const StageJob> stages,
                   const Verdict* rival) {
  Compilation compilation(api, job, stages, rival);
  compilation.run();
  return std::move(compilation).verdict();
}

}  // namespace esslc::foreign
