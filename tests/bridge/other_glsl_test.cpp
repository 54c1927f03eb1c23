#include <future>

#include "tests/bridge/helpers.h"
#include "translator/base/stack.h"

namespace esslc::test {
namespace {

std::string reading_draw_id(const std::string& version) {
  const bool is_es = version.ends_with("es");
  return "#version " + version + "\n#extension " +
         (is_es ? "GL_ANGLE_multi_draw" : "GL_ARB_shader_draw_parameters") +
         " : require\nvoid main() { gl_Position = vec4(" + (is_es ? "gl_DrawID" : "gl_DrawIDARB") +
         "); }\n";
}

TEST_CASE("a function of the user's does not capture the target's own") {
  const std::string text = R"(#version 120
    varying float u;
    float lerp(float a, float b, float t) { return a; }
    float round(float x) { return floor(x + 0.5); }
    void main() { gl_FragColor = vec4(lerp(u, u, u), mix(u, 2.0, u), round(u), 1); })";
  const std::string hlsl = translated("a.frag", text, {.target = Target::hlsl}).output;
  CHECK(contains(hlsl, "float esslc_lerp("));
  CHECK(contains(hlsl, "float esslc_round("));
  CHECK(contains(hlsl, " lerp(u, 2.0f, u)"));
}

TEST_CASE("names keep clear of Metal's library and of a matrix's columns") {
  const std::string text = R"(#version 300 es
    in mat2 turn;
    in vec2 turn_0;
    float length_squared(vec2 v) { return dot(v, v); }
    void main() { float M_PI_H = length_squared(turn * turn_0); gl_Position = vec4(M_PI_H); })";
  const std::string msl = translated("a.vert", text, {.target = Target::msl}).output;
  CHECK(contains(msl, "float esslc_length_squared("));
  CHECK(contains(msl, "float esslc_M_PI_H"));
  const std::string hlsl = translated("a.vert", text, {.target = Target::hlsl}).output;
  CHECK(contains(hlsl, "esslc_Columns_turn_0 : TEXCOORD0"));
  CHECK(contains(hlsl, " turn_0 : TEXCOORD2"));
}

TEST_CASE("what Vulkan lacks is an error, and never invalid SPIR-V") {
  const std::string text = R"(#version 450
    layout(binding = 0) uniform sampler2DRect image;
    layout(location = 0) out vec4 colour;
    void main() { colour = texture(image, vec2(0)); })";
  const Result result = Compiler(bridge()).translate({"a.frag", text}, {.target = Target::spirv});
  REQUIRE_FALSE(result.ok);
  CHECK(result.diagnostics.back().code == "glsl-not-in-spirv");
}

TEST_CASE("OpenGL's rectangles are 2D in SPIR-V, and stay as they are in text") {
  const std::string text = R"(#version 430
    layout(local_size_x = 1) in;
    uniform usampler2DRect source;
    layout(rgba8ui) uniform uimage2DRect target;
    void main() { imageStore(target, imageSize(target) - 1, textureGather(source, vec2(3))); })";
  const auto types_in = [&](Target target) {
    const Result result = translated("a.comp", text, {.target = target, .reflect = true});
    return result.reflection.uniforms.at(0).type + " " + result.reflection.uniforms.at(1).type;
  };
  CHECK(types_in(Target::spirv) == "usampler2D uimage2D");
  CHECK(types_in(Target::essl) == "usampler2DRect uimage2DRect");
}

