#include "tests/draw/shaders.h"

#include <stdexcept>

#include <esslc/compiler.h>

namespace esslc::test {
namespace {

// Colours are small whole steps, and are added up: no draw hides another, or comes twice unseen.
constexpr const char* vertex_body = R"(
attribute vec2 position;
attribute vec3 instance;
uniform float columns;
varying vec4 colour;

void main() {
  float id = float(DRAW_ID);
  float row = floor((id + 0.5) / columns);
  vec2 cell = vec2(id - row * columns, row);
  vec2 place = cell * 16.0 + position + instance.xy;
  gl_Position = vec4(place / (8.0 * columns) - 1.0, 0.0, 1.0);
  gl_PointSize = 1.0;
  colour = vec4(1.0 + mod(id, 16.0), instance.z, 9.0 + float(BASE_VERTEX),
                1.0 + float(BASE_INSTANCE)) / 255.0;
}
)";

constexpr const char* fragment_body = R"(
#ifdef GL_ES
precision highp float;
#endif
varying vec4 colour;
#if __VERSION__ < 130
#define result gl_FragColor
#else
out vec4 result;
#endif

void main() { result = colour; }
)";

Sources assemble(const std::string& version, bool is_modern, const std::string& parameters) {
  const std::string head = "#version " + version + "\n";
  return {head + parameters + (is_modern ? "#define attribute in\n#define varying out\n" : "") +
              vertex_body,
          head + (is_modern ? "#define varying in\n" : "") + fragment_body};
}

}  // namespace

Sources original_sources(Shader shader) {
  const std::string id = "#extension GL_ANGLE_multi_draw : require\n#define DRAW_ID gl_DrawID\n";
  const std::string no_bases = "#define BASE_VERTEX 0\n#define BASE_INSTANCE 0\n";
  switch (shader) {
    case Shader::essl100: return assemble("100", false, id + no_bases);
    case Shader::essl300: return assemble("300 es", true, id + no_bases);
    case Shader::without_id: return assemble("100", false, "#define DRAW_ID 0\n" + no_bases);
    case Shader::with_bases: break;
  }
  return assemble("300 es", true,
                  id + "#extension GL_ANGLE_base_vertex_base_instance_shader_builtin : require\n"
                       "#define BASE_VERTEX gl_BaseVertex\n"
                       "#define BASE_INSTANCE gl_BaseInstance\n");
}

Sources translated_sources(Shader shader, Target target, DrawIdMode mode, const std::string& name) {
  Options options;
  options.target = target;
  options.draw_id = mode;
  options.draw_id_name = name;
  options.reflect = true;
  if (shader == Shader::with_bases) options.profile = Profile::gles;
  const Sources original = original_sources(shader);
  const ProgramResult result = Compiler().translate({"grid.vert", original.vertex},
                                                    {"grid.frag", original.fragment}, options);
  if (result.ok) return {result.vertex.output, result.fragment.output, result.reflection};

  std::string message = "the test shader does not translate\n";
  for (const auto* list :
       {&result.vertex.diagnostics, &result.fragment.diagnostics, &result.diagnostics}) {
    for (const Diagnostic& diagnostic : *list) message += render(diagnostic);
  }
  throw std::runtime_error(message);
}

Sources reference_sources(Target target) {
  const std::string version = std::string(name_of(target).substr(4));
  return assemble(target == Target::essl300 ? "300 es" : version, holds_essl300(target),
                  "uniform ivec3 own;\n#define DRAW_ID own.x\n"
                  "#define BASE_VERTEX own.y\n#define BASE_INSTANCE own.z\n");
}

bool holds_essl300(Target target) { return target != Target::essl100 && target != Target::glsl120; }

}  // namespace esslc::test
