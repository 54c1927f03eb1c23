#include <glslang/Public/ResourceLimits.h>
#include <glslang/Public/ShaderLang.h>
#include <glslang/SPIRV/GlslangToSpv.h>
#include <spirv_hlsl.hpp>
#include <spirv_msl.hpp>

#include <vector>

#include "tests/bench/sides.h"

namespace esslc::bench::peer {
namespace {

constexpr int default_version = 100;

struct Unit {
  explicit Unit(const Shader& source)
      : characters(source.text.c_str()),
        shader(source.stage == Stage::vertex ? EShLangVertex : EShLangFragment) {
    shader.setStrings(&characters, 1);
  }

  bool parse(EShMessages messages) {
    return shader.parse(GetDefaultResources(), default_version, false, messages);
  }

  const char* characters;
  glslang::TShader shader;
};

// Empty if glslang refuses. The rules are OpenGL's, which allow uniforms outside blocks.
std::vector<std::uint32_t> compile(const Shader& source) {
  Unit unit(source);
  glslang::TShader& shader = unit.shader;
  shader.setEnvInput(glslang::EShSourceGlsl, shader.getStage(), glslang::EShClientOpenGL, 100);
  shader.setEnvClient(glslang::EShClientOpenGL, glslang::EShTargetOpenGL_450);
  shader.setEnvTarget(glslang::EShTargetSpv, glslang::EShTargetSpv_1_0);
  shader.setAutoMapBindings(true);
  shader.setAutoMapLocations(true);
  if (!unit.parse(EShMsgSpvRules)) return {};

  glslang::TProgram program;
  program.addShader(&shader);
  if (!program.link(EShMsgSpvRules) || !program.mapIO()) return {};
  std::vector<std::uint32_t> words;
  glslang::GlslangToSpv(*program.getIntermediate(shader.getStage()), words);
  return words;
}

template <class Cross, class Setup>
bool cross_compile(const Shader& source, Setup setup) {
  std::vector<std::uint32_t> words = compile(source);
  if (words.empty()) return false;
  try {
    Cross cross(std::move(words));
    setup(cross);
    return !cross.compile().empty();
  } catch (const spirv_cross::CompilerError&) {
    return false;
  }
}

template <class Cross, class Setup>
Side cross_compiling(Setup setup) {
  return {"glslang", [setup](const Input& input) { return cross_compile<Cross>(input[0], setup); },
          "310 es"};
}

}  // namespace

void start() { glslang::InitializeProcess(); }

Side preprocessing() {
  return {"glslang", [](const Input& input) {
            std::string output;
            glslang::TShader::ForbidIncluder includer;
            return Unit(input[0]).shader.preprocess(GetDefaultResources(), default_version,
                                                    ENoProfile, false, false, EShMsgDefault,
                                                    &output, includer);
          }};
}

Side parsing() {
  return {"glslang", [](const Input& input) { return Unit(input[0]).parse(EShMsgDefault); }, "",
          "parse"};
}

Side reflecting() {
  return {"glslang", [](const Input& input) {
            Unit vertex(input[0]);
            Unit fragment(input[1]);
            if (!vertex.parse(EShMsgDefault) || !fragment.parse(EShMsgDefault)) return false;
            glslang::TProgram program;
            program.addShader(&vertex.shader);
            program.addShader(&fragment.shader);
            return program.link(EShMsgDefault) && program.buildReflection();
          }};
}

Side to_spirv() {
  return {"glslang", [](const Input& input) { return !compile(input[0]).empty(); }, "310 es",
          "compile"};
}

Side to_hlsl() {
  return cross_compiling<spirv_cross::CompilerHLSL>([](auto& cross) {
    auto options = cross.get_hlsl_options();
    options.shader_model = 50;
    options.point_size_compat = options.point_coord_compat = true;
    cross.set_hlsl_options(options);
  });
}

Side to_msl() {
  return cross_compiling<spirv_cross::CompilerMSL>([](auto& cross) {
    auto options = cross.get_msl_options();
    options.set_msl_version(2, 1);
    cross.set_msl_options(options);
  });
}

}  // namespace esslc::bench::peer
