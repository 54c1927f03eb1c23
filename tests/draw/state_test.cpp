// The library amid a host's own state, and the life of a program.
#include <optional>

#include "tests/draw/fixture.h"

namespace esslc::test {
namespace {

using draw::Path;

static_assert(static_cast<int>(Target::essl100) == ESSLC_DRAW_TARGET_ESSL100);
static_assert(static_cast<int>(Target::essl300) == ESSLC_DRAW_TARGET_ESSL300);
static_assert(static_cast<int>(Target::glsl120) == ESSLC_DRAW_TARGET_GLSL120);
static_assert(static_cast<int>(Target::glsl150) == ESSLC_DRAW_TARGET_GLSL150);
static_assert(static_cast<int>(Target::glsl330) == ESSLC_DRAW_TARGET_GLSL330);
static_assert(static_cast<int>(Target::glsl410) == ESSLC_DRAW_TARGET_GLSL410);
static_assert(static_cast<int>(Target::glsl460) == ESSLC_DRAW_TARGET_GLSL460);
static_assert(static_cast<int>(DrawIdMode::automatic) == ESSLC_DRAW_SOURCE_AUTO);
static_assert(static_cast<int>(DrawIdMode::uniform) == ESSLC_DRAW_SOURCE_UNIFORM);
static_assert(static_cast<int>(DrawIdMode::native) == ESSLC_DRAW_SOURCE_NATIVE);
static_assert(static_cast<int>(DrawIdMode::attribute) == ESSLC_DRAW_SOURCE_ATTRIBUTE);

// Turns on every kind of primitive restart, at an index that the batches use.
class HostRestart {
 public:
  explicit HostRestart(const Features& features) : features_(features) { set(true); }
  ~HostRestart() { set(false); }
  HostRestart(const HostRestart&) = delete;
  HostRestart& operator=(const HostRestart&) = delete;

 private:
  void set(bool on) const {
    if (features_.fixed_restart) (on ? glEnable : glDisable)(GL_PRIMITIVE_RESTART_FIXED_INDEX);
    if (!features_.chosen_restart) return;
    (on ? glEnable : glDisable)(GL_PRIMITIVE_RESTART);
    glPrimitiveRestartIndex(on ? indices()[index_count * 3 / 4] : 0);
  }

  const Features& features_;
};

struct OneBatch : Fixture {
  OneBatch() { scene.bind(draws.recipe); }

  Path fastest() const { return preferences().back(); }
  Sources sources(DrawIdMode mode, const std::string& name = "esslc_DrawID") const {
    return translated_sources(Shader::essl100, scene.target, mode, name);
  }