TEST_CASE("every version gets the draw ID in SPIR-V, in every mode") {
  for (const std::string version : {"110", "120", "130", "140", "150 compatibility", "330",
                                    "410 core", "440", "460", "310 es", "320 es"}) {
    INFO(version);
    const auto with = [&](DrawIdMode mode) {
      return translated(
          "a.vert", reading_draw_id(version),
          {.api = Api::opengl, .target = Target::spirv, .draw_id = mode, .reflect = true});
    };
    const Result native = with(DrawIdMode::native);
    CHECK(contains(native.output, "BuiltIn DrawIndex"));
    CHECK(native.reflection.pipeline->device_features ==
          std::vector<std::string>{"shaderDrawParameters"});
    CHECK(native.reflection.attributes.empty());

    const Result pushed = with(DrawIdMode::automatic);
    CHECK_FALSE(contains(pushed.output, "DrawIndex"));
    CHECK(pushed.reflection.draw_parameters.at(0).source == DrawParameter::Source::push_constant);
    CHECK(pushed.reflection.pipeline->push_constant_size == 4);

    const Result attribute = with(DrawIdMode::attribute);
    CHECK(contains(attribute.output, "OpDecorate %esslc_DrawID Location 0"));
    CHECK(attribute.reflection.draw_parameters.at(0).location == 0);
  }
}

TEST_CASE("text keeps its version and its layout") {
  const auto text = [](const std::string& version, DrawIdMode mode) {
    return translated("a.vert", reading_draw_id(version), {.draw_id = mode}).output;
  };
  CHECK(text("400", DrawIdMode::uniform) == R"(#version 400

uniform int esslc_DrawID;
void main() { gl_Position = vec4(esslc_DrawID); }
)");
  CHECK(text("460", DrawIdMode::native) == R"(#version 460

void main() { gl_Position = vec4(gl_DrawID); }
)");
  CHECK(text("310 es", DrawIdMode::automatic) == R"(#version 310 es
#ifdef GL_ANGLE_multi_draw
#extension GL_ANGLE_multi_draw : enable
#endif

#ifdef GL_ANGLE_multi_draw
#define esslc_NativeDrawID gl_DrawID
#else
#define esslc_NativeDrawID 0
#endif
// Set this to the draw's index before each single draw, and to the first before a multi-draw.
uniform highp int esslc_DrawID;
void main() { gl_Position = vec4((esslc_NativeDrawID + esslc_DrawID)); }
)");
}

TEST_CASE("a shader that does not read the draw ID gains nothing") {
  const std::string source = "#version 430\nlayout(local_size_x = 8) in;\nvoid main() {}\n";
  CHECK(translated("a.comp", source, {}).output == source);
}

TEST_CASE("a user's name gives way to the stand-in") {
  const Result result = translated(
      "a.vert",
      "#version 460\nuniform int id;\nvoid main() { gl_Position = vec4(id + gl_DrawID); }",
      {.draw_id = DrawIdMode::uniform, .draw_id_name = "id", .reflect = true});
  CHECK(contains(result.output, "vec4(esslc_id + id)"));
  CHECK(listed(result.reflection.uniforms) == "int id as esslc_id");
}

TEST_CASE("conditions see the macros of glslang") {
  const std::string source = R"(#version 450
    #if GL_core_profile && defined(GL_VERTEX_SHADER) && !defined(GL_FRAGMENT_SHADER)
    void main() {}
    #endif
    #ifdef VULKAN
    layout(constant_id = 7) const int only_in_vulkan = 1;
    #endif
  )";
  CHECK_FALSE(contains(translated("a.vert", source, {}).output, "only_in_vulkan"));
  CHECK(contains(translated("a.vert", source, {.target = Target::spirv}).output, "SpecId 7"));
}

TEST_CASE("a function may have a name from an extension that is off") {
  const std::string source =
      "#version 310 es\nfloat average(vec2 v) { return v.x; }\nvoid main() { gl_PointSize = "
      "average(vec2(1)); }\n";
  CHECK(translated("a.vert", source, {}).output == source);
  CHECK(contains(translated("a.vert", source, {.target = Target::spirv}).output, "OpFunctionCall"));
}

TEST_CASE("stages that disagree get no output") {
  const ProgramResult result = Compiler(bridge()).translate(
      {"a.vert", "#version 400\nuniform vec3 tint; void main() { gl_Position = tint.xyzz; }"},
      {"a.frag",
       "#version 400\nuniform vec4 tint; out vec4 colour; void main() { colour = tint; }"},
      {});
  CHECK_FALSE(result.ok);
  CHECK(result.diagnostics.at(0).code == "glsl-error");
  CHECK(result.vertex.output.empty());
}

