#include "translator/bridge/glslang/run.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>

#include <algorithm>
#include <charconv>
#include <deque>
#include <spirv-tools/libspirv.hpp>

#include "translator/base/format.h"
#include "translator/base/stack.h"
#include "translator/bridge/cross.h"
#include "translator/bridge/glslang/bindings.h"
#include "translator/bridge/glslang/describe.h"
#include "translator/bridge/glslang/limits.h"
#include "translator/bridge/glslang/locations.h"
#include "translator/bridge/glslang/log.h"
#include "translator/bridge/glslang/rectangles.h"
#include "translator/bridge/glslang/sampled_images.h"
#include "translator/bridge/headroom.h"
#include "translator/bridge/instructions.h"

namespace esslc::foreign {
namespace {

constexpr int default_version = 110;
// glslang recurses once for each level of a shader's tree, and the caller's stack may be small.
// glibc keeps a stack of this size for the next thread; a larger one it maps anew each time.
constexpr std::size_t glslang_stack = std::size_t{32} << 20U;

// Never undone: glslang keeps the tables of built-ins that it makes, which take tens of
// milliseconds.
void start_glslang() {
  [[maybe_unused]] static const bool is_started = glslang::InitializeProcess();
}

template <class Work>
auto on_glslang_thread(const Work& work) {
  return on_stack_of(glslang_stack, [&work] {
    require_headroom(0);
    start_glslang();
    return work();
  });
}

EShLanguage glslang_stage(Stage stage) {
  static constexpr EShLanguage languages[] = {
      EShLangVertex,   EShLangFragment,  EShLangTessControl, EShLangTessEvaluation,
      EShLangGeometry, EShLangCompute,   EShLangTask,        EShLangMesh,
      EShLangRayGen,   EShLangIntersect, EShLangAnyHit,      EShLangClosestHit,
      EShLangMiss,     EShLangCallable,
  };
  return languages[static_cast<int>(stage)];
}

EShMessages rules_of(Semantics semantics) {
  return semantics == Semantics::opengl
             ? EShMsgDefault
             : static_cast<EShMessages>(EShMsgSpvRules | EShMsgVulkanRules);
}

spv_target_env vulkan_for(const std::vector<std::uint32_t>& words) {
  constexpr std::uint32_t spirv_1_3 = 0x10300;
  return words[1] > spirv_1_3 ? SPV_ENV_VULKAN_1_1_SPIRV_1_4 : SPV_ENV_VULKAN_1_1;
}

std::vector<std::uint32_t> without_names(SpirvWords module) {
  std::vector<std::uint32_t> words(module.begin(), module.begin() + spirv_header_size);
  words.reserve(module.size());
  for_each_instruction(module, [&words](spv::Op op, SpirvWords instruction) {
    if (op == spv::OpName || op == spv::OpMemberName) return;
    words.insert(words.end(), instruction.begin(), instruction.end());
  });
  return words;
}

// glslang writes whatever it is given, even what only OpenGL has, such as a sampler in a struct.
std::string fault_in(const std::vector<std::uint32_t>& words, spv_target_env environment) {
  spvtools::SpirvTools tools(environment);
  std::string fault;
  tools.SetMessageConsumer(
      [&fault](spv_message_level_t level, const char*, const spv_position_t&, const char* message) {
        if (level <= SPV_MSG_ERROR) fault = message;
      });
  spvtools::ValidatorOptions options;
  options.SetSkipBlockLayout(true);  // which layouts are allowed depends on the device
  // Names serve only the message and take much of the time, so they wait until there is one.
  options.SetFriendlyNames(false);
  const std::vector<std::uint32_t> nameless = without_names(words);
  if (tools.Validate(nameless.data(), nameless.size(), options)) return {};
  options.SetFriendlyNames(true);
  tools.Validate(words.data(), words.size(), options);
  // "[VUID-StandaloneSpirv-None-04633] " means nothing to a shader's author.
  const std::size_t tag_end = fault.starts_with('[') ? fault.find("] ") : std::string::npos;
  return tag_end == std::string::npos ? fault : fault.substr(tag_end + 2);
}

// A glslang shader, which points into its text.
class Unit {
 public:
  Unit(const GlslangStage& source, Semantics semantics)
      : text_(source.text.c_str()), shader_(glslang_stage(source.stage)) {
    shader_.setStrings(&text_, 1);
    if (semantics == Semantics::opengl) return;
    // Mesh shading and ray tracing need SPIR-V 1.4, which Vulkan 1.1 has as an extension.
    const bool is_recent =
        source.stage >= Stage::task || source.text.find("GL_EXT_ray_") != std::string::npos;
    shader_.setEnvInput(glslang::EShSourceGlsl, shader_.getStage(), glslang::EShClientVulkan, 100);
    shader_.setEnvClient(glslang::EShClientVulkan, glslang::EShTargetVulkan_1_1);
    shader_.setEnvTarget(glslang::EShTargetSpv,
                         is_recent ? glslang::EShTargetSpv_1_4 : glslang::EShTargetSpv_1_3);
    if (semantics == Semantics::vulkan) return;
    shader_.setEnvInputVulkanRulesRelaxed();
    shader_.setGlobalUniformBlockName(std::string(loose_block_name).c_str());
    shader_.setAtomicCounterBlockName("esslc_AtomicCounters");
  }

