// Registrations that are wrong, or have become so: each is an error, or the picture is still right.
#include "tests/draw/errors_fixture.h"

namespace esslc::test {
namespace {

using draw::Error;

constexpr std::array all_modes = {DrawIdMode::automatic, DrawIdMode::uniform, DrawIdMode::native,
                                  DrawIdMode::attribute};
const std::string default_name = "esslc_DrawID";

struct Registration : Errors {
  Sources sources(DrawIdMode mode, const std::string& name) const {
    return translated_sources(Shader::essl100, scene.target, mode, name);
  }

  // A program that reads `value`, and declares what that needs.
  Sources declaring(const std::string& declarations, const std::string& value) const {
    Sources text = reference_sources(scene.target);
    const std::string own = "#define DRAW_ID own.x\n";
    text.vertex.replace(text.vertex.find(own), own.size(), "#define DRAW_ID " + value + "\n");
    text.vertex.insert(text.vertex.find("attribute vec2 position"), declarations + "\n");
    return text;
  }

  void check_right_on_every_path(const GlProgram& program) {
    for (const draw::Path preferred : preferences()) {
      REQUIRE(context.prefer_path(preferred));
      check_draws(program, draws, expected);
    }
  }

  const Draws draws{{.size = 4}};
  const Picture expected = scene.reference(draws);
};

TEST_CASE_FIXTURE(Registration, "every mode and name, registered as every other") {
  const std::array<std::string, 2> names = {default_name, "which"};
  for (const DrawIdMode mode : scene.modes()) {
    for (const std::string& name : names) {
      const Program program(sources(mode, name));
      for (const DrawIdMode claimed_mode : all_modes) {
        for (const std::string& claimed_name : {names[0], names[1], std::string("other")}) {
          // The defaults say that a program has no draw ID, and nothing shows a renamed one.
          if (name != default_name && claimed_mode == DrawIdMode::automatic &&
              claimed_name == default_name) {
            continue;
          }
          INFO(name_of(mode), " ", name, " as ", name_of(claimed_mode), " ", claimed_name);
          if (context.register_program(program.id(), claimed_mode, claimed_name)) {
            check_right_on_every_path(program);
          } else {
            CHECK((claimed_mode != mode || claimed_name != name));
          }
        }
      }
    }
  }
}

TEST_CASE_FIXTURE(Registration, "a program relinked in any mode, under any name") {
  for (const DrawIdMode before : scene.modes()) {
    for (const DrawIdMode after : scene.modes()) {
      for (const std::string& name : {default_name, std::string("which"), std::string("other")}) {
        INFO(name_of(before), " which, then ", name_of(after), " ", name);
        Program program(sources(before, "which"));
        REQUIRE(context.register_program(program.id(), before, "which"));
        const Sources next = sources(after, name);
        program.relink(next.vertex, next.fragment);
        const bool has_built_in =
            features.draw_id && (after == DrawIdMode::native || after == DrawIdMode::automatic);
        if (name == "other" && !has_built_in) {
          scene.canvas.start(program);
          check_refusal(draws, Error::invalid_operation, "gained `other`: register it again");
          REQUIRE(context.register_program(program.id(), next.reflection));
        }
        check_draws(program, draws, expected);
      }
    }
  }
}

TEST_CASE_FIXTURE(Registration, "a program relinked without its draw ID still draws") {
  Program program(sources(DrawIdMode::uniform, "which"));
  REQUIRE(context.register_program(program.id(), program.reflection));
  const Sources next = translated_sources(Shader::without_id, scene.target, DrawIdMode::uniform);
  program.relink(next.vertex, next.fragment);
  check_draws(program, draws, scene.reference(draws, Shader::without_id));
}

TEST_CASE_FIXTURE(Registration, "one of the shader's own variables is not taken for the draw ID") {
  const auto check_refused = [&](const Program& program, DrawIdMode mode, const char* name,
                                 std::string_view words) {
    scene.canvas.start(program);
    check_refusal(context.register_program(program.id(), mode, name), Error::invalid_operation,
                  words);
  };
  const Program program(
      declaring("uniform int which, count; uniform bool on; attribute float size;",
                "which + count + int(on) + int(size)"));
  check_refused(program, DrawIdMode::uniform, "columns", "`columns` is not an int");
  check_refused(program, DrawIdMode::uniform, "on", "`on` is not an int");
  check_refused(program, DrawIdMode::attribute, "position", "is not an int or a float");
  check_refused(program, DrawIdMode::attribute, "count", "it has the uniform `count`");
  check_refused(program, DrawIdMode::uniform, "size", "it has the attribute `size`");
  check_refused(Program(declaring("uniform int esslc_DrawID, count;", "esslc_DrawID + count")),
                DrawIdMode::uniform, "count", "is `esslc_DrawID`, not `count`");
}

TEST_CASE_FIXTURE(Registration,
                  "a draw parameter of the wrong type is refused, registered or not") {
  for (const auto& [declaration, value] :
       {std::pair{"uniform float esslc_DrawID;", "esslc_DrawID"},
        {"uniform int esslc_DrawID[2];", "esslc_DrawID[1]"},
        {"attribute vec2 esslc_DrawID;", "esslc_DrawID.x"},
        {"uniform float esslc_BaseVertex;", "esslc_BaseVertex"}}) {
    const Program program(declaring(declaration, value));
    scene.canvas.start(program);
    check_refusal(draws, Error::invalid_operation, "is not an int");
    check_refusal(context.register_program(program.id()), Error::invalid_operation, "not an int");
  }
}

TEST_CASE_FIXTURE(Registration, "a draw ID that the driver has optimised away may be registered") {
  const Program alone(declaring("uniform int which;", "0"));
  CHECK(context.register_program(alone.id(), DrawIdMode::uniform, "which"));

  // Beside a variable that could be the draw ID, only an attached shader's source tells.
  const Sources text = declaring("uniform int which; uniform int count;", "count");
  const Program beside(text);
  CHECK_FALSE(context.register_program(beside.id(), DrawIdMode::uniform, "which"));
  const GLuint shader = glCreateShader(GL_VERTEX_SHADER);
  const char* source = text.vertex.c_str();
  glShaderSource(shader, 1, &source, nullptr);
  glAttachShader(beside.id(), shader);
  glDeleteShader(shader);
  CHECK(context.register_program(beside.id(), DrawIdMode::uniform, "which"));
}

}  // namespace
}  // namespace esslc::test