TEST_CASE("the compatibility profile becomes SPIR-V") {
  const ProgramResult result = translated_program(
      R"(#version 400 compatibility
         attribute vec4 position; attribute mat3 frame; attribute vec2 uv;
         varying vec2 unread, coordinates; varying vec3 normal; uniform mat4 transform;
         void main() { coordinates = uv; normal = frame[0]; gl_Position = inverse(transform) * position; })",
      R"(#version 400 compatibility
         varying vec3 normal; varying vec2 coordinates;
         uniform sampler2D texture; uniform sampler2DShadow sampler; uniform vec4 tint;
         void main() { gl_FragData[1] = texture2D(texture, coordinates) * shadow2D(sampler, normal).r * tint; })",
      {.target = Target::spirv});
  const Reflection& reflection = result.reflection;
  CHECK(listed(reflection.attributes) == "vec4 position at 0; mat3 frame at 1; vec2 uv at 4");
  CHECK(listed(reflection.varyings) == "vec2 unread at 2; vec2 coordinates at 0; vec3 normal at 1");
  CHECK(contains(result.fragment.output, "OpDecorate %normal Location 1"));
  CHECK(listed(reflection.outputs) == "vec4 esslc_FragData[0] x2 at 0");
  CHECK(listed(reflection.blocks) == "esslc_Uniforms 80 binding 0.0");
  CHECK(listed(reflection.uniforms) ==
        "mat4 transform in esslc_Uniforms+0 columns 16; vec4 tint in esslc_Uniforms+64; "
        "sampler2D texture as esslc_texture binding 0.1; sampler2DShadow sampler as esslc_sampler "
        "binding 0.2");
  CHECK(contains(result.fragment.output, "OpMemberDecorate %esslc_Uniforms 1 Offset 64"));
}

TEST_CASE("text is reflected without what only SPIR-V has") {
  const Result result = translated("a.vert", R"(#version 400
      uniform bvec2 flips[2], sampler; uniform uint count;
      layout(std140) uniform Lamp { bool is_on; } lamps[2];
      in vec4 position;
      void main() { gl_Position = position * vec4(flips[0].x, sampler.x, count, lamps[1].is_on); })",
                                   {.reflect = true});
  CHECK(listed(result.reflection.attributes) == "vec4 position");
  CHECK(listed(result.reflection.blocks) == "Lamp[0] 4; Lamp[1] 4");
  CHECK(listed(result.reflection.uniforms) ==
        "bool Lamp.is_on in Lamp[0]+0; bvec2 flips[0] x2; bvec2 sampler; uint count");
}

TEST_CASE("a bool is told from a uint by its own declaration") {
  const Result result = translated("a.frag", R"(#version 400
      struct Flags { bool on; }; struct Counts { uint on; };
      uniform bool on; uniform Flags flags[1]; uniform Counts counts;
      uniform Masks { uvec2 bits; } masks; uniform Switches { bvec2 bits; };
      out vec4 colour;
      void main() { colour = vec4(on, flags[0].on, counts.on, masks.bits.x) + float(bits.x); uint on; })",
                                   {.reflect = true});
  CHECK(listed(result.reflection.uniforms) ==
        "uvec2 Masks.bits in Masks+0; bvec2 bits in Switches+0; bool on; bool flags[0].on; uint "
        "counts.on");
}

TEST_CASE("the device's features follow from what the shader does") {
  const Result result = translated("a.frag", R"(#version 320 es
      layout(location = 0) out highp vec4 colour;
      void main() { colour = vec4(gl_SampleID); })",
                                   {.target = Target::spirv, .reflect = true});
  CHECK(result.reflection.pipeline->device_features ==
        std::vector<std::string>{"sampleRateShading"});
}