  glslang::TShader& shader() { return shader_; }

  bool parse(const GlslangJob& job) {
    // These let glslang accept what is missing. It is filled in once there is SPIR-V.
    shader_.setAutoMapLocations(true);
    shader_.setAutoMapBindings(true);
    const TBuiltInResource limits = glslang_limits(job.limits);
    const auto rules = static_cast<EShMessages>(
        rules_of(job.semantics) | (job.reads_past_errors ? EShMsgCascadingErrors : EShMsgDefault));
    const bool ok = shader_.parse(&limits, default_version, false, rules);
    shader_.setAutoMapLocations(false);
    shader_.setAutoMapBindings(false);
    for (int kind = 0; kind < glslang::EResCount; ++kind) {
      shader_.setShiftBinding(static_cast<glslang::TResourceType>(kind), given_binding_shift);
    }
    return ok;
  }

 private:
  const char* text_;
  glslang::TShader shader_;
};

class Compilation {
 public:
  explicit Compilation(const GlslangJob& job) : job_(job) {}

  GlslangResult run() && {
    parse();
    if (job_.stops_at_warnings && !result_.messages.empty()) result_.ok = false;
    if (result_.ok) link();
    if (result_.ok && (job_.writes_output || job_.reflects || job_.counts_resources)) {
      try {
        generate();
      } catch (const spirv_cross::CompilerError& refusal) {
        fail(0, refusal.what());
      }
    }
    return std::move(result_);
  }

 private:
  void parse() {
    for (std::size_t index = 0; index < job_.stages.size(); ++index) {
      Unit& unit = units_.emplace_back(job_.stages[index], job_.semantics);
      const bool ok = unit.parse(job_);
      record(ok, unit.shader().getInfoLog(), index);
      program_.addShader(&unit.shader());
    }
  }

  void link() {
    const bool ok = program_.link(rules_of(job_.semantics)) &&
                    (job_.semantics == Semantics::opengl || program_.mapIO());
    record(ok, program_.getInfoLog(),
           units_.size() == 1 ? std::optional<std::size_t>(0) : std::nullopt);
  }

  void record(bool ok, const char* log, std::optional<std::size_t> stage) {
    const std::vector<GlslangMessage> messages = read_log(log, stage, job_.reads_past_errors);
    result_.messages.insert(result_.messages.end(), messages.begin(), messages.end());
    const bool has_error =
        std::ranges::count(messages, Severity::error, &GlslangMessage::severity) != 0;
    if (!ok && !has_error) fail(stage, "glslang refused the shader without a reason");
    result_.ok &= !has_error;
  }

  // Any further lines of `reason` are the validator's instruction.
  void fail(std::optional<std::size_t> stage, const std::string& reason) {
    const std::size_t line_end = std::min(reason.find('\n'), reason.size());
    result_.messages.push_back(
        {Severity::error, stage, 0, reason.substr(0, line_end), reason.substr(line_end)});
    result_.ok = false;
  }

