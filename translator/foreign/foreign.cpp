#include "translator/foreign/foreign.h"

#include <algorithm>

#include "translator/bridge.h"
#include "translator/foreign/bounds.h"
#include "translator/foreign/coordinates.h"
#include "translator/foreign/reflection.h"
#include "translator/foreign/varyings.h"
#include "translator/foreign/vulkan.h"
#include "translator/link/budget.h"
#include "translator/link/link.h"
#include "translator/preprocess/preprocessor.h"
#include "translator/rules/bridge.h"
#include "translator/rules/foreign.h"
#include "translator/rules/language.h"
#include "translator/rules/link.h"
#include "translator/rules/target.h"

namespace esslc::foreign {
namespace {

// glslang declares these functions of Intel's and AMD's even where their extensions are off, and
// then refuses a user's own.
void avoid_extension_functions(Rewrite& rewrite) {
  const Shader& shader = rewrite.shader;
  for (const std::string_view name :
       {"absoluteDifference", "addSaturate", "average", "averageRounded", "countLeadingZeros",
        "countTrailingZeros", "multiply32x16", "subtractSaturate", "max3", "mid3", "min3"}) {
    if (!shader.declares_function(name)) continue;
    for (const std::size_t i : shader.find_all(name)) {
      if (shader[i + 1] == "(") rewrite.rename(i);
    }
  }
}

// One run of glslang, and the way from its lines back to the user's.
struct Run : GlslangResult {
  std::vector<std::vector<Location>> lines;  // by stage
};

class Compilation {
 public:
  Compilation(const Job& job, std::span<const StageJob> stages)
      : job_(job), options_(job.options), stages_(stages) {}

  void run() {
    for (const StageJob& stage : stages_) read(stage);
    if (has_errors()) return;
    reads_ = find_reads(shaders_.front(), *stages_.front().diagnostics);
    if (!reads_.empty()) passes::check_draw_id_name(options_, *stages_.front().diagnostics);
    if (has_errors()) return;
    api_ = std::ranges::any_of(shaders_, has_vulkan_syntax) ? Api::vulkan : Api::opengl;
    may_be_vulkan_ = std::ranges::all_of(shaders_, may_be_vulkan_as_it_stands);
    const bool needs_spirv = job_.reflection != nullptr || (job_.writes_output && !is_text());
    if (needs_spirv && compile_at_once()) return;

    check();
    if (job_.writes_output && !has_errors()) check_target();
    if (needs_spirv && !has_errors()) compile_for_vulkan();
    if (job_.writes_output && is_text() && !has_errors()) write_text();
  }

 private:
  void read(const StageJob& stage) {
    Diagnostics& diagnostics = *stage.diagnostics;
    std::string text;
    std::vector<TextToken> tokens;
    const Preprocessed preprocessed =
        job_.preprocessor.run_to_text(*stage.source, options_, diagnostics, text,
                                      {&tokens, predefined_macros(job_.bridge, options_)});
    stage.result->stage = preprocessed.stage;
    stage.result->version = preprocessed.version;
    stage.result->includes = job_.preprocessor.includes();
    if (diagnostics.has_errors()) return;
    const Shader& shader =
        shaders_.emplace_back(preprocessed.stage.value_or(Stage::vertex), std::move(text), tokens);
    if (job_.bridge == nullptr) {
      diagnostics.report(rules::glsl_needs_bridge, shader.location(0), shader.version_line());
    } else if (!preprocessed.stage) {
      diagnostics.report(rules::unknown_stage, Location::none)
          .help(
              "end its name in .vert, .frag, .comp or the like, or add `#pragma "
              "shader_stage(vertex)`");
    } else {
      check_bounds(shader, diagnostics);
    }
  }

  // Vulkan GLSL that needs no draw parameter is judged by the very run that compiles it. Gives
  // false if glslang has anything to say, which `check` then tells in the user's terms.
  bool compile_at_once() {
    const bool is_guess = api_ == Api::opengl;
    if (is_text() || options_.flip_y || adds_constants() || (is_guess && !may_be_vulkan_)) {
      return false;
    }
    const std::vector<Rewrite> rewrites = rewritten_for_spirv(Api::vulkan);
    GlslangJob job = spirv_job(Api::vulkan);
    if (is_guess) job.layouts = Layouts::required;
    Run compiled = run_glslang(rewrites, std::move(job));
    may_be_vulkan_ = compiled.is_valid;
    if (!compiled.messages.empty()) return false;
    api_ = Api::vulkan;
    check_link();
    deliver(compiled, rewrites);
    return true;
  }

