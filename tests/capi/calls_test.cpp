#include <set>
#include <stdexcept>
#include <string_view>

#include <doctest/doctest.h>
#include <esslc/bridge.h>
#include <esslc/compiler.h>

#include "tests/capi/support.h"

namespace esslc::test {
namespace {

using namespace std::string_literals;

TEST_CASE("every target and draw-ID mode gives what C++ gives") {
  const auto compiler = own(esslc_compiler_create(esslc_get_bridge()));
  const auto options = own(esslc_options_create());
  Compiler cpp_compiler(bridge());
  int translated = 0;
  for (int target = ESSLC_TARGET_ESSL; target <= ESSLC_TARGET_WGSL; ++target) {
    for (int mode = ESSLC_DRAW_ID_MODE_AUTO; mode <= ESSLC_DRAW_ID_MODE_ATTRIBUTE; ++mode) {
      CAPTURE(target);
      CAPTURE(mode);
      esslc_options_set_target(options.get(), static_cast<esslc_target>(target));
      esslc_options_set_draw_id(options.get(), static_cast<esslc_draw_id_mode>(mode));
      const auto result = own(esslc_translate(compiler.get(), &vertex, options.get()));
      const Result expected = cpp_compiler.translate(
          {vertex.name, vertex.text},
          {.target = static_cast<Target>(target), .draw_id = static_cast<DrawIdMode>(mode)});
      CHECK(result->ok == expected.ok);
      CHECK(output_of(*result) == expected.output);
      translated += result->ok;
    }
  }
  CHECK(translated >= 30);
}

TEST_CASE("SPIR-V can be read as words, and outlives its compiler and options") {
  auto compiler = own(esslc_compiler_create(nullptr));
  auto options = own(esslc_options_create());
  esslc_options_set_target(options.get(), ESSLC_TARGET_SPIRV);
  const auto result = own(esslc_translate(compiler.get(), &vertex, options.get()));
  compiler.reset();
  options.reset();

  REQUIRE(result->ok);
  CHECK(result->stage == ESSLC_STAGE_VERTEX);
  CHECK(result->version == 300);
  CHECK(result->output_size % 4 == 0);
  REQUIRE(reinterpret_cast<uintptr_t>(result->output) % alignof(uint32_t) == 0);
  CHECK(*reinterpret_cast<const uint32_t*>(result->output) == 0x07230203);
}

TEST_CASE("only `size` bytes of a source are read, and its stage can be given") {
  const auto compiler = own(esslc_compiler_create(nullptr));
  const esslc_source shader = {
      .text = "void main() { discard; } junk", .size = 24, .stage = ESSLC_STAGE_FRAGMENT};
  const auto result = own(esslc_check(compiler.get(), &shader, nullptr));
  CHECK(result->ok);
  CHECK(result->stage == ESSLC_STAGE_FRAGMENT);
  CHECK(result->output == ""s);
}

TEST_CASE("a diagnostic has its place in the page, and renders as in C++") {
  const auto compiler = own(esslc_compiler_create(nullptr));
  esslc_source shader = source("page.vert", "float size;\nvoid main() { gl_PointSize = sise; }");
  shader.first_line = 10;
  const auto result = own(esslc_check(compiler.get(), &shader, nullptr));

  CHECK_FALSE(result->ok);
  REQUIRE(codes_of(*result) == "undeclared-identifier");
  const esslc_diagnostic& error = result->diagnostics[0];
  CHECK(error.severity == ESSLC_SEVERITY_ERROR);
  CHECK(error.position.file == "page.vert"s);
  CHECK(error.position.line == 11);
  CHECK(error.position.column == 30);
  CHECK(error.position.length == 4);

  const Result expected =
      Compiler().check({.name = shader.name, .text = shader.text, .first_line = 10});
  CHECK(own(esslc_render(&error, 1, false)).get() == render(expected.diagnostics[0]));
  CHECK(own(esslc_render(&error, 1, true)).get() == render(expected.diagnostics[0], Colour::on));
}

TEST_CASE("a link error belongs to the program, and notes the other declaration") {
  const auto compiler = own(esslc_compiler_create(nullptr));
  const auto first = source("a.vert", "varying vec2 v; void main() { v = vec2(0); }");
  const auto second = source("a.frag", "varying lowp vec4 v; void main() { gl_FragColor = v; }");
  const auto result = own(esslc_check_program(compiler.get(), &first, &second, nullptr));

  CHECK_FALSE(result->ok);
  CHECK(result->vertex.ok);
  CHECK(result->fragment.ok);
  REQUIRE(result->diagnostic_count == 1);
  const esslc_diagnostic& error = result->diagnostics[0];
  REQUIRE(error.note_count == 1);
  CHECK(std::set<std::string>{error.position.file, error.notes[0].position.file} ==
        std::set<std::string>{"a.frag", "a.vert"});

  const ProgramResult expected =
      Compiler().check({first.name, first.text}, {second.name, second.text}, {});
  CHECK(own(esslc_render(&error, 1, false)).get() == render(expected.diagnostics[0]));
}

TEST_CASE("stages may come in any order, and give what a program gives") {
  const auto compiler = own(esslc_compiler_create(nullptr));
  const esslc_source stages[] = {fragment, vertex};
  const auto program = own(esslc_translate_program(compiler.get(), &vertex, &fragment, nullptr));
  const auto result = own(esslc_translate_stages(compiler.get(), stages, 2, nullptr));
  REQUIRE(result->stage_count == 2);
  CHECK(result->ok);
  CHECK(output_of(result->stages[0]) == output_of(program->fragment));
  CHECK(output_of(result->stages[1]) == output_of(program->vertex));
  CHECK(codes_of(*own(esslc_check_stages(compiler.get(), nullptr, 2, nullptr))) ==
        "invalid-argument");
}

TEST_CASE("includes come from the reader") {
  const auto compiler = own(esslc_compiler_create(nullptr));
  const auto options = own(esslc_options_create());
  const auto shader = source("a.vert", "#include <outer>\nvoid main() { gl_PointSize = SIZE; }");
  const auto check_with = [&](esslc_include_reader reader, void* user = nullptr) {
    esslc_options_set_include_reader(options.get(), reader, user);
    return own(esslc_check(compiler.get(), &shader, options.get()));
  };

  SUBCASE("which is told who asks, and need not keep the text") {
    std::string requests;
    const auto result = check_with(
        [](void* user, const esslc_include_request* request, esslc_include_reply* reply) {
          *static_cast<std::string*>(user) += request->includer + " wants "s + request->name + ";";
          const std::string text = request->is_angled ? "#include \"inner\"" : "#define SIZE 2.0";
          esslc_include_provide(reply, ("lib/"s + request->name).c_str(), text.data(), text.size());
        },
        &requests);
    CHECK(result->ok);
    CHECK(requests == "a.vert wants outer;lib/outer wants inner;");
    REQUIRE(result->include_count == 2);
    CHECK(result->includes[0] == "lib/outer"s);
    CHECK(result->includes[1] == "lib/inner"s);
  }
  SUBCASE("which may have no such file") {
    const auto result =
        check_with([](void*, const esslc_include_request*, esslc_include_reply*) {});
    CHECK_FALSE(result->ok);
    REQUIRE(result->diagnostic_count > 0);
    CHECK(result->diagnostics[0].position.line == 1);
  }
  SUBCASE("whose bad argument is reported") {
    const auto result =
        check_with([](void*, const esslc_include_request*, esslc_include_reply* reply) {
          esslc_include_provide(reply, "outer", nullptr, 5);
        });
    CHECK(codes_of(*result) == "invalid-argument");
  }
  SUBCASE("whose exception goes no further, and does the compiler no harm") {
    const auto result = check_with([](void*, const esslc_include_request*, esslc_include_reply*) {
      throw std::runtime_error("no disk");
    });
    CHECK(codes_of(*result) == "internal-error");
    CHECK(own(esslc_check(compiler.get(), &vertex, nullptr))->ok);
  }
}

TEST_CASE("a bundle keeps its conditions, and can read each file once and be minified") {
  const auto compiler = own(esslc_compiler_create(nullptr));
  const auto options = own(esslc_options_create());
  const auto shader = source("a.glsl", "#include ./fog\n#if FOG\n#include ./fog\n#endif\n");
  const auto bundled = [&] { return own(esslc_bundle(compiler.get(), &shader, options.get())); };
  CHECK(codes_of(*bundled()) == "include-not-found include-not-found");

  const auto reader = [](void*, const esslc_include_request*, esslc_include_reply* reply) {
    esslc_include_provide(reply, "fog.glsl", "x = 1.0;", 8);
  };
  esslc_options_set_include_reader(options.get(), reader, nullptr);
  CHECK(output_of(*bundled()) == "x = 1.0;\n#if FOG\nx = 1.0;\n#endif\n");
  esslc_options_set_include_once(options.get(), true);
  esslc_options_set_minify(options.get(), true);
  const auto result = bundled();
  CHECK(output_of(*result) == "x=1.;\n#if FOG\n#endif\n");
  REQUIRE(result->include_count == 1);
  CHECK(result->includes[0] == "fog.glsl"s);
}

TEST_CASE("a bad argument gives a result that says so") {
  const auto compiler = own(esslc_compiler_create(nullptr));
  const esslc_source no_text = {.name = "a.vert", .size = 3};
  const esslc_source no_such_stage = {.stage = static_cast<esslc_stage>(99)};
  for (const esslc_result* given :
       {esslc_check(nullptr, &vertex, nullptr), esslc_preprocess(compiler.get(), nullptr, nullptr),
        esslc_translate(compiler.get(), &no_text, nullptr),
        esslc_check(compiler.get(), &no_such_stage, nullptr)}) {
    const auto result = own(given);
    CHECK_FALSE(result->ok);
    CHECK(result->output == ""s);
    REQUIRE(codes_of(*result) == "invalid-argument");
    CHECK(own(esslc_render(result->diagnostics, 1, false)) != nullptr);
  }

  const auto program = own(esslc_translate_program(compiler.get(), &vertex, nullptr, nullptr));
  CHECK_FALSE(program->ok);
  CHECK(program->vertex.output == ""s);
  CHECK(codes_of(*program) == "invalid-argument");

  esslc_result_destroy(nullptr);
  esslc_program_result_destroy(nullptr);
}

TEST_CASE("each enumerator has the name of its C++ twin") {
  CHECK(esslc_version() == std::string(version()));
  CHECK(esslc_stage_name(ESSLC_STAGE_VERTEX) == "vertex"s);
  CHECK(esslc_stage_name(ESSLC_STAGE_COMPUTE) == "compute"s);
  CHECK(esslc_profile_name(ESSLC_PROFILE_WEBGL2) == "webgl2"s);
  CHECK(esslc_target_name(ESSLC_TARGET_GLSL330) == "glsl330"s);
  CHECK(esslc_target_name(ESSLC_TARGET_HLSL) == "hlsl"s);
  CHECK(esslc_draw_id_mode_name(ESSLC_DRAW_ID_MODE_NATIVE) == "native"s);
  CHECK(esslc_severity_name(ESSLC_SEVERITY_WARNING) == "warning"s);
  CHECK(esslc_parameter_source_name(ESSLC_PARAMETER_PUSH_CONSTANT) == "push_constant"s);
  CHECK(esslc_front_face_name(ESSLC_FRONT_FACE_CLOCKWISE) == "clockwise"s);
  CHECK(esslc_stage_name(ESSLC_STAGE_UNKNOWN) == nullptr);
  CHECK(esslc_target_name(static_cast<esslc_target>(-1)) == nullptr);
}

TEST_CASE("the helpers for names and lists") {
  size_t stem_size = 0;
  CHECK(esslc_stage_in_name("art/sky.frag.glsl", &stem_size) == ESSLC_STAGE_FRAGMENT);
  CHECK(stem_size == 7);
  CHECK(esslc_stage_in_name("notes.txt", nullptr) == ESSLC_STAGE_UNKNOWN);

  const char* const words[] = {"normal", "position"};
  CHECK(esslc_closest_spelling("positon", words, 2) == words[1]);
  CHECK(esslc_closest_spelling("zebra", words, 2) == nullptr);

  using Names = std::multiset<std::string>;
  Names extensions;
  CHECK(esslc_each_extension(
      [](void* user, const char* name) { static_cast<Names*>(user)->insert(name); }, &extensions));
  CHECK(extensions.size() == known_extensions().size());
  CHECK(extensions.contains("WEBGL_multi_draw"));

  Names codes;
  CHECK(esslc_each_diagnostic_kind([](void* user, const char* code, esslc_severity,
                                      const char*) { static_cast<Names*>(user)->insert(code); },
                                   &codes));
  CHECK(codes.size() == diagnostic_kinds().size());
  CHECK(codes.contains("undeclared-identifier"));
}

}  // namespace
}  // namespace esslc::test