TEST_CASE("the draw ID follows the program's own push constants") {
  const std::string vertex = R"(#version 460
      int index() { return gl_DrawID; }
      layout(push_constant) uniform Constants { mat4 view; } constants;
      void main() { gl_Position = constants.view[index()]; })";
  const std::string fragment = R"(#version 460
      layout(push_constant) uniform Material { layout(offset = 64) vec4 tint; };
      layout(location = 0) out vec4 colour;
      void main() { colour = tint; })";
  const Reflection reflection =
      translated_program(vertex, fragment,
                         {.target = Target::spirv, .draw_id = DrawIdMode::uniform})
          .reflection;
  CHECK(reflection.draw_parameters.at(0).offset == 80);
  CHECK(reflection.pipeline->push_constant_size == 84);
}

TEST_CASE("HLSL and MSL take the draw ID from the chosen buffer") {
  Options options{.target = Target::hlsl, .bindings = {.draw_id_slot = 5}, .reflect = true};
  const Result hlsl = translated("a.vert", reading_draw_id("330"), options);
  CHECK(contains(hlsl.output, "register(b5)"));
  CHECK(hlsl.reflection.draw_parameters.at(0).slot == 5);
  options.target = Target::msl;
  CHECK(contains(translated("a.vert", reading_draw_id("330"), options).output, "[[buffer(5)]]"));
}

TEST_CASE("HLSL adds where a draw's vertices and instances start") {
  const Options options{.target = Target::hlsl, .reflect = true};
  const Result opengl = translated(
      "a.vert", "#version 400\nvoid main() { gl_Position = vec4(gl_VertexID); }", options);
  CHECK(opengl.reflection.draw_parameters.at(0).name == "esslc_FirstVertex");
  CHECK(opengl.reflection.draw_parameters.at(0).offset == 0);
  CHECK(contains(opengl.output, "_esslc_FirstVertex)"));

  const Result vulkan = translated("a.vert", R"(#version 450
      layout(push_constant) uniform Own { vec2 place; };
      void main() { gl_Position = vec4(place, gl_VertexIndex, gl_InstanceIndex); })",
                                   options);
  REQUIRE(vulkan.reflection.draw_parameters.size() == 2);
  CHECK(vulkan.reflection.draw_parameters[0].offset == 8);
  CHECK(vulkan.reflection.draw_parameters[1].builtin == "gl_InstanceIndex");
  CHECK(vulkan.reflection.draw_parameters[1].offset == 12);
}

TEST_CASE("gl_FragCoord needs the height where it counts from the other end") {
  const auto uniforms = [](const std::string& declarations, bool flip_y, Api api = Api::opengl) {
    const std::string source =
        "#version 450\n" + declarations + "void main() { colour = gl_FragCoord; }";
    return listed(
        translated("a.frag", source,
                   {.api = api, .target = Target::spirv, .flip_y = flip_y, .reflect = true})
            .reflection.uniforms);
  };
  const std::string height = "float esslc_FramebufferHeight in esslc_Uniforms+0";
  const std::string opengl = "out vec4 colour;";
  const std::string from_top = "layout(origin_upper_left) in vec4 gl_FragCoord;" + opengl;
  CHECK(uniforms(opengl, false) == "");
  CHECK(uniforms(opengl, true) == height);
  CHECK(uniforms(from_top, false) == height);
  CHECK(uniforms(from_top, true) == "");
  CHECK(uniforms(opengl, true, Api::vulkan) == height);
}

TEST_CASE("the offset to interpolate at is flipped, and in sixteenths for HLSL") {
  const std::string source = R"(#version 400
    in vec2 uv, step_size; out vec2 seen;
    void main() { seen = interpolateAtOffset(uv, step_size); })";
  CHECK(contains(translated("a.frag", source, {.target = Target::hlsl, .flip_y = true}).output,
                 "EvaluateAttributeSnapped(uv, floor(float2(16.0f, -16.0f) * step_size))"));
}