  // Judges the shaders by their own version. One that only Vulkan's rules accept is Vulkan's.
  void check() {
    Run verdict = check_as(api_);
    if (!verdict.ok && api_ == Api::opengl &&
        std::ranges::all_of(shaders_, has_version_for_vulkan)) {
      if (Run second = check_as(Api::vulkan); second.ok) {
        verdict = std::move(second);
        api_ = Api::vulkan;
      }
    }
    for (const GlslangMessage& message : verdict.messages) {
      report(verdict, message,
             message.severity == Severity::warning ? rules::glsl_warning : rules::glsl_error);
    }
    if (verdict.ok) check_link();
    if (verdict.reflection) {
      push_constant_offset_ = (push_constant_size(*verdict.reflection) + 3) / 4 * 4;
    }
  }

  // What glslang leaves out. Desktop versions may be mixed.
  void check_link() {
    if (shaders_.size() != 2) return;
    const Shader& vertex = shaders_[0];
    const Shader& fragment = shaders_[1];
    Diagnostics& diagnostics = diagnostics_for(std::nullopt);
    if ((vertex.is_es || fragment.is_es) && vertex.version != fragment.version) {
      link::report_versions(diagnostics, vertex.version, fragment.version);
    }
    check_varyings(vertex, fragment, diagnostics);
  }

  // A draw parameter is replaced by something that is read-only and needs no room.
  Run check_as(Api api, Layouts layouts = Layouts::optional) const {
    const auto has_push_constants = [](const Shader& shader) {
      return shader.has("push_constant");
    };
    const bool measures =
        api == Api::vulkan && adds_constants() && std::ranges::any_of(shaders_, has_push_constants);
    return run_glslang(lowered(api, api == Api::vulkan ? DrawIdMode::native : DrawIdMode::uniform),
                       {.api = api, .options = options_, .layouts = layouts, .reflects = measures});
  }

  void check_target() {
    const Target target = options_.target;
    for (std::size_t i = 0; i < shaders_.size(); ++i) {
      const Shader& shader = shaders_[i];
      Diagnostics& diagnostics = *stages_[i].diagnostics;
      const bool is_same_version =
          passes::dialect_of(target, 0) == passes::Dialect{shader.version, shader.is_es};
      if (target != Target::essl && is_glsl(target) && !is_same_version) {
        diagnostics
            .report(rules::glsl_version_kept, shader.location(0), shader.version_line(),
                    name_of(target))
            .help("`--target essl` keeps each shader's own version; spirv, hlsl and msl work too");
      }
    }
    if (!is_cross_compiled(target) || options_.draw_id != DrawIdMode::native) return;
    for (const Reads& reads : reads_) {
      stages_.front().diagnostics->report(rules::no_native_draw_parameter,
                                          shaders_.front().location(reads.tokens.front()),
                                          language_of(target), reads.parameter->name);
    }
  }

  void write_text() {
    const std::vector<Rewrite> rewrites = lowered(api_, options_.draw_id);
    for (std::size_t i = 0; i < stages_.size(); ++i) stages_[i].result->output = rewrites[i].text();
  }

  // Also for the reflection of text, which is read from the SPIR-V.
  void compile_for_vulkan() {
    if (!is_text() && api_ == Api::opengl && may_be_vulkan_ &&
        check_as(Api::vulkan, Layouts::required).ok) {
      api_ = Api::vulkan;
    }
    const Api api = api_ == Api::opengl ? Api::opengl_on_vulkan : Api::vulkan;
    const std::vector<Rewrite> rewrites = rewritten_for_spirv(api);
    Run compiled = run_glslang(rewrites, spirv_job(api));
    // Warnings have been given already, but for one: glslang drops a uniform's initialiser.
    for (const GlslangMessage& message : compiled.messages) {
      if (message.severity == Severity::error ||
          (!is_text() && message.text.find("Ignoring initializer") != std::string::npos)) {
        report(compiled, message, rules::glsl_not_in_spirv);
      }
    }
    deliver(compiled, rewrites);
  }

  std::vector<Rewrite> rewritten_for_spirv(Api api) const {
    std::vector<Rewrite> rewrites = lowered(api, options_.draw_id, starts());
    for (std::size_t i = 0; i < rewrites.size(); ++i) {
      if (api == Api::opengl_on_vulkan) port_to_vulkan(rewrites[i]);
      if (!is_text()) correct_coordinates(rewrites[i], api, options_, *stages_[i].diagnostics);
    }
    return rewrites;
  }

