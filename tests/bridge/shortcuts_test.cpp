// glslang is spared a parse, and given tight text, only where the verdict stays the same.

#include "tests/bridge/helpers.h"

namespace esslc::test {
namespace {

const Options to_spirv{.api = Api::opengl, .target = Target::spirv};

TEST_CASE("what only OpenGL's rules refuse is an error on the way to SPIR-V") {
  for (const std::string rest : {
           "uniform highp float a; uniform highp float a; void main() {}",
           "uniform highp float length; void main() {}",
           "uniform highp float f; void f() {} void main() {}",
           "uniform B { layout(offset = 16) highp float a; }; void main() {}",
           "layout(binding = 90) uniform sampler2D map; void main() {}",
           "layout(binding = 30) uniform sampler2D maps[60]; void main() {}",
           "uniform highp utexture2D image; void main() {}",
           "uniform sampler2D texture; void main() { texture(texture, vec2(0)); }",
           "uniform sampler2D map; void main() { texture2D(map, vec2(0)); }",
           "void main() { gl_InstanceID = 1; }",
           "const int n = gl_InstanceID; void main() {}",
           "attribute vec4 p; void main() {}",
           "int main() { gl_Position = vec4(0); return 0; }",
       }) {
    INFO(rest);
    CHECK(codes_of_translation("a.vert", "#version 310 es\n" + rest, to_spirv) == "glsl-error");
  }
}

TEST_CASE("loose uniforms that only OpenGL's linker refuses are errors on the way to SPIR-V") {
  const auto links = [](const std::string& version, const std::string& in_fragment) {
    const std::string vertex =
        version + "uniform highp float u; void main() { gl_Position = vec4(u); }";
    const std::string fragment = version + in_fragment + " void main() {}";
    return Compiler(bridge()).translate({"a.vert", vertex}, {"a.frag", fragment}, to_spirv).ok;
  };
  CHECK(links("#version 310 es\n", "uniform highp float u;"));
  CHECK_FALSE(links("#version 310 es\n", "uniform mediump float u;"));
  CHECK(links("#version 410\n", "uniform highp float u;"));
  CHECK_FALSE(links("#version 410\n", "uniform sampler2D u;"));
}

TEST_CASE("tokens that the source keeps apart do not run together") {
  const auto verdict = [](const std::string& statement) {
    return codes_of_check("a.vert",
                          "#version 410\nvoid main() { float x = 1.0; " + statement + " }");
  };
  CHECK(verdict("x = x - -x + + 1 .x;") == "glsl-error");  // 4.10 has no swizzle of a scalar
  CHECK(verdict("x = x - -x + + 1.0;") == "");
  CHECK(verdict("x + = 1.0;") == "glsl-error");
  CHECK(verdict("x = 1 . 5;") == "glsl-error");
  CHECK(verdict("x = 1.0 f;") == "glsl-error");
  CHECK(verdict("x = 1.0 / * * / + 2.0;") == "glsl-error");
}

}  // namespace
}  // namespace esslc::test
