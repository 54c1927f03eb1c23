#include "tests/bridge/helpers.h"

namespace esslc::test {
namespace {

StagesResult translated_stages(const std::vector<Source>& sources,
                               Options options = {.target = Target::spirv}) {
  options.reflect = true;
  StagesResult result = Compiler(bridge()).translate_stages(sources, options);
  std::string all = messages(result.diagnostics);
  for (const Result& stage : result.stages) all += messages(stage.diagnostics);
  REQUIRE_MESSAGE(all.empty(), all);
  for (Result& stage : result.stages) stage.output = disassembled(stage.output);
  return result;
}

std::string link_codes(const std::vector<Source>& sources, const Options& options = {}) {
  return codes(Compiler(bridge()).check_stages(sources, options).diagnostics);
}

// The number after "OpDecorate %name Kind ".
int decoration(const Result& stage, const std::string& name_and_kind) {
  const std::string start = "OpDecorate %" + name_and_kind + ' ';
  const std::size_t at = stage.output.find(start);
  REQUIRE_MESSAGE(at != std::string::npos, (start + stage.output));
  return std::stoi(stage.output.substr(at + start.size()));
}

TEST_CASE("five stages, given in any order, agree on locations and bindings") {
  const StagesResult result = translated_stages({
      {"a.frag", R"(#version 430
          in vec4 shade; uniform sampler2D map; uniform float gain; out vec4 colour;
          void main() { colour = texture(map, shade.xy) * gain; })"},
      {"a.tese", R"(#version 430
          layout(triangles) in; patch in float size; in vec2 pairs[][2]; in vec3 point[];
          out Corner { mat2 turn; float depth; } corner; out vec4 unread, weight;
          void main() { corner.depth = size + pairs[0][1].x + point[0].x; weight = vec4(1); })"},
      {"a.vert", R"(#version 430
          uniform float gain; out vec4 tint; out mat3 frame; void main() { tint = vec4(gain); })"},
      {"a.geom", R"(#version 430
          layout(triangles) in; layout(points, max_vertices = 1) out;
          in vec4 weight[]; in Corner { mat2 turn; float depth; } corners[]; out vec4 shade;
          uniform sampler2D heights, map; uniform vec2 shift; uniform float gain;
          void main() { shade = weight[0] * corners[0].depth * gain + texture(map, shift); })"},
      {"a.tesc", R"(#version 430
          layout(vertices = 3) out; in vec4 tint[]; out vec3 point[]; out vec2 pairs[][2]; patch out float size;
          void main() { point[gl_InvocationID] = tint[0].xyz; size = 1.0; })"},
  });
  const auto& [fragment, evaluation, vertex, geometry, control] = std::tie(
      result.stages[0], result.stages[1], result.stages[2], result.stages[3], result.stages[4]);
  CHECK(decoration(vertex, "tint Location") == 3);
  CHECK(decoration(control, "tint Location") == 3);
  for (const Result* stage : {&control, &evaluation}) {
    CHECK(decoration(*stage, "point Location") == 2);
    CHECK(decoration(*stage, "size Location") == 3);
  }
  CHECK(decoration(evaluation, "corner Location") == decoration(geometry, "corners Location"));
  CHECK(decoration(evaluation, "weight Location") == 4);
  CHECK(decoration(geometry, "weight Location") == 4);
  CHECK(decoration(geometry, "map Binding") == decoration(fragment, "map Binding"));
  for (const Result* stage : {&vertex, &geometry, &fragment}) {
    CHECK(contains(stage->output, "OpMemberName %esslc_Uniforms 0 \"gain\""));
  }
  CHECK(result.reflection.uniforms.at(0).stages.vertex);
}

TEST_CASE("a mesh shader is linked with its fragment shader") {
  const Source task{"a.task",
                    "#version 460\n#extension GL_EXT_mesh_shader : require\nvoid main() { "
                    "EmitMeshTasksEXT(1, 1, 1); }"};
  const Source mesh{"a.mesh", R"(#version 460
      #extension GL_EXT_mesh_shader : require
      layout(triangles, max_vertices = 3, max_primitives = 1) out;
      out vec4 tint[]; out vec2 place[];
      void main() { tint[0] = vec4(1); gl_MeshVerticesEXT[0].gl_Position = vec4(1); })"};
  const Source fragment{
      "a.frag", "#version 460\nin vec4 tint; out vec4 colour; void main() { colour = tint; }"};
  const StagesResult result =
      translated_stages({fragment, mesh, task}, {.target = Target::spirv, .flip_y = true});
  CHECK(decoration(result.stages[0], "tint Location") == 1);
  CHECK(decoration(result.stages[1], "tint Location") == 1);
  CHECK(contains(result.stages[1].output, "OpFunctionCall %v4float %esslc_to_target"));
  CHECK(link_codes({mesh, {"a.frag", "#version 460\nin vec3 tint; void main() { tint; }"}}) ==
        "glsl-input-mismatch");
}

TEST_CASE("each stage is held against the one before it") {
  const Source vertex{"a.vert",
                      "#version 450\nout vec4 a; layout(location = 2) out vec4 b; void main() {}"};
  const auto with_geometry = [&](const std::string& rest,
                                 const char* fragment = "#version 450\nvoid main() {}") {
    const std::string geometry =
        "#version 450\nlayout(points) in; layout(points, max_vertices = 1) out;" + rest;
    return link_codes({{"a.frag", fragment}, {"a.geom", geometry}, vertex});
  };
  CHECK(with_geometry("in vec4 a[], unread[]; void main() { a[0]; float unread; unread; }") == "");
  CHECK(with_geometry("layout(location = 2) in vec4 c[]; void main() { c[0]; }") == "");
  CHECK(with_geometry("layout(location = 3) in vec4 c[]; void main() { c[0]; }") ==
        "glsl-input-missing");
  CHECK(with_geometry("in B { vec4 a; } c[]; void main() { c[0].a; }") == "glsl-input-missing");
  CHECK(with_geometry("in vec3 a[]; void main() { a[0]; }") == "glsl-error");
  CHECK(with_geometry("void main() {}", "#version 450\nin vec4 a; void main() { a; }") ==
        "glsl-input-missing");
  CHECK(with_geometry("void main() {}", "#version 320 es\nvoid main() {}") ==
        "glsl-version-mismatch");
  CHECK(link_codes({vertex, {"a.comp", "#version 450\nvoid main() {}"}}) == "glsl-stages-apart");
}

TEST_CASE("a lone stage's locations do not depend on the order of its declarations") {
  for (const std::string varyings : {"mat2 a; in vec4 b;", "vec4 b; in mat2 a;"}) {
    const Result result = translated("a.frag", "#version 400\nin " + varyings + "void main() {}",
                                     {.target = Target::spirv});
    CHECK(decoration(result, "b Location") == 2);
    CHECK(codes(result.diagnostics) == "unlinked-varyings");
  }
}

}  // namespace
}  // namespace esslc::test
