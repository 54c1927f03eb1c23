// Which entry points and paths the library chooses, on drivers that a recording loader acts out.
#include "tests/draw/recorder.h"

#include <doctest/doctest.h>
#include <epoxy/gl.h>

#include <array>
#include <ostream>

#include <esslc/enums.h>
#include <esslc/esslc_reflection.h>
#include <esslc/draw.hpp>

#include "tests/draw/allocations.h"

namespace esslc::test {
namespace {

using draw::Error;
using draw::Path;
using Calls = std::vector<std::string>;

constexpr std::array<std::int32_t, 3> starts = {2, 8, 12};
constexpr std::array<std::int32_t, 3> counts = {3, 0, 6};
constexpr std::array<std::int32_t, 3> instances = {5, 6, 7};
constexpr std::array<std::int32_t, 3> base_vertices = {-1, 0, 1};
constexpr std::array<std::uint32_t, 3> base_instances = {9, 10, 11};

// As GL_TRIANGLES and GL_UNSIGNED_SHORT show in a call: 4 and 5123.
constexpr GLenum mode = GL_TRIANGLES;
constexpr GLenum type = GL_UNSIGNED_SHORT;

std::string joined(const Calls& calls) {
  std::string text;
  for (const std::string& call : calls) text += call + "; ";
  return text;
}

// A driver, and a WebGL 1 context on it, so that no calls for primitive restart show.
struct Bench : Recorder {
  Bench(std::string gl_version, Calls gl_extensions = {})
      : Recorder(std::move(gl_version), std::move(gl_extensions)) {}

  void use_program(DrawIdMode draw_id, bool driver_has_built_in = true) {
    inputs = {"position"};
    uniforms.clear();
    const bool is_auto = draw_id == DrawIdMode::automatic;
    if (is_auto || draw_id == DrawIdMode::uniform) uniforms.emplace_back("esslc_DrawID");
    if (draw_id == DrawIdMode::attribute) inputs.emplace_back("esslc_DrawID");
    if ((is_auto || draw_id == DrawIdMode::native) && driver_has_built_in) {
      inputs.emplace_back("gl_DrawID");
    }
    REQUIRE(context.register_program(1, draw_id));
  }

  draw::Result arrays() { return context.multi_draw_arrays(mode, starts, counts); }
  draw::Result elements() { return context.multi_draw_elements(mode, counts, type, starts); }
  draw::Result based_arrays() {
    return context.multi_draw_arrays_instanced_base_instance(mode, starts, counts, instances,
                                                             base_instances);
  }
  draw::Result based_elements() {
    return context.multi_draw_elements_instanced_base_vertex_base_instance(
        mode, counts, type, starts, instances, base_vertices, base_instances);
  }

  void expect(const Calls& wanted) { CHECK(joined(take_calls()) == joined(wanted)); }

