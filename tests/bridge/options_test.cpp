#include "tests/bridge/helpers.h"

namespace esslc::test {
namespace {

TEST_CASE("minifying keeps the interface, and follows scopes") {
  const std::string source = R"(#version 450
      const int location = 1;
      layout(location = location) out vec4 colour;
      uniform float level;
      struct Lamp { float brightness; };
      float unused(float x);
      float unused(float x) { return x; }
      float max(Lamp lamp) { return lamp.brightness; }
      float dimmed(const in float, float brightness) { return brightness - -level; }
      void main() {
        for (int level = 0; level < 2; level++) if (level > 0) colour.x++; else colour.y += level;
        float step = step(level, max(1.0, 2.0));
        colour.z = dimmed(step, max(Lamp(level)));
      })";
  CHECK(translated("a.frag", source, {.minify = true}).output ==
        "#version 450\nconst int e=1;layout(location=e)out vec4 colour;uniform float level;"
        "struct Lamp{float brightness;};float max(Lamp d){return d.brightness;}"
        "float c(const in float,float b){return b- -level;}"
        "void main(){for(int a=0;a<2;a++)if(a>0)colour.x++;else colour.y+=a;"
        "float f=step(level,max(1.0,2.0));colour.z=c(f,max(Lamp(level)));}\n");
}

TEST_CASE("minified text keeps each directive on a line of its own") {
  CHECK(translated("a.vert",
                   "#version 460\nvoid main() {\n#pragma debug(on)\n gl_PointSize = gl_DrawID; }",
                   {.minify = true})
            .output ==
        "#version 460\nuniform int esslc_DrawID;void main(){\n#pragma debug(on)\n"
        "gl_PointSize=(gl_DrawID + esslc_DrawID);}\n");
}

TEST_CASE("#line directives follow includes, and what is added") {
  const auto read = [](const IncludeRequest&) {
    return File{"lib.glsl", "\n\nconst float k = 2.0;\n"};
  };
  const std::string source =
      "#version 460\n// comment\n#include \"lib.glsl\"\nvoid main() {\n  gl_PointSize = k;\n\n\n  "
      "gl_DrawID;\n}\n";
  CHECK(translated("a.vert", source, {.read_include = read, .line_directives = true}).output ==
        R"(#version 460
// Source 0: a.vert
// Source 1: lib.glsl

#line 3 1
const float k = 2.0;
// Set this to the draw's index before each single draw, and to the first before a multi-draw.
uniform int esslc_DrawID;
#line 4 0
void main() {
  gl_PointSize = k;

#line 8
  (gl_DrawID + esslc_DrawID);
}
)");
}

TEST_CASE("limits that are set are obeyed") {
  const auto verdict = [](const char* name, const std::string& rest) {
    const std::string source = "#version 400\n" + rest;
    CHECK(codes_of_check(name, source) == "");
    return codes_of_check(name, source, {.minimum_limits = true});
  };
  CHECK(verdict("a.vert", "uniform mat4 m[64]; void main() { m[0][0].x + 1.0; }") == "");
  CHECK(verdict("a.vert", "uniform mat4 m[65]; void main() { m[0][0].x + 1.0; }") ==
        "too-many-uniforms");
  CHECK(verdict("a.vert", "uniform mat4 m[65]; uniform float x; void main() { x + 1.0; }") == "");
  CHECK(verdict("a.vert", "layout(location = 13) in mat4 m; void main() { m * 2.0; }") ==
        "too-many-attributes");
  CHECK(verdict("a.frag", "in vec4 v[16]; void main() { v[0] * 2.0; }") == "too-many-varyings");
  CHECK(verdict("a.frag", "uniform sampler2D s[17]; void main() { texture(s[0], vec2(0)); }") ==
        "too-many-samplers");
  CHECK(verdict("a.frag", "uniform B { vec4 v[1025]; }; void main() { v[0] * 2.0; }") ==
        "uniform-block-too-large");
  CHECK(verdict("a.frag", "uniform B { vec4 v; } b[13]; void main() { b[0].v * 2.0; }") ==
        "too-many-uniform-blocks");
  CHECK(verdict("a.frag", "out vec4 c[5]; void main() { c[0] = vec4(1); }") == "location-limit");
  CHECK(verdict("a.frag", "float a[gl_MaxDrawBuffers - 4]; void main() {}") == "glsl-error");
  CHECK(verdict("a.frag", "void main() { gl_DepthRange.near; }") == "glsl-limits-unchecked");
}

TEST_CASE("an extension that the options leave out is not available") {
  const auto verdict = [](const std::string& line, std::vector<std::string> list) {
    return codes_of_check("a.vert", "#version 320 es\n#extension " + line + "\nvoid main() {}",
                          {.extensions = {Extensions::Choice::listed, std::move(list)}});
  };
  CHECK(verdict("GL_ANGLE_multi_draw : require", {"WEBGL_multi_draw"}) == "");
  CHECK(verdict("GL_ANGLE_multi_draw : require", {"OVR_multiview2"}) == "extension-unavailable");
  CHECK(verdict("GL_EXT_shader_io_blocks : require", {"OVR_multiview2"}) == "");
  CHECK(verdict("GL_EXT_shader_io_blocks : enable", {}) == "extension-ignored");
}

}  // namespace
}  // namespace esslc::test