  const Draws draws{{}};
  const Picture expected = scene.reference(draws);
};

TEST_CASE_FIXTURE(Fixture, "the advice's names are the translator's") {
  const draw::Advice advice = context.advice();
  CHECK(advice.target_name == name_of(advice.target));
  CHECK(advice.mode_name == name_of(advice.mode));
}

TEST_CASE_FIXTURE(Fixture, "as WebGL 1, no index restarts, whatever the host has enabled") {
  const Draws draws({.call = Call::elements,
                     .mode = GL_TRIANGLE_STRIP,
                     .type = GL_UNSIGNED_BYTE,
                     .with_restarts = true});
  const Picture restarted = scene.reference(draws);
  const Program& by_hand = scene.program(Shader::essl100, DrawIdMode::uniform);
  scene.canvas.start(by_hand);
  for (int i = 0; i < draws.recipe.size; ++i) {
    glUniform1i(by_hand.uniform("esslc_DrawID"), i);
    glDrawElements(GL_TRIANGLE_STRIP, draws.counts[i], GL_UNSIGNED_BYTE,
                   buffer_offset(draws.starts[i]));
  }
  glUniform1i(by_hand.uniform("esslc_DrawID"), 0);
  const Picture unbroken = scene.canvas.picture();
  REQUIRE_FALSE(unbroken == restarted);

  const HostRestart host(features);
  const auto check_for = [&](const Picture& expected) {
    for_each_way(Shader::essl100, [&](const Program& program, DrawIdMode, Path) {
      check_draws(program, draws, expected);
    });
  };
  if (features.restart()) check_for(restarted);
  context = draw::Context(GlContext::load, {.webgl = draw::WebGl::one});
  check_for(unbroken);
}

TEST_CASE_FIXTURE(OneBatch, "what the host keeps at the draw ID's location survives") {
  const Program& program = registered(DrawIdMode::attribute);
  const GLuint location = program.attribute("esslc_DrawID");
  const GlBuffer leftover(GL_ARRAY_BUFFER, std::vector<GLshort>(8, 77));
  glVertexAttribPointer(location, 3, GL_SHORT, GL_TRUE, 8, buffer_offset(2));
  glVertexAttrib4f(location, 5, 6, 7, 8);
  glEnableVertexAttribArray(location);
  if (features.indirect) glBindBuffer(GL_DRAW_INDIRECT_BUFFER, leftover.id());
  for (const Path preferred : preferences()) {
    REQUIRE(context.prefer_path(preferred));
    check_draws(program, draws, expected);
  }
  glDisableVertexAttribArray(location);
  glVertexAttrib4f(location, 0, 0, 0, 1);
}

TEST_CASE_FIXTURE(OneBatch, "a value that the host left in the uniform does not shift the IDs") {
  for_each_way(Shader::essl100, [&](const Program& program, DrawIdMode, Path) {
    glUseProgram(program.id());
    glUniform1i(program.uniform("esslc_DrawID"), 3);
    check_draws(program, draws, expected);
  });
}

TEST_CASE_FIXTURE(OneBatch, "the draw ID's attribute may have location 0") {
  const Sources text = sources(DrawIdMode::attribute);
  constexpr GLuint moved_position = 2;
  const GlProgram program(
      text.vertex, text.fragment,
      {{"esslc_DrawID", 0}, {"instance", instance_location}, {"position", moved_position}});
  REQUIRE(context.register_program(program.id(), text.reflection));
  const GlBuffer buffer(GL_ARRAY_BUFFER, positions());
  glVertexAttribPointer(moved_position, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
  glEnableVertexAttribArray(moved_position);
  for (const Path preferred : preferences()) {
    REQUIRE(context.prefer_path(preferred));
    check_draws(program, draws, expected);
  }
  glDisableVertexAttribArray(moved_position);
}

TEST_CASE_FIXTURE(Fixture, "divisors belong to the vertex array object (needs instancing)") {
  if (skips_without(features.divisors, "attribute divisors")) return;
  const auto divisor_of = [&](GLuint index) {
    std::uint32_t divisor = 99;
    REQUIRE(context.get_vertex_attrib_divisor(index, divisor));
    return divisor;
  };
  GLint first = 0;
  GLuint second = 0;
  glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &first);
  glGenVertexArrays(1, &second);
  REQUIRE(context.vertex_attrib_divisor(5, 3));
  glBindVertexArray(second);
  CHECK(divisor_of(5) == 0);
  REQUIRE(context.vertex_attrib_divisor(5, 1));
  CHECK(divisor_of(5) == 1);
  glBindVertexArray(first);
  CHECK(divisor_of(5) == 3);
  REQUIRE(context.vertex_attrib_divisor(5, 0));
  glDeleteVertexArrays(1, &second);
}

TEST_CASE_FIXTURE(OneBatch, "a program that is not registered takes the loop") {
  REQUIRE(context.prefer_path(fastest()));
  for (const DrawIdMode mode : scene.modes()) {
    INFO(name_of(mode));
    const Program& program = registered(mode);
    context.unregister_program(program.id());
    // No loop can give a `native` program its IDs.
    CHECK((check_draws(program, draws, expected) == Path::loop) == (mode != DrawIdMode::native));
  }
}

TEST_CASE_FIXTURE(OneBatch, "the draw ID may have another name") {
  REQUIRE(context.prefer_path(fastest()));
  for (const DrawIdMode mode : scene.modes()) {
    const Program program(sources(mode, "which_draw"));
    REQUIRE(context.register_program(program.id(), program.reflection));
    check_draws(program, draws, expected);
  }
}

TEST_CASE_FIXTURE(OneBatch, "a program relinked in another mode is not taken for the old one") {
  REQUIRE(context.prefer_path(fastest()));
  const Sources without_id =
      translated_sources(Shader::without_id, scene.target, DrawIdMode::automatic);
  Program program(without_id);
  REQUIRE(context.register_program(program.id(), program.reflection));
  std::vector<DrawIdMode> modes = scene.modes();
  modes.push_back(DrawIdMode::uniform);
  for (const DrawIdMode mode : modes) {
    INFO(name_of(mode));
    const Sources next = sources(mode);
    program.relink(next.vertex, next.fragment);
    check_draws(program, draws, expected);
    REQUIRE(context.register_program(program.id(), next.reflection));
  }
}

TEST_CASE_FIXTURE(OneBatch, "a deleted program leaves nothing for the next") {
  REQUIRE(context.prefer_path(fastest()));
  std::optional<Program> program(sources(DrawIdMode::automatic, "which_draw"));
  REQUIRE(context.register_program(program->id(), program->reflection));
  check_draws(*program, draws, expected);
  glUseProgram(0);
  program.emplace(sources(DrawIdMode::uniform));
  CHECK(check_draws(*program, draws, expected) == Path::loop);
}

}  // namespace
}  // namespace esslc::test
