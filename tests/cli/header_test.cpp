// What `translate --embed` writes, as C and C++ compilers see it.

#include <doctest/doctest.h>

#include "tests/cli/compile.h"
#include "tests/cli/scratch.h"

namespace esslc::test {
namespace {

const std::string foggy_shader =
    "precision mediump float;\n"
    "#ifdef FOG\nuniform float fog;\n#else\nconst float fog = 0.0;\n#endif\n"
    "void main() { gl_FragColor = vec4(fog); }\n";

TEST_CASE("a header compiles as C and C++, and holds the outputs exactly" *
          doctest::skip(!has_shell)) {
  std::string long_shader = "void main() {\n";
  for (int i = 0; i < 4000; ++i) long_shader += "gl_Position.x += " + std::to_string(i) + ".0;\n";
  const Scratch s{
      {"in/sky.vert",
       "#extension GL_ANGLE_multi_draw : require\nattribute vec4 position;\n"
       "varying vec2 uv;\nuniform vec4 shifts[4];\nvoid main() {\n"
       "uv = position.xy; gl_Position = position + shifts[gl_DrawID]; }\n"},
      {"in/sky.frag", fragment_shader},
      {"in/long \"1\".vert", long_shader + "}\n"},
      {"in/middling.vert", long_shader.substr(0, long_shader.find("gl_Position.x += 400")) + "}\n"},
      {"lit.frag", foggy_shader},
      {"main.c", R"(#undef NDEBUG
#include <assert.h>
#include <stdio.h>
#include <string.h>
#include "gl.h"
#include "vk.h"
#include "vk.h"
#include "lit.h"
int main(void) {
  assert(gl_sky_draw_id_source == 1 && strcmp(gl_sky_draw_id_name, "id") == 0);
  assert(gl_long_1_vert_draw_id_source == 0 && strcmp(gl_long_1_vert_draw_id_name, "") == 0);
  assert(vk_sky_attribute_position_location == 0 && vk_sky_uniform_shifts_count == 4);
  assert(vk_sky_uniform_image_binding == 7 && vk_sky_draw_id_offset == 0);
  assert(x_lit_frag_variant_count == 2 && !strcmp(x_lit_frag_variants[1].defines, "-DFOG=1"));
  assert(x_lit_frag_uniform_fog_offset[0] == -1 && x_lit_frag_uniform_fog_offset[1] == 0);
  fputs(gl_sky_vert, stdout);
  fputs(gl_long_1_vert, stdout);
  fputs(gl_middling_vert, stdout);
  fwrite(vk_sky_frag, 1, vk_sky_frag_size, stdout);
  return 0;
}
)"}};
  s.output_of(R"(set -e
    esslc translate --target glsl330 --draw-id uniform --draw-id-name id in --embed gl.h --out-dir o
    esslc translate --target spirv --first-sampler-binding 7 in --embed vk.h --out-dir o
    esslc translate --target spirv --variant FOG lit.frag --embed lit.h --embed-prefix x
  )");
  s.output_of(compile_and_run + R"( > printed
    cat o/sky.vert.glsl o/long*.glsl o/middling.vert.glsl o/sky.frag.spv | cmp - printed >&2)");

  s.write("in/bad.vert", broken_shader);
  s.errors_of("esslc translate --target essl in --embed none.h", 1);
  CHECK(s.read("none.h") == "");
}

TEST_CASE("a header spells out characters past ASCII") {
  const Scratch s{{"\u5929.vert", vertex_shader}, {"\u6D77.vert", vertex_shader}};
  s.output_of("esslc translate --target essl \u5929.vert . --embed x.h");
  CHECK(s.read("x.h") == Containing{"char x_u5929_vert[]"});
  CHECK(s.read("x.h") == Containing{"#define x_u6d77_vert x_u5929_vert\n"});
}

TEST_CASE("a header gives each of a draw's constants its own name" *
          doctest::skip(!ESSLC_HAS_BRIDGE || !has_shell)) {
  const Scratch s{
      {"a.vert",
       "#version 300 es\n"
       "#extension GL_ANGLE_base_vertex_base_instance_shader_builtin : require\n"
       "void main() { gl_Position = vec4(gl_VertexID, gl_BaseVertex, gl_BaseInstance, 1); }"}};
  s.output_of("esslc translate --target hlsl --profile gles a.vert --embed x.h");
  CHECK(s.output_of("grep 'define.*_offset' x.h") ==
        "#define x_a_vert_base_instance_offset 8\n"
        "#define x_a_vert_base_vertex_offset 4\n"
        "#define x_a_vert_first_vertex_offset 12\n");

  s.write(
      "b.vert",
      "#version 450\nvoid main() { gl_Position = vec4(gl_VertexIndex, gl_InstanceIndex, 0, 1); }");
  s.output_of("esslc translate --target hlsl b.vert --embed x.h");
  CHECK(s.output_of("grep 'define.*_offset' x.h") ==
        "#define x_b_vert_first_instance_offset 4\n"
        "#define x_b_vert_first_vertex_offset 0\n");
}

TEST_CASE("a header describes a program in tables, for every target" *
          doctest::skip(!ESSLC_HAS_BRIDGE || !has_shell)) {
  const Scratch s{{"sky.vert", R"(#version 300 es
#extension GL_ANGLE_multi_draw : require
layout(location = 3) in mat2x3 place;
uniform Camera { mat4 view; };
flat out int id;
void main() { id = gl_DrawID + gl_InstanceID; gl_Position = view * place[1].xyzz; })"},
                  {"sky.frag", R"(#version 300 es
precision highp float;
flat in int id;
uniform vec2 uv;
uniform highp usampler2DArray maps[2];
layout(location = 1) out uvec4 pixel;
void main() { pixel = texture(maps[1], vec3(uv, float(id) + gl_DepthRange.far)); })"},
                  {"old.vert",
                   "#version 120\nuniform vec2 v = vec2(-0.1, 1e30);\n"
                   "void main() { gl_Position = v.xyxy; }"},
                  {"main.c", c_preamble + R"(
#include "essl.h"
#include "glsl330.h"
#include "spirv.h"
#include "hlsl.h"
#include "msl.h"
#include "wgsl.h"
#include "old.h"

static void check(const esslc_program* sky, esslc_target target) {
  const esslc_reflection* all = &sky->reflection;
  assert(sky->target == target && !strcmp(sky->name, "sky") && !strcmp(sky->defines, ""));
  assert(sky->stage_count == 2 && sky->stages[1].stage == ESSLC_STAGE_FRAGMENT);
  assert(target == ESSLC_TARGET_SPIRV ? sky->stages[0].words[0] == 0x07230203
                                      : strlen(sky->stages[0].text) == sky->stages[0].size);
  const esslc_data_type place = all->attributes[0].variable.data_type;
  assert(all->attribute_count == 1 && all->attributes[0].location == 3);
  assert(place.scalar == ESSLC_SCALAR_FLOAT32 && place.columns == 2 && place.rows == 3);
  const esslc_variable* maps = &sky->samplers[0]->variable;
  assert(sky->sampler_count == 1 && !strcmp(maps->name, "maps[0]") && maps->size == 2);
  assert(maps->data_type.is_layered && maps->data_type.scalar == ESSLC_SCALAR_UINT32);
  assert(sky->samplers[0]->stages.mask == 1U << ESSLC_STAGE_FRAGMENT);
  assert(all->outputs[0].location == 1 && !strcmp(all->varyings[0].interpolation, "flat"));
  assert(all->draw_parameters[0].duty_kind == ESSLC_DUTY_DRAW_INDEX);
  assert((all->pipeline != NULL) == (target >= ESSLC_TARGET_SPIRV));
  assert((all->descriptor_count != 0) == (target >= ESSLC_TARGET_SPIRV));
}

int main(void) {
  check(&essl_sky_program, ESSLC_TARGET_ESSL);
  check(&glsl330_sky_program, ESSLC_TARGET_GLSL330);
  check(&spirv_sky_program, ESSLC_TARGET_SPIRV);
  check(&hlsl_sky_program, ESSLC_TARGET_HLSL);
  check(&msl_sky_program, ESSLC_TARGET_MSL);
  check(&wgsl_sky_program, ESSLC_TARGET_WGSL);

  const esslc_pipeline_state* needs = spirv_sky_program.reflection.pipeline;
  assert(needs->needs_last_provoking_vertex && needs->push_constant_size == 4);
  assert(needs->features[0] == ESSLC_FEATURE_SHADER_DRAW_PARAMETERS);
  const esslc_descriptor* last = &spirv_sky_program.reflection.descriptors[2];
  assert(last->kind == ESSLC_DESCRIPTOR_COMBINED_IMAGE_SAMPLER && last->count == 2);
  assert(last->binding == spirv_sky_uniform_maps_binding);
  assert(offsetof(spirv_sky_uniforms_t, gl_DepthRange.far_) == 20);
  assert(!strcmp(wgsl_sky_program.reflection.pipeline->vertex_attributes[1].format, "float32x3"));
  const esslc_uniform* v = old_old_vert_program.reflection.uniforms;
  assert(v->default_count == 2 && v->default_value[0] < -0.09 && v->default_value[1] > 9e29);
  return 0;
}
)"}};
  s.output_of(R"(set -e
    for t in essl glsl330 spirv hlsl msl wgsl; do
      esslc translate --target $t sky.vert sky.frag --embed $t.h
    done
    esslc translate --target glsl330 old.vert --embed old.h
  )" + compile_and_run);
}

TEST_CASE("a header finds a variant, and its struct, by its values" * doctest::skip(!has_shell)) {
  const Scratch s{{"lit.frag",
                   "precision mediump float;\nuniform vec3 lights[LIGHTS];\n"
                   "void main() { gl_FragColor = lights[0].xyzz; }\n"},
                  {"main.c", c_preamble + R"(
#define FOG "the host's own"
#include "x.h"

static const char* find(int32_t fog, int32_t lights, int32_t mode, int32_t bias) {
  const x_lit_frag_key key = {fog, lights, mode, bias};
  const esslc_program* found = x_lit_frag_find(key);
  return found ? found->defines : "none";
}

int main(void) {
  assert(x_lit_frag_program_count == 36);
  assert(!strcmp(find(true, 4, x_lit_frag_key_mode_fast, -1), "-DFOG=1 -DLIGHTS=4 -DMODE=fast -DBIAS=-1"));
  assert(!strcmp(find(false, 1, x_lit_frag_key_mode_0_5, 0), "-UFOG -DLIGHTS=1 -DMODE=0.5 -DBIAS=0"));
  assert(!strcmp(find(0, 4, 2, x_lit_frag_key_bias_false), "-UFOG -DLIGHTS=4 -DMODE=2 -DBIAS=false"));
  assert(!strcmp(find(0, 2, 2, 0), "none") && !strcmp(find(0, 1, 1, 0), "none"));
  assert(sizeof(x_lit_frag_uniforms_lights_1_t) == 16 && sizeof(x_lit_frag_uniforms_lights_4_t) == 64);
  return 0;
}
)"}};
  s.output_of(
      "esslc translate --target spirv lit.frag --embed x.h --variant FOG --variant LIGHTS=1,4 "
      "--variant MODE=fast,2,0.5 --variant BIAS=false,0,-1 && " +
      compile_and_run);
}

TEST_CASE("a header stores equal outputs, tables and structs once" * doctest::skip(!has_shell)) {
  const std::string vertex =
      "#version 300 es\nuniform Camera { mat4 view; };\nvoid main() { gl_Position = view[0]; }";
  const Scratch s{{"a.vert", vertex}, {"b.vert", vertex}, {"main.c", c_preamble + R"(
#include "x.h"
int main(void) {
  const x_a_vert_block_Camera_t* a = NULL;
  const x_b_vert_block_Camera_t* b = a;
  assert(!b && x_a_vert_program.stages[0].text == x_b_vert && sizeof x_b_vert == x_b_vert_size + 1);
  assert(x_a_vert_program.reflection.uniforms == x_b_vert_program.reflection.uniforms);
  return 0;
}
)"}};
  s.output_of("esslc translate --target essl a.vert b.vert --embed x.h && " + compile_and_run);
  CHECK(s.output_of("grep -c gl_Position x.h") == "1\n");
}

TEST_CASE("a header's structs leave out what C cannot declare" *
          doctest::skip(!ESSLC_HAS_BRIDGE || !has_shell)) {
  const Scratch s{{"a.comp", R"(#version 450
#extension GL_EXT_scalar_block_layout : require
struct Uneven { double d; float f; };
layout(scalar) buffer Tight { Uneven pair[2]; float in_the_padding; };
buffer Open { uint count; float rest[]; };
layout(push_constant) uniform Push { layout(offset = 32) float late; };
void main() { rest[count] = in_the_padding + late; })"},
                  {"main.c", c_preamble + R"(
#include "x.h"
typedef char x_a_comp_block_Tight_t;
int main(void) {
  assert(sizeof(x_a_comp_block_Open_t) == 4 && x_a_comp_uniform_rest_offset == 4);
  assert(offsetof(x_a_comp_block_Push_t, late) == 32 && sizeof(x_a_comp_block_Push_t) == 36);
  assert(x_a_comp_program.reflection.descriptors[0].stages.mask == 1U << ESSLC_STAGE_COMPUTE);
  return sizeof(x_a_comp_block_Tight_t) - 1;
}
)"}};
  s.output_of("esslc translate --target spirv a.comp --embed x.h && " + compile_and_run);
}

TEST_CASE("names in a header never collide in silence" * doctest::skip(!has_shell)) {
  const Scratch s{{"a.vert", R"(#version 300 es
struct Light { vec4 colour; };
uniform Light light;
uniform vec4 light_colour;
uniform Words { float new, new_, errno, linux, PI, int32_t, NULL; int after; };
uniform Sky { Light sun; };
uniform Sky_sun { vec2 size; };
void main() { gl_Position = light.colour + light_colour; })"},
                  {"main.c", c_preamble + R"(
#include <errno.h>
#define PI 3
#include "x.h"
int main(void) {
  x_a_vert_block_Words_t words;
  assert(!strcmp(x_a_vert_uniform_light_colour_name, "light_colour") && PI == 3);
  assert(!strcmp(x_a_vert_uniform_light_colour_2_name, "light.colour"));
  assert(&words.new_2 + 1 == &words.new_ && &words.errno_ + 1 == &words.linux_);
  assert(&words.int32_t_ + 1 == &words.NULL_);
  return 0;
}
)"}};
  const std::string embed =
      "esslc translate --target spirv --silence unlinked-varyings a.vert --embed x.h";
  const std::string warnings = s.errors_of(embed, 0);
  CHECK(warnings == Containing{"`light.colour` is `x_a_vert_uniform_light_colour_2_*`"});
  CHECK(warnings == Containing{"`new` is `new_2`, since `new_` is taken [name-clash]"});
  CHECK(warnings == Containing{"`Sky_sun` is `x_a_vert_block_Sky_sun_2_t`"});
  s.output_of(compile_and_run);
  s.remove("x.h");
  s.errors_of(embed + " -Werror", 1);
  CHECK(s.read("x.h") == "");
  CHECK(s.errors_of(embed + " -Werror --silence name-clash", 0) == "");
  CHECK(s.read("x.h") != "");
}

TEST_CASE("two headers with the same names do not hide each other" * doctest::skip(!has_shell)) {
  const Scratch s{{"a.frag", foggy_shader},
                  {"main.c", "#include \"one/x.h\"\n#include \"two/x.h\"\n"}};
  s.output_of("esslc translate --target essl a.frag --embed one/x.h");
  s.output_of("esslc translate --target essl a.frag --embed two/x.h -DFOG");
  CHECK(s.errors_of("\"$CC\" -fsyntax-only main.c", 1) == Containing{"x_a_frag"});
}

}  // namespace
}  // namespace esslc::test