TEST_CASE("Vulkan GLSL gets the same diagnostics whether or not it is compiled") {
  const auto vulkan = [](const std::string& rest) {
    return "#version 450\n" + rest + "\nlayout(set = 0, binding = 0) uniform Camera { vec4 eye; };";
  };
  for (const char* rest : {"void main() { gl_Position = missing; }",
                           "#extension GL_NO_such_thing : enable\nvoid main() {}"}) {
    Compiler compiler(bridge());
    const std::string checked = messages(compiler.check({"a.vert", vulkan(rest)}, {}).diagnostics);
    CHECK_FALSE(checked.empty());
    CHECK(messages(compiler.translate({"a.vert", vulkan(rest)}, {.target = Target::spirv})
                       .diagnostics) == checked);
  }
}

TEST_CASE("every stage becomes SPIR-V") {
  const std::string mesh = "#version 460\n#extension GL_EXT_mesh_shader : require\n";
  const std::string rays = "#version 460\n#extension GL_EXT_ray_tracing : require\n";
  const std::tuple<std::string, std::string, std::string> stages[] = {
      {"a.tesc",
       "#version 400\nlayout(vertices = 3) out; in vec3 a[], b[]; out vec3 c[];"
       "void main() { c[gl_InvocationID] = a[0] + b[0]; gl_out[gl_InvocationID].gl_Position = "
       "gl_in[0].gl_Position; }",
       "%b Location 1"},
      {"a.tese",
       "#version 320 es\nlayout(triangles) in; void main() { gl_Position = gl_in[1].gl_Position; }",
       "TessellationEvaluation"},
      {"a.geom",
       "#version 320 es\nlayout(points) in; layout(points, max_vertices = 1) out; out float size;"
       "void main() { size = 1.0; gl_Position = gl_in[0].gl_Position; EmitVertex(); }",
       "OpEmitVertex"},
      {"a.comp",
       "#version 310 es\nlayout(local_size_x = 4) in; buffer Data { float values[1000000]; }; "
       "const float gain = 2.0;"
       "void main() { values[gl_GlobalInvocationID.x] *= gain; }",
       "GLCompute"},
      {"a.task", mesh + "void main() { EmitMeshTasksEXT(1, 1, 1); }", "TaskEXT"},
      {"a.mesh",
       mesh + "layout(triangles, max_vertices = 3, max_primitives = 1) out; void main() { "
              "SetMeshOutputsEXT(3, 1); }",
       "MeshEXT"},
      {"a.rgen", rays + "void main() {}", "RayGeneration"},
      {"a.rmiss",
       rays + "layout(location = 0) rayPayloadInEXT vec4 colour; void main() { colour = vec4(0); }",
       "Miss"},
  };
  for (const auto& [name, source, mark] : stages) {
    const std::string output =
        translated(name, source, {.target = Target::spirv, .reflect = true}).output;
    CHECK_MESSAGE(contains(output, mark), output);
  }
}

TEST_CASE("the deepest tree that is let through compiles on a small stack") {
  std::string source = "#version 400\nin float x; void main() { gl_PointSize = x";
  for (int term = 0; term < 4080; ++term) source += "+x";
  source += "; }";
  CHECK(on_stack_of(std::size_t{512} << 10, [&] {
    return Compiler(bridge()).translate({"a.vert", source}, {.target = Target::msl}).ok;
  }));
}

