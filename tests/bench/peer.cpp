#include "tests/bench/peer.h"

#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <spirv_hlsl.hpp>
#include <spirv_msl.hpp>

#include <vector>

namespace esslc::bench::peer {
namespace {

constexpr int default_version = 100;

struct Input {
  Input(const std::string& text, Stage stage)
      : characters(text.c_str()), shader(stage == Stage::vertex ? EShLangVertex : EShLangFragment) {
    shader.setStrings(&characters, 1);
  }

  bool parse(EShMessages messages) {
    return shader.parse(GetDefaultResources(), default_version, false, messages);
  }

  const char* characters;
  glslang::TShader shader;
};

// Empty if glslang refuses. The rules are OpenGL's, which allow uniforms outside blocks.
std::vector<std::uint32_t> compile(const std::string& text, Stage stage) {
  Input input(text, stage);
  glslang::TShader& shader = input.shader;
  shader.setEnvInput(glslang::EShSourceGlsl, shader.getStage(), glslang::EShClientOpenGL, 100);
  shader.setEnvClient(glslang::EShClientOpenGL, glslang::EShTargetOpenGL_450);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
  shader.setAutoMapBindings(true);
  shader.setAutoMapLocations(true);
  if (!input.parse(EShMsgSpvRules)) return {};

  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(EShMsgSpvRules) || !program.mapIO()) return {};
  std::vector<std::uint32_t> words;
  glslang::GlslangToSpv(*program.getIntermediate(shader.getStage()), words);
  return words;
}

template <class Cross, class Setup>
bool cross_compile(const std::string& text, Stage stage, Setup setup) {
  std::vector<std::uint32_t> words = compile(text, stage);
  if (words.empty()) return false;
  try {
    Cross cross(std::move(words));
    setup(cross);
    return !cross.compile().empty();
  } catch (const spirv_cross::CompilerError&) {
    return false;
  }
}

}  // namespace

void start() { glslang::InitializeProcess(); }

bool preprocess(const std::string& text, Stage stage) {
  std::string output;
  glslang::TShader::ForbidIncluder includer;
  return Input(text, stage)
      .shader.preprocess(GetDefaultResources(), default_version, ENoProfile, false, false,
                         EShMsgDefault, &output, includer);
}

bool parse(const std::string& text, Stage stage) { return Input(text, stage).parse(EShMsgDefault); }

bool to_spirv(const std::string& text, Stage stage) { return !compile(text, stage).empty(); }

bool to_hlsl(const std::string& text, Stage stage) {
  return cross_compile<spirv_cross::CompilerHLSL>(text, stage, [](auto& cross) {
    auto options = cross.get_hlsl_options();
    options.shader_model = 50;
    options.point_size_compat = options.point_coord_compat = true;
    cross.set_hlsl_options(options);
  });
}

bool to_msl(const std::string& text, Stage stage) {
  return cross_compile<spirv_cross::CompilerMSL>(text, stage, [](auto& cross) {
    auto options = cross.get_msl_options();
    options.set_msl_version(2, 1);
    cross.set_msl_options(options);
  });
}

}  // namespace esslc::bench::peer