  draw::Context context{Recorder::load, {.webgl = draw::WebGl::one}};
};

TEST_CASE("instancing takes the spelling that the context has") {
  struct Row {
    const char* version;
    Calls extensions;
    std::string suffix;
  };
  for (const auto& [version, extensions, suffix] : {
           Row{"3.3.0", {"GL_ARB_instanced_arrays"}, ""},
           Row{"OpenGL ES 3.0", {"GL_ANGLE_instanced_arrays"}, ""},
           Row{"2.1", {"GL_ARB_draw_instanced", "GL_ARB_instanced_arrays"}, "ARB"},
           Row{"OpenGL ES 2.0", {"GL_ANGLE_instanced_arrays"}, "ANGLE"},
           Row{"OpenGL ES 2.0", {"GL_EXT_instanced_arrays"}, "EXT"},
           Row{"OpenGL ES 2.0", {"GL_NV_draw_instanced", "GL_NV_instanced_arrays"}, "NV"},
       }) {
    Bench gl(version, extensions);
    CHECK(gl.context.vertex_attrib_divisor(2, 3));
    CHECK(gl.context.draw_arrays_instanced(mode, 1, 6, 7));
    CHECK(gl.context.draw_elements_instanced(mode, 6, type, 8, 7));
    gl.expect({"glVertexAttribDivisor" + suffix + "(2, 3)",
               "glDrawArraysInstanced" + suffix + "(4, 1, 6, 7)",
               "glDrawElementsInstanced" + suffix + "(4, 6, 5123, 8, 7)"});
  }
}

TEST_CASE("base instances take the spelling that the context has") {
  for (const auto& [extension, suffix] :
       {std::pair<const char*, std::string>{"GL_ARB_base_instance", ""},
        {"GL_EXT_base_instance", "EXT"},
        {"GL_ANGLE_base_vertex_base_instance", "ANGLE"}}) {
    Bench gl(suffix.empty() ? "4.1" : "OpenGL ES 3.0", {extension});
    CHECK(gl.based_arrays());
    CHECK(gl.based_elements());
    const std::string arrays = "glDrawArraysInstancedBaseInstance" + suffix;
    const std::string elements = "glDrawElementsInstancedBaseVertexBaseInstance" + suffix;
    gl.expect({arrays + "(4, 2, 3, 5, 9)", arrays + "(4, 12, 6, 7, 11)",
               elements + "(4, 3, 5123, 2, 5, -1, 9)", elements + "(4, 6, 5123, 12, 7, 1, 11)"});
  }
}

TEST_CASE("a function is not trusted just because the loader finds it") {
  Bench gl("OpenGL ES 2.0", {"GL_EXT_instanced_arrays_but_longer"});
  CHECK(gl.context.vertex_attrib_divisor(2, 3).error == Error::invalid_operation);
  CHECK(gl.context.draw_arrays_instanced(mode, 0, 3, 2).error == Error::invalid_operation);
  CHECK(gl.based_arrays().error == Error::invalid_operation);
  CHECK(gl.context.prefer_path(Path::direct).error == Error::invalid_operation);
  CHECK(gl.context.multi_draw_elements(mode, counts, GL_UNSIGNED_INT, starts).message ==
        "this GL context lacks UNSIGNED_INT indices");
  gl.expect({});
}

TEST_CASE("ANGLE gets each call whole") {
  Bench gl("OpenGL ES 3.1 (ANGLE 2.1)",
           {"GL_EXT_multi_draw_arrays", "GL_EXT_multi_draw_indirect", "GL_ANGLE_multi_draw",
            "GL_ANGLE_base_vertex_base_instance"});
  gl.use_program(DrawIdMode::native);
  CHECK(gl.arrays().path == Path::direct);
  CHECK(gl.elements());
  CHECK(gl.context.multi_draw_arrays_instanced(mode, starts, counts, instances));
  CHECK(gl.context.multi_draw_elements_instanced(mode, counts, type, starts, instances));
  CHECK(gl.based_arrays());
  CHECK(gl.based_elements());
  const std::string longest = "glMultiDrawElementsInstancedBaseVertexBaseInstanceANGLE";
  gl.expect({
      "glMultiDrawArraysANGLE(4, [2], [3], 3)",
      "glMultiDrawElementsANGLE(4, [3], 5123, [2], 3)",
      "glMultiDrawArraysInstancedANGLE(4, [2], [3], [5], 3)",
      "glMultiDrawElementsInstancedANGLE(4, [3], 5123, [2], [5], 3)",
      "glMultiDrawArraysInstancedBaseInstanceANGLE(4, [2], [3], [5], [9], 3)",
      longest + "(4, [3], 5123, [2], [5], [-1], [9], 3)",
  });
}

TEST_CASE("a hardware driver with the built-in gets one indirect call") {
  Bench gl("4.6.0 NVIDIA 550.1");
  gl.use_program(DrawIdMode::automatic);
  CHECK(gl.based_elements().path == Path::indirect);
  gl.expect({"glUniform1i(0, 0)", "glMultiDrawElementsIndirect(4, 5123, 0, 3, 0)"});
  CHECK(gl.last_upload ==
        std::vector<std::uint32_t>{3, 5, 1, 0xFFFFFFFF, 9, 0, 6, 4, 0, 10, 6, 7, 6, 1, 11});
}

TEST_CASE("on ES, the attribute rides in the base instance of EXT's indirect call") {
  Bench gl("OpenGL ES 3.2", {"GL_EXT_multi_draw_indirect", "GL_EXT_base_instance"});
  gl.use_program(DrawIdMode::attribute);
  CHECK(gl.arrays().path == Path::indirect);
  gl.expect({"glMultiDrawArraysIndirectEXT(4, 0, 3, 0)"});
  CHECK(gl.last_upload == std::vector<std::uint32_t>{3, 1, 2, 0, 0, 1, 8, 1, 6, 1, 12, 2});

  SUBCASE("but not from the default vertex array") {
    gl.vertex_array = 0;
    CHECK(gl.arrays().path == Path::loop);
  }
  SUBCASE("nor into transform feedback") {
    gl.transform_feedback_active = true;
    CHECK(gl.arrays().path == Path::loop);
  }
  SUBCASE("and its buffers go with the context") {
    CHECK(gl.live_buffers == 2);
    gl.context = draw::Context(Recorder::load);
    CHECK(gl.live_buffers == 0);
  }
}

TEST_CASE("an `auto` program that compiled without the built-in takes the loop") {
  Bench gl("4.6.0");
  gl.use_program(DrawIdMode::automatic, false);
  CHECK(gl.arrays().path == Path::loop);
  gl.expect({"glUniform1i(0, 0)", "glDrawArrays(4, 2, 3)", "glUniform1i(0, 2)",
             "glDrawArrays(4, 12, 6)", "glUniform1i(0, 0)"});
}

TEST_CASE("a `native` program is believed, on a driver that lists no built-ins") {
  Bench gl("4.6.0");
  gl.use_program(DrawIdMode::native, false);
  REQUIRE(gl.context.prefer_path(Path::loop));
  CHECK(gl.arrays().path == Path::indirect);
}

TEST_CASE("there, a program that is registered as having no draw ID gets the built-in too") {
  Bench gl("4.6.0");
  gl.use_program(DrawIdMode::native, false);
  REQUIRE(gl.context.register_program(1));
  REQUIRE(gl.context.prefer_path(Path::loop));
  CHECK(gl.arrays().path == Path::indirect);
}

TEST_CASE("an unregistered program that shows no draw ID gets the built-in, in case it reads it") {
  Bench gl("OpenGL ES 3.0 (ANGLE 2.1)", {"GL_ANGLE_multi_draw"});
  gl.inputs = {"position"};
  CHECK(gl.arrays().path == Path::direct);
  gl.expect({"glMultiDrawArraysANGLE(4, [2], [3], 3)"});
}

TEST_CASE("such a program still takes the loop where no call has the built-in") {
  Bench gl("3.3.0", {"GL_ARB_shader_draw_parameters"});
  gl.inputs = {"position"};
  CHECK(gl.context.multi_draw_arrays_instanced(mode, starts, counts, instances).path == Path::loop);
  gl.expect({"glDrawArraysInstanced(4, 2, 3, 5)", "glDrawArraysInstanced(4, 12, 6, 7)"});
}

TEST_CASE("on Mesa's hardware drivers, gl_DrawID never comes from a direct call") {
  Bench gl("3.3 (Core Profile) Mesa 22.3.6", {"GL_ARB_shader_draw_parameters"});
  gl.use_program(DrawIdMode::automatic);
  CHECK(gl.arrays().path == Path::loop);
  gl.take_calls();

  gl.use_program(DrawIdMode::native);
  const draw::Result refused = gl.arrays();
  CHECK(refused.error == Error::invalid_operation);
  CHECK(refused.message.ends_with("translate with --draw-id auto"));
  gl.expect({});
}

TEST_CASE("on Mesa's hardware drivers, a direct call never holds an empty draw") {
  Bench gl("OpenGL ES 3.0 Mesa 22.3.6", {"GL_EXT_multi_draw_arrays"});
  REQUIRE(gl.context.register_program(1));
  CHECK(gl.arrays().path == Path::direct);
  gl.expect({"glMultiDrawArraysEXT(4, [2], [3], 1)", "glMultiDrawArraysEXT(4, [12], [6], 1)"});
}

TEST_CASE("a name that GL gives to another program does not keep its registration") {
  Bench gl("4.6.0");
  gl.use_program(DrawIdMode::automatic);
  gl.inputs = {"position"};
  CHECK(gl.arrays().path == Path::loop);
}

TEST_CASE("WebGL 2 without the fixed restart index uses the chosen one") {
  Bench gl("4.1 Metal");
  gl.context = draw::Context(Recorder::load);
  CHECK(gl.context.draw_elements_instanced(mode, 3, type, 0, 2));
  gl.expect({"glEnable(36765)", "glPrimitiveRestartIndex(65535)",
             "glDrawElementsInstanced(4, 3, 5123, 0, 2)", "glDisable(36765)",
             "glPrimitiveRestartIndex(0)"});
}

TEST_CASE("strict says so where it cannot read the indices") {
  Bench gl("OpenGL ES 2.0");
  gl.context = draw::Context(Recorder::load, {.strict = true});
  gl.use_program(DrawIdMode::uniform);
  CHECK(gl.arrays());
  CHECK(gl.elements().message.ends_with("which `strict` needs"));
}

TEST_CASE("the advice fits the context") {
  const auto advice = [](const char* version, const Calls& extensions = {},
                         const char* renderer = "Some GPU") {
    Recorder gl(version, extensions);
    gl.renderer = renderer;
    const draw::Advice given = draw::Context(Recorder::load).advice();
    return std::string(given.target_name) + " " + std::string(given.mode_name);
  };
  CHECK(advice("2.1 Metal - 88") == "glsl120 uniform");
  CHECK(advice("3.2.0") == "glsl150 uniform");
  CHECK(advice("4.0.0", {"GL_ARB_shader_draw_parameters"}) == "glsl330 auto");
  CHECK(advice("4.3.0 - Build 20.19") == "glsl410 attribute");
  CHECK(advice("4.6.0 NVIDIA 550.1") == "glsl460 auto");
  CHECK(advice("OpenGL ES 3.0 Mesa 22.3.6", {}, "zink (llvmpipe)") == "essl300 attribute");
  CHECK(advice("OpenGL ES 2.0") == "essl100 uniform");
  CHECK(advice("OpenGL ES 3.0 (ANGLE 2.1)", {"GL_ANGLE_multi_draw"}) == "essl300 auto");
}

TEST_CASE("a context that cannot be served says why") {
  Recorder gl("", {});
  const auto create = [] { return draw::Context(Recorder::load); };
  CHECK_THROWS_WITH(create(), "no GL context is current");
  gl.version = "OpenGL ES-CM 1.1";
  CHECK_THROWS_WITH(create(), "GL 2.1 or ES 2.0 is needed, and this is OpenGL ES-CM 1.1");
  gl.version = "3.3";
  gl.withheld = "glDrawArrays";
  CHECK_THROWS_WITH(create(), "the loader does not find glDrawArrays");
  CHECK_THROWS_WITH(draw::Context(nullptr), "the loader is null");
}

TEST_CASE("a context says what it can do") {
  {
    const Bench gl("OpenGL ES 2.0", {"GL_EXT_draw_instanced", "GL_EXT_multi_draw_arrays"});
    const draw::Features has = gl.context.features();
    CHECK((has.is_es && has.version == 20 && has.webgl == ESSLC_DRAW_WEBGL_1));
    CHECK((has.has_instancing && has.has_direct_path));
    CHECK_FALSE((has.has_divisors || has.has_base_instances || has.has_uint_indices ||
                 has.has_native_draw_id || has.has_indirect_path));
  }
  const Recorder gl("4.6.0", {});
  const draw::Features has = draw::Context(Recorder::load).features();
  CHECK((!has.is_es && has.version == 46 && has.webgl == ESSLC_DRAW_WEBGL_2));
  CHECK((has.has_divisors && has.has_base_instances && has.has_uint_indices &&
         has.has_native_draw_id && has.has_indirect_path && has.attribute_count > 0));
  CHECK(esslc_draw_get_features(nullptr).version == 0);
}

TEST_CASE("the C API's reflection registers a program") {
  Bench gl("3.3");
  gl.uniforms = {"other", "which"};
  const std::array<esslc_draw_parameter, 2> parameters = {{
      {.source = ESSLC_PARAMETER_UNIFORM, .name = "other", .duty_kind = ESSLC_DUTY_BASE_VERTEX},
      {.source = ESSLC_PARAMETER_UNIFORM, .name = "which", .duty_kind = ESSLC_DUTY_DRAW_INDEX},
  }};
  esslc_reflection reflection{.draw_parameters = parameters.data(), .draw_parameter_count = 2};
  REQUIRE(gl.context.register_program(1, reflection));
  REQUIRE(gl.arrays());
  CHECK(joined(gl.take_calls()).find("glUniform1i(1, 2)") != std::string::npos);

  const esslc_pipeline_state of_vulkan{};
  reflection.pipeline = &of_vulkan;
  CHECK(gl.context.register_program(1, reflection).error == Error::invalid_operation);
  CHECK(esslc_draw_register_reflected(gl.context.get(), 1, nullptr).error ==
        ESSLC_DRAW_INVALID_VALUE);
}

TEST_CASE("once warm, a batch allocates nothing") {
  Bench gl("4.6.0");
  gl.is_recording = false;
  gl.context = draw::Context(Recorder::load, {.strict = true});
  for (const DrawIdMode draw_id : {DrawIdMode::automatic, DrawIdMode::attribute}) {
    gl.use_program(draw_id);
    for (const Path path : {Path::indirect, Path::direct, Path::loop}) {
      REQUIRE(gl.context.prefer_path(path));
      REQUIRE(gl.elements());
      const std::size_t before = allocation_count();
      const bool drawn = gl.elements() && gl.arrays();
      const std::size_t after = allocation_count();
      CHECK(drawn);
      CHECK(after == before);
      CHECK(before > 0);
    }
  }
}

}  // namespace
}  // namespace esslc::test

extern "C" const char* use_the_c_api(esslc_draw_loader loader);

TEST_CASE("the header is C") {
  esslc::test::Recorder gl("3.3", {});
  CHECK(std::string(use_the_c_api(esslc::test::Recorder::load)) == "loop");
  CHECK(gl.calls == std::vector<std::string>{"glDrawArrays(4, 3, 6)"});
}