  GlslangJob spirv_job(Api api) const {
    return {.api = api,
            .options = options_,
            .writes_output = job_.writes_output && !is_text(),
            .reflects = job_.reflection != nullptr};
  }

  void deliver(Run& compiled, std::span<const Rewrite> rewrites) {
    if (job_.reflection != nullptr && !has_errors()) reflect(compiled, rewrites);
    hand_over(compiled.outputs);
  }

  void reflect(Run& compiled, std::span<const Rewrite> rewrites) {
    if (!compiled.reflection) {
      diagnostics_for(std::nullopt)
          .report(rules::reflection_too_large, Location::none, link::ReflectionBudget::mebibytes);
      return;
    }
    *job_.reflection = std::move(*compiled.reflection);
    complete(*job_.reflection, rewrites, reads_, api_, options_);
  }

  void hand_over(std::vector<CrossCompiled>& outputs) {
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      if (!outputs[i].error.empty()) {
        stages_[i].diagnostics->report(rules::cross_compile_failed, Location::none,
                                       language_of(options_.target), outputs[i].error);
      }
    }
    if (has_errors()) return;
    for (std::size_t i = 0; i < outputs.size(); ++i) {
      stages_[i].result->output = std::move(outputs[i].text);
    }
  }

  bool is_text() const { return is_glsl(options_.target); }
  bool adds_constants() const { return !reads_.empty() || !starts().empty(); }
  std::vector<Start> starts() const { return starts_read_by(shaders_.front(), options_.target); }

  std::vector<Rewrite> lowered(Api api, DrawIdMode mode, std::vector<Start> starts = {}) const {
    std::vector<Rewrite> rewrites(shaders_.begin(), shaders_.end());
    lower_draw_parameters(rewrites, reads_,
                          {options_, api, mode, push_constant_offset_, std::move(starts)});
    return rewrites;
  }

  Run run_glslang(std::vector<Rewrite> rewrites, GlslangJob job) const {
    std::vector<std::vector<Location>> lines;
    for (Rewrite& rewrite : rewrites) {
      avoid_extension_functions(rewrite);
      Listing listing = rewrite.listing();
      job.stages.push_back({rewrite.shader.stage, std::move(listing.text)});
      lines.push_back(std::move(listing.lines));
    }
    return {job_.bridge->run_glslang(job), std::move(lines)};
  }

  void report(const Run& run, const GlslangMessage& message, const Rule& rule) {
    Location location = Location::none;
    if (message.stage && message.line != 0) {
      const std::vector<Location>& lines = run.lines[*message.stage];
      location = lines[std::min<std::size_t>(message.line, lines.size()) - 1];
    }
    diagnostics_for(message.stage).report(rule, location, in_users_words(message.text));
  }

  std::string in_users_words(std::string text) const {
    constexpr std::size_t max_length = 400;
    for (const Reads& reads : reads_) {
      const passes::DrawParameter& parameter = *reads.parameter;
      for (const std::string& stand_in :
           {std::string(parameter.stand_in(options_)), native_name(parameter)}) {
        if (const std::size_t at = text.find('"' + stand_in + '"'); at != std::string::npos) {
          text.replace(at + 1, stand_in.size(), parameter.name);
        }
      }
    }
    return std::string(clipped(text, max_length));
  }

  Diagnostics& diagnostics_for(std::optional<std::size_t> stage) const {
    return stage || job_.link_diagnostics == nullptr ? *stages_[stage.value_or(0)].diagnostics
                                                     : *job_.link_diagnostics;
  }

  bool has_errors() const {
    return diagnostics_for(std::nullopt).has_errors() ||
           std::ranges::any_of(
               stages_, [](const StageJob& stage) { return stage.diagnostics->has_errors(); });
  }

  const Job& job_;
  const Options& options_;
  std::span<const StageJob> stages_;
  std::vector<Shader> shaders_;
  std::vector<Reads> reads_;
  Api api_ = Api::opengl;       // the one that the shaders were written for
  bool may_be_vulkan_ = false;  // though they have none of its syntax
  std::uint32_t push_constant_offset_ = 0;
};

}  // namespace

void compile(const Job& job, std::span<const StageJob> stages) { Compilation(job, stages).run(); }

ForeignMacros predefined_macros(const Bridge* bridge, const Options& options) {
  return [bridge, &options](std::string_view name, std::string_view version_line,
                            std::optional<Stage>) -> std::optional<int> {
    if (bridge == nullptr) return std::nullopt;
    return bridge->glslang_macro(name, version_line, !is_glsl(options.target));
  };
}

}  // namespace esslc::foreign
