#include <doctest/doctest.h>
#include <esslc/bridge.h>
#include <esslc/compiler.h>

#include "tests/capi/support.h"

namespace esslc::test {
namespace {

struct Fixture {
  // The setters that were called on `c` must do what `cpp` says, and that must be something.
  void expect_effect(const esslc_source& shader) {
    const auto result = own(esslc_translate(compiler.get(), &shader, c));
    Compiler cpp_compiler(bridge());
    const Result expected = cpp_compiler.translate({shader.name, shader.text}, cpp);
    const Result plain = cpp_compiler.translate({shader.name, shader.text}, {.target = cpp.target});
    CHECK(result->ok == expected.ok);
    CHECK(output_of(*result) == expected.output);
    CHECK(result->diagnostic_count == expected.diagnostics.size());
    CHECK((expected.output != plain.output ||
           expected.diagnostics.size() != plain.diagnostics.size()));
  }

  void set_target(esslc_target target) {
    esslc_options_set_target(c, target);
    cpp.target = static_cast<Target>(target);
  }

  std::unique_ptr<esslc_compiler, Destroy> compiler{esslc_compiler_create(esslc_get_bridge())};
  std::unique_ptr<esslc_options, Destroy> owner{esslc_options_create()};
  esslc_options* c = owner.get();
  Options cpp;
};

TEST_CASE_FIXTURE(Fixture, "the setters of what is judged") {
  esslc_source shader = vertex;
  SUBCASE("profile") {
    esslc_options_set_profile(c, ESSLC_PROFILE_WEBGL1);
    cpp.profile = Profile::webgl1;
  }
  SUBCASE("API") {
    shader =
        source("a.vert", "#version 450\nuniform vec4 loose;\nvoid main() { gl_Position = loose; }");
    esslc_options_set_api(c, ESSLC_API_VULKAN);
    cpp.api = Api::vulkan;
  }
  SUBCASE("no extensions") {
    esslc_options_set_extensions(c, ESSLC_EXTENSIONS_LISTED);
    cpp.extensions.choice = Extensions::Choice::listed;
  }
  SUBCASE("one extension") {
    shader = source("a.vert", "#ifdef GL_ANGLE_multi_draw\nvoid main() {}\n#endif\n");
    esslc_options_add_extension(c, "WEBGL_multi_draw");
    cpp.extensions = {Extensions::Choice::listed, {"WEBGL_multi_draw"}};
  }
  SUBCASE("limits") {
    shader = source("a.vert", "void main() { gl_PointSize = float(gl_MaxVaryingVectors); }");
    SUBCASE("given") {
      esslc_limits limits = esslc_limits_desktop();
      limits.max_varying_vectors = cpp.limits.max_varying_vectors = 13;
      esslc_options_set_limits(c, &limits);
    }
    SUBCASE("minimum") {
      esslc_options_set_minimum_limits(c, true);
      cpp.minimum_limits = true;
    }
  }
  SUBCASE("warnings") {
    shader = source("a.vert", "#extension GL_EXT_unheard_of : enable\nvoid main() {}");
    SUBCASE("as errors") {
      esslc_options_set_warnings_as_errors(c, true);
      cpp.warnings_as_errors = true;
    }
    SUBCASE("silenced") {
      const std::string code = codes_of(*own(esslc_check(compiler.get(), &shader, nullptr)));
      esslc_options_silence_warning(c, code.c_str());
      cpp.silenced_warnings = {code};
    }
  }
  expect_effect(shader);
}

TEST_CASE_FIXTURE(Fixture, "the setters of what is written") {
  esslc_source shader = vertex;
  SUBCASE("draw ID's name") {
    esslc_options_set_draw_id_name(c, "u_draw");
    cpp.draw_id_name = "u_draw";
  }
  SUBCASE("attribute location") {
    shader = source("a.vert", "attribute vec4 position; void main() { gl_Position = position; }");
    set_target(ESSLC_TARGET_GLSL330);
    esslc_options_set_attribute_location(c, "position", 5);
    cpp.attribute_locations = {{"position", 5}};
  }
  SUBCASE("guards") {
    esslc_options_set_guarded(c, false);
    cpp.guarded = false;
  }
  SUBCASE("minify") {
    esslc_options_set_minify(c, true);
    cpp.minify = true;
  }
  SUBCASE("line directives") {
    esslc_options_set_line_directives(c, true);
    cpp.line_directives = true;
  }
  SUBCASE("flip") {
    set_target(ESSLC_TARGET_SPIRV);
    esslc_options_set_flip_y(c, true);
    cpp.flip_y = true;
  }
  SUBCASE("bindings") {
    shader = fragment;
    set_target(ESSLC_TARGET_SPIRV);
    esslc_options_set_uniform_bindings(c, 1, 2);
    esslc_options_set_sampler_bindings(c, 3, 4);
    cpp.bindings = {1, 2, 3, 4};
  }
  SUBCASE("draw ID's slot") {
    set_target(ESSLC_TARGET_HLSL);
    esslc_options_set_draw_id_slot(c, 7);
    cpp.bindings.draw_id_slot = 7;
  }
  expect_effect(shader);
}

TEST_CASE_FIXTURE(Fixture, "the setters of what the preprocessor starts with") {
  esslc_options_define(c, "ONE", nullptr);
  esslc_options_define(c, "TWICE(x)", "x + x");
  esslc_options_define(c, "GONE", "");
  esslc_options_undefine(c, "GONE");
  esslc_options_add_prelude(c, "prelude", "#define SIZE 5; junk", 14);
  esslc_options_add_include_folder(c, SHADER_FOLDER);
  const auto shader = source("a.frag", "#include <lib/fog.glsl>\nTWICE(ONE) GONE SIZE");
  std::string text = output_of(*own(esslc_preprocess(compiler.get(), &shader, c)));
  std::erase_if(text, [](char letter) { return letter == ' ' || letter == '\n'; });
  CHECK(text.find("fog_colour") != std::string::npos);
  CHECK(text.ends_with("1+1GONE5"));
}

TEST_CASE_FIXTURE(Fixture, "a stage's own macros and preludes do not reach the other stage") {
  esslc_options_define(c, "SIZE", "2.0");
  esslc_options_add_prelude(c, "prelude", "attribute vec4 p;", 17);
  auto first = source("a.vert", "void main() { gl_Position = p * SIZE; }");
  first.stage_options = c;
  const auto second = source("a.frag", "int SIZE; void main() {}");
  CHECK(own(esslc_check_program(compiler.get(), &first, &second, nullptr))->ok);
}

TEST_CASE_FIXTURE(Fixture, "a setter that fails spoils its options for good") {
  SUBCASE("no such target") { esslc_options_set_target(c, static_cast<esslc_target>(99)); }
  SUBCASE("no name") { esslc_options_define(c, nullptr, "1"); }
  SUBCASE("no limits") { esslc_options_set_limits(c, nullptr); }
  esslc_options_set_minify(c, true);
  CHECK(codes_of(*own(esslc_check(compiler.get(), &vertex, c))) == "invalid-argument");
}

TEST_CASE("the limits lie in the same order in C and C++") {
#define CHECK_LIMIT(name) CHECK(offsetof(esslc_limits, name) == offsetof(Limits, name))
  CHECK_LIMIT(max_vertex_attribs);
  CHECK_LIMIT(max_vertex_uniform_vectors);
  CHECK_LIMIT(max_fragment_uniform_vectors);
  CHECK_LIMIT(max_varying_vectors);
  CHECK_LIMIT(max_vertex_output_vectors);
  CHECK_LIMIT(max_fragment_input_vectors);
  CHECK_LIMIT(max_vertex_texture_image_units);
  CHECK_LIMIT(max_texture_image_units);
  CHECK_LIMIT(max_combined_texture_image_units);
  CHECK_LIMIT(max_draw_buffers);
  CHECK_LIMIT(max_dual_source_draw_buffers);
  CHECK_LIMIT(max_vertex_uniform_blocks);
  CHECK_LIMIT(max_fragment_uniform_blocks);
  CHECK_LIMIT(max_uniform_block_size);
  CHECK_LIMIT(min_program_texel_offset);
  CHECK_LIMIT(max_program_texel_offset);
  CHECK_LIMIT(max_clip_distances);
  CHECK_LIMIT(max_cull_distances);
  CHECK_LIMIT(max_combined_clip_and_cull_distances);
  CHECK_LIMIT(max_views);
  CHECK_LIMIT(max_samples);
  CHECK(esslc_limits_webgl1_minimum().max_fragment_uniform_vectors == 16);
  CHECK(esslc_limits_webgl2_minimum().max_fragment_uniform_vectors == 224);
}

}  // namespace
}  // namespace esslc::test
