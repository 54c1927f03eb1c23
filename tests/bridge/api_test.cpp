#include "tests/bridge/helpers.h"

namespace esslc::test {
namespace {

TEST_CASE("only the version and the option decide whether depth is converted") {
  const auto is_converted = [](const std::string& head, Api api = Api::automatic) {
    const std::string source = head + "in vec4 position; void main() { gl_Position = position; }";
    const Result result =
        translated("a.vert", source, {.api = api, .target = Target::spirv, .reflect = true});
    const bool converts = contains(result.output, "esslc_to_target");
    CHECK((result.reflection.pipeline->front_face == PipelineState::FrontFace::clockwise) ==
          converts);
    return converts;
  };
  for (const std::string layout : {"", "layout(location = 0) "}) {
    CHECK(is_converted("#version 440\n" + layout));
    CHECK_FALSE(is_converted("#version 450\n" + layout));
    CHECK_FALSE(is_converted("#version 310 es\n" + layout));
    CHECK(is_converted("#version 450\n" + layout, Api::opengl));
    CHECK_FALSE(is_converted("#version 440\n" + layout, Api::vulkan));
  }
}

TEST_CASE("a check takes what is valid for either API") {
  for (const std::string rest :
       {"uniform vec4 v; void main() { gl_Position = v + gl_VertexID; }",
        "void main() { gl_Position = vec4(gl_VertexIndex); }",
        "uniform texture2D map; void main() {}", "#ifndef VULKAN\n#error\n#endif\nvoid main() {}",
        "#ifdef VULKAN\n#error\n#endif\nvoid main() {}"}) {
    CHECK(codes_of_check("a.vert", "#version 450\n" + rest) == "");
  }
}

TEST_CASE("an error names the option only if the other API would not raise it") {
  const auto help = [](const std::string& source,
                       const Options& options = {.target = Target::spirv}) {
    const Result result = Compiler(bridge()).translate({"a.vert", source}, options);
    REQUIRE_FALSE(result.ok);
    return messages(result.diagnostics);
  };
  CHECK(contains(help("#version 450\nuniform vec4 v; void main() {}"), "--api opengl"));
  CHECK(contains(help("#version 450\nuniform vec4 v; void main() { typo; }"), "--api opengl"));
  CHECK(contains(help("#version 430\nlayout(set = 0) uniform U { vec4 v; }; void main() {}"),
                 "--api vulkan"));
  CHECK(contains(help("#version 450\n#ifdef VULKAN\n#error\n#endif\nvoid main() {}"),
                 "--api opengl"));
  CHECK_FALSE(contains(help("#version 450\nvoid main() { typo; }"), "--api"));
  CHECK_FALSE(contains(help("#version 450\nvoid main() { gl_VertexIndex; typo; }"), "--api"));
  // Where either will do, the fault is that of the API which gets further.
  CHECK(contains(help("#version 450\nvoid main() { gl_VertexIndex; typo; }", {}), "`typo`"));
  CHECK(contains(help("#version 450\nuniform vec4 v; void main() { typo; }", {}), "`typo`"));
}

TEST_CASE("VULKAN is defined for Vulkan's shaders, whatever the target") {
  const auto is_defined = [](const std::string& version, const Options& options) {
    const std::string source =
        "#version " + version + "\n#ifdef VULKAN\nin vec4 vulkan;\n#endif\nvoid main() {}";
    return contains(translated("a.vert", source, options).output, "vulkan");
  };
  CHECK(is_defined("450", {.target = Target::spirv}));
  CHECK(is_defined("450", {.api = Api::vulkan}));
  CHECK_FALSE(is_defined("330", {.target = Target::spirv}));
  CHECK_FALSE(is_defined("450", {.api = Api::opengl, .target = Target::spirv}));
}

TEST_CASE("Vulkan GLSL keeps its own draw parameters") {
  const std::string source =
      "#version 450\n#extension GL_ARB_shader_draw_parameters : require\n"
      "void main() { gl_Position = vec4(gl_DrawIDARB, gl_BaseInstanceARB, gl_VertexIndex, 1); }\n";
  const Result spirv = translated("a.vert", source, {.target = Target::spirv, .reflect = true});
  CHECK(contains(spirv.output, "BuiltIn DrawIndex"));
  CHECK_FALSE(contains(spirv.output, "PushConstant"));
  CHECK(spirv.reflection.draw_parameters.at(1).source == DrawParameter::Source::native);
  CHECK(contains(translated("a.vert", source, {}).output, "vec4(gl_DrawIDARB, gl_BaseInstanceARB"));
  CHECK(contains(translated("a.vert", source, {.target = Target::msl}).output, "esslc_DrawID"));
}

TEST_CASE("OpenGL's tessellation keeps its winding") {
  const auto spirv = [](const std::string& order, Api api) {
    return translated("a.tese", "#version 450\nlayout(triangles" + order + ") in; void main() {}",
                      {.api = api, .target = Target::spirv})
        .output;
  };
  CHECK(contains(spirv("", Api::opengl), "VertexOrderCw"));
  CHECK(contains(spirv(", ccw", Api::opengl), "VertexOrderCw"));
  CHECK(contains(spirv(", cw", Api::opengl), "VertexOrderCcw"));
  CHECK(contains(spirv(", cw", Api::vulkan), "VertexOrderCw"));
}

}  // namespace
}  // namespace esslc::test