  void generate() {
    std::deque<SpirvModule> modules;
    for (const GlslangStage& stage : job_.stages) {
      std::vector<std::uint32_t> words;
      spv::SpvBuildLogger logger;
      glslang::SpvOptions options;
      options.generateDebugInfo =
          job_.options.line_directives && row_of(job_.options.target).is_binary();
      glslang::GlslangToSpv(*program_.getIntermediate(glslang_stage(stage.stage)), words, &logger,
                            &options);
      if (const std::string log = logger.getAllMessages();
          log.find("Missing functionality") != std::string::npos ||
          log.find("error: ") != std::string::npos) {
        return fail(modules.size(), log.substr(0, log.find('\n')));
      }
      require_headroom_for(words);
      // GL_EXT_spirv_intrinsics can spell any instruction, and SPIRV-Cross trusts what it reads.
      if (stage.text.find("spirv_") != std::string::npos) {
        const std::string fault = fault_in(words, SPV_ENV_UNIVERSAL_1_4);
        if (!fault.empty()) return fail(modules.size(), fault);
      }
      sink_sampled_images(words);
      if (job_.semantics == Semantics::opengl_on_vulkan && !row_of(job_.options.target).is_glsl()) {
        port_rectangles(words);
      }
      if (job_.reflects) result_.modules.push_back(words);
      modules.emplace_back(stage, std::move(words));
    }
    if (!row_of(job_.options.target).is_glsl() && (job_.writes_output || job_.reflects)) {
      assign_locations(modules, result_.findings);
      assign_bindings(modules, job_, result_.findings);
    }
    if (job_.counts_resources) count_resources(modules, *job_.limits, result_.findings);
    if (job_.reflects) result_.description = describe(modules);
    if (!job_.writes_output) return;
    for (const SpirvModule& module : modules) {
      const std::vector<std::uint32_t> words = module.redecorated();
      require_headroom_for(words);
      // Only SPIRV-Cross would take push constants that have a slot.
      const bool is_for_vulkan =
          row_of(job_.options.target).family == Family::spirv ||
          module.compiler.get_shader_resources().push_constant_buffers.empty();
      if (const std::string fault = is_for_vulkan ? fault_in(words, vulkan_for(words)) : "";
          !fault.empty()) {
        return fail(result_.outputs.size(), fault);
      }
      result_.outputs.push_back(output_of(module, words));
    }
  }

  // A program of the usual size fits the headroom that glslang was entered with.
  void require_headroom_for(SpirvWords words) const {
    constexpr std::size_t usual_characters = 1U << 16U;
    constexpr std::size_t usual_words = 1U << 14U;
    std::size_t characters = 0;
    for (const GlslangStage& stage : job_.stages) characters += stage.text.size();
    if (characters > usual_characters || words.size() > usual_words) {
      require_headroom(words.size() * cross_bytes_per_word);
    }
  }

  CrossCompiled output_of(const SpirvModule& module,
                          const std::vector<std::uint32_t>& words) const {
    // SPIRV-Cross would silently read another level.
    if (row_of(job_.options.target).lacks(Gap::shadow_levels) && module.chooses_shadow_level()) {
      return {.error = "the level, bias or gradients of a shadow look-up are not the constant 0"};
    }
    if (row_of(job_.options.target).is_cross_compiled()) {
      // For Metal, SPIRV-Cross would make each of these the constant 0.
      if (module.has_builtin(spv::BuiltInViewIndex)) {
        return {.error = "it has no gl_ViewIndex, and gl_ViewID_OVR needs `--api opengl`"};
      }
      if (module.has_builtin(spv::BuiltInDeviceIndex)) return {.error = "it has no gl_DeviceIndex"};
      return cross_compile(words, job_.options.target);
    }
    return {.text = {reinterpret_cast<const char*>(words.data()),
                     words.size() * sizeof(std::uint32_t)}};
  }

  const GlslangJob& job_;
  GlslangResult result_;
  std::deque<Unit> units_;
  glslang::TProgram program_;  // after the units, which must outlive it
};

std::optional<int> ask_for_macro(std::string_view name, std::string_view version_line, Stage stage,
                                 Semantics semantics) {
  const GlslangStage probe{stage, fmt::format("#version {}\n={}\n", version_line, name)};
  Unit unit(probe, semantics);
  std::string text;
  glslang::TShader::ForbidIncluder includer;
  unit.shader().preprocess(GetDefaultResources(), default_version, ENoProfile, false, false,
                           rules_of(semantics), &text, includer);
  const std::size_t start = text.find_first_not_of("= ", text.find('='));
  int value = 0;
  if (start == std::string::npos ||
      std::from_chars(&text[start], text.data() + text.size(), value).ec != std::errc()) {
    return std::nullopt;
  }
  return value;
}

}  // namespace

GlslangResult run_glslang(const GlslangJob& job) {
  return on_glslang_thread([&] { return Compilation(job).run(); });
}

std::optional<int> glslang_macro(std::string_view name, std::string_view version_line,
                                 std::optional<Stage> stage, Api api) {
  // A fragment shader fits every version, so it stands in for a stage that is not known.
  if (!stage && name == "GL_FRAGMENT_SHADER") return std::nullopt;
  return on_glslang_thread([&] {
    return ask_for_macro(name, version_line, stage.value_or(Stage::fragment),
                         api == Api::vulkan ? Semantics::vulkan : Semantics::opengl);
  });
}

}  // namespace esslc::foreign