TEST_CASE("in HLSL and MSL, OpenGL's view is a uniform and Vulkan's is an error") {
  const auto reading = [](const std::string& extension, const std::string& name) {
    return "#version 450\n#extension " + extension + " : require\nfloat f() { return float(" +
           name + "); } void main() { gl_Position = vec4(f()); }";
  };
  for (const Target target : {Target::hlsl, Target::msl}) {
    const Options opengl{.api = Api::opengl, .target = target};
    const std::string multiview = reading("GL_OVR_multiview", "gl_ViewID_OVR");
    const std::string output = translated("a.vert", multiview, opengl).output;
    CHECK(contains(output, "esslc_ViewID"));
    CHECK_FALSE(contains(output, "gl_ViewIndex"));
    const ProgramResult program =
        translated_program(multiview, "#version 450\nvoid main() {}", opengl);
    REQUIRE(program.reflection.uniforms.size() == 1);
    CHECK(program.reflection.uniforms[0].duty_kind == Duty::view_index);
    CHECK(codes_of_translation("a.vert", reading("GL_EXT_multiview", "gl_ViewID_OVR"), opengl) ==
          "glsl-error");

    for (const auto& [extension, name] : {std::pair{"GL_OVR_multiview", "gl_ViewID_OVR"},
                                          {"GL_EXT_multiview", "gl_ViewIndex"},
                                          {"GL_EXT_device_group", "gl_DeviceIndex"}}) {
      const Result result =
          Compiler(bridge()).translate({"a.vert", reading(extension, name)}, {.target = target});
      REQUIRE(codes(result.diagnostics) == "cross-compile-failed");
      CHECK(contains(result.diagnostics[0].message, name));
    }
  }
}

TEST_CASE("threads get the same output") {
  const auto work = [] {
    std::string outputs;
    for (const char* version : {"400", "420", "430"}) {
      outputs += Compiler(bridge())
                     .translate({"a.vert", reading_draw_id(version)}, {.target = Target::spirv})
                     .output;
    }
    return outputs;
  };
  std::future<std::string> others[] = {std::async(std::launch::async, work),
                                       std::async(std::launch::async, work)};
  const std::string ours = work();
  CHECK_FALSE(ours.empty());
  for (std::future<std::string>& other : others) CHECK(other.get() == ours);
}

TEST_CASE("an argument may branch after a sampler's constructor") {
  for (const std::string look_up :
       {"texture(sampler2D(image, filtered), uv.x > 0.0 ? f(uv) : uv)",
        "textureLod(sampler2D(image, filtered), uv, float(uv.x > 0.0 && f(uv).x > 0.0))",
        "texelFetch(sampler2D(image, filtered), ivec2(uv.x > 0.0 ? f(uv) : uv), 0)",
        "textureGather(sampler2D(image, filtered), uv.x > 0.0 ? texture(sampler2D(image, "
        "filtered), "
        "uv.y > 0.0 ? f(uv) : uv).xy : uv)"}) {
    INFO(look_up);
    const std::string text = R"(#version 450
layout(binding = 0) uniform texture2D image;
layout(binding = 1) uniform sampler filtered;
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;
vec2 f(vec2 p) { return 1.0 - p; }
void main() { colour = )" + look_up +
                             "; }";
    CHECK(contains(translated("a.frag", text, {.target = Target::spirv}).output, "OpSampledImage"));
    CHECK(codes_of_translation("a.frag", text, {.target = Target::hlsl}) == "");
    CHECK(codes_of_translation("a.frag", text, {.target = Target::msl}) == "");
  }
}

TEST_CASE("text has its #extension lines before any declaration") {
  const std::string text =
      "#version 400\nout vec4 c;\n#extension GL_ARB_texture_gather : enable\nvoid main() {}\n";
  CHECK(translated("a.frag", text, {.minify = true}).output ==
        "#version 400\n#extension GL_ARB_texture_gather : enable\nout vec4 c;void main(){}\n");
}

TEST_CASE("an attribute of other GLSL takes the location that is chosen for it") {
  Options options{.target = Target::spirv};
  options.attribute_locations = {{"tint", 5}};
  const std::string output =
      translated(
          "a.vert",
          "#version 410\nin vec4 position, tint;\nvoid main() { gl_Position = position * tint; }",
          options)
          .output;
  CHECK(contains(output, "OpDecorate %position Location 0"));
  CHECK(contains(output, "OpDecorate %tint Location 5"));
}

}  // namespace
}  // namespace esslc::test
