// Links two stages, translates them to GLSL 3.30, and lists what a renderer must bind.
#include <iostream>

#include <esslc/compiler.h>

constexpr std::string_view vertex = R"(#version 300 es
#extension GL_ANGLE_multi_draw : require
uniform mat4 transforms[64];
in vec4 position;
void main() { gl_Position = transforms[gl_DrawID] * position; }
)";

constexpr std::string_view fragment = R"(#version 300 es
uniform lowp vec4 tint;
out lowp vec4 colour;
void main() { colour = tint; }
)";

int main() {
  esslc::Options options;
  options.target = esslc::Target::glsl330;
  options.reflect = true;

  esslc::Compiler compiler;
  const esslc::ProgramResult program =
      compiler.translate({"batch.vert", vertex}, {"batch.frag", fragment}, options);

  for (const auto* list :
       {&program.vertex.diagnostics, &program.fragment.diagnostics, &program.diagnostics}) {
    for (const esslc::Diagnostic& diagnostic : *list) std::cerr << esslc::render(diagnostic);
  }
  if (!program.ok) return 1;

  std::cout << program.vertex.output << program.fragment.output;
  for (const esslc::Uniform& uniform : program.reflection.uniforms) {
    std::cout << "// set " << uniform.name << ": " << uniform.size << " x " << uniform.type << '\n';
  }
  for (const esslc::DrawParameter& parameter : program.reflection.draw_parameters) {
    std::cout << "// " << parameter.builtin << " comes from " << parameter.name << '\n';
  }
}
