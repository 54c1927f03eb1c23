// Batches against the buffers, arrays and framebuffer that they would use.
#include <limits>

#include "tests/draw/errors_fixture.h"

namespace esslc::test {
namespace {

using draw::Error;

constexpr GLuint unread_location = 7;

// Maps a buffer while it lives, and checks that the mapping has lasted.
class Mapping {
 public:
  Mapping(GLenum target, const GlBuffer& buffer) : target_(target), buffer_(buffer) {
    glBindBuffer(target, buffer.id());
    REQUIRE(glMapBufferRange(target, 0, 2, GL_MAP_WRITE_BIT) != nullptr);
  }
  ~Mapping() {
    glBindBuffer(target_, buffer_.id());
    CHECK(glUnmapBuffer(target_));
  }
  Mapping(const Mapping&) = delete;
  Mapping& operator=(const Mapping&) = delete;

 private:
  GLenum target_;
  const GlBuffer& buffer_;
};

TEST_CASE_FIXTURE(Errors, "vertices past the end of a buffer") {
  for_each_call([&](Draws draws, Call call) {
    if (is_indexed(call)) return;
    draws.starts.back() = vertex_count - draws.counts.back();
    check_drawn(draws);
    ++draws.starts.back();
    check_refusal(draws, Error::invalid_operation,
                  "draw " + std::to_string(draws.recipe.size - 1) + ": its vertices read item 300");
    if (is_single(call)) return;
    (is_instanced(call) ? draws.instance_counts : draws.counts).back() = 0;
    draws.starts.back() = 2 * vertex_count;
    check_drawn(draws);
  });
}

TEST_CASE_FIXTURE(Errors, "the last item needs its own size, not a whole stride") {
  Draws draws({.mode = GL_POINTS, .size = 1});
  draws.starts = {0};
  draws.counts = {3};
  const GlBuffer buffer(GL_ARRAY_BUFFER, std::vector<GLubyte>(4 + 8 + 8 + 2, 3));
  glVertexAttribPointer(position_location, 2, GL_UNSIGNED_BYTE, GL_FALSE, 8, buffer_offset(4));
  check_drawn(draws);
  glVertexAttribPointer(position_location, 3, GL_UNSIGNED_BYTE, GL_FALSE, 8, buffer_offset(4));
  check_refusal(draws, Error::invalid_operation, "whose buffer holds 2");
  glVertexAttribPointer(position_location, 2, GL_FLOAT, GL_FALSE, 0, buffer_offset(16));
  check_refusal(Draws({.call = Call::elements}), Error::invalid_operation, "whose buffer holds 0");
}

TEST_CASE_FIXTURE(Errors, "an array that the program does not read needs a buffer, of any size") {
  {
    const GlBuffer buffer(GL_ARRAY_BUFFER, std::array<float, 1>{});
    glVertexAttribPointer(unread_location, 1, GL_FLOAT, GL_FALSE, 0, nullptr);
    glEnableVertexAttribArray(unread_location);
    check_drawn(Draws({}));
  }
  check_refusal(Draws({}), Error::invalid_operation, "attribute 7 is enabled");
  glDisableVertexAttribArray(unread_location);
}

TEST_CASE_FIXTURE(Errors, "an array whose buffer is gone does not point at the host's memory") {
  for (const std::size_t offset : {0, 24}) {
    {
      const GlBuffer buffer(GL_ARRAY_BUFFER, instance_data());
      glVertexAttribPointer(instance_location, 3, GL_FLOAT, GL_FALSE, 0, buffer_offset(offset));
    }
    for_each_call([&](const Draws& draws, Call) {
      check_refusal(draws, Error::invalid_operation, "attribute 1 is enabled, and has no buffer");
    });
  }
}

TEST_CASE_FIXTURE(Errors, "a deleted buffer that its vertex array keeps alive still draws") {
  GLint scene_array = 0;
  GLuint own_array = 0;
  glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &scene_array);
  glGenVertexArrays(1, &own_array);
  glBindVertexArray(own_array);
  scene.bind({});
  {
    const GlBuffer buffer(GL_ARRAY_BUFFER, positions());
    glVertexAttribPointer(position_location, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
    glBindVertexArray(scene_array);
  }
  glBindVertexArray(own_array);
  check_drawn(Draws({}));
  be_strict();
  check_refusal(Draws({}), Error::invalid_operation, "attribute 0 is deleted");
  glBindVertexArray(scene_array);
  glDeleteVertexArrays(1, &own_array);
}

TEST_CASE_FIXTURE(Errors, "a core profile needs a vertex array object, and others do not") {
  GLint scene_array = 0;
  glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &scene_array);
  glBindVertexArray(0);
  if (features.default_vertex_array) {
    scene.bind({});
    check_drawn(Draws({}));
  } else {
    check_refusal(Draws({}).issue(context), Error::invalid_operation, "no vertex array");
    check_refusal(context.vertex_attrib_divisor(1, 1), Error::invalid_operation, "no vertex array");
  }
  glBindVertexArray(scene_array);
}

TEST_CASE_FIXTURE(Errors, "instances past the end of a buffer (needs instancing)") {
  if (skips_without(features.divisors, "attribute divisors")) return;
  for_each_call([&](Draws draws, Call call) {
    if (!is_instanced(call)) return;
    scene.bind({.divisor = 3});
    draws.base_instances.back() = 0;
    draws.instance_counts.back() = 3 * vertex_count;
    check_drawn(draws);
    ++draws.instance_counts.back();
    check_refusal(draws, Error::invalid_operation, "its instances read item 300 of attribute 1");
  });
}

TEST_CASE_FIXTURE(Errors, "the bases count (needs base-instances)") {
  if (skips_without(features.base_instance, "base instances")) return;
  const Draws good({.call = Call::elements_based, .divisor = 1});
  scene.bind(good.recipe);
  Draws draws = good;
  for (const GLuint base : {GLuint{vertex_count}, std::numeric_limits<GLuint>::max()}) {
    draws.base_instances.back() = base;
    check_refusal(draws, Error::invalid_operation, "its instances");
  }
  draws = good;
  for (const GLint base : {vertex_count, std::numeric_limits<GLint>::max()}) {
    draws.base_vertices.back() = base;
    check_refusal(draws, Error::invalid_operation, "its vertices");
  }
  be_strict();
  draws.base_vertices.back() = vertex_count - 1;
  check_refusal(draws, Error::invalid_operation, "its vertices");
  draws.base_vertices.back() = -vertex_count;
  check_refusal(draws, Error::invalid_operation, "negative");
}

TEST_CASE_FIXTURE(Errors, "a trusted draw goes without the checks of its arrays") {
  be_strict();
  glEnableVertexAttribArray(unread_location);
  context.set_trusted(true);
  check_drawn(Draws({}));
  check_refusal(Draws({.mode = GL_QUADS}), Error::invalid_enum, "mode");
  context.set_trusted(false);
  check_refusal(Draws({}), Error::invalid_operation, "attribute 7 is enabled");
  glDisableVertexAttribArray(unread_location);
}

TEST_CASE_FIXTURE(Errors, "a mapped buffer is refused, and stays mapped") {
  const Draws draws({.call = Call::elements});
  const GlBuffer elements(GL_ELEMENT_ARRAY_BUFFER, index_bytes(draws.recipe.type));
  const GlBuffer vertices(GL_ARRAY_BUFFER, positions());
  glVertexAttribPointer(position_location, 2, GL_FLOAT, GL_FALSE, 0, nullptr);
  for (const bool strict : {false, true}) {
    if (strict) be_strict();
    {
      const Mapping mapping(GL_ELEMENT_ARRAY_BUFFER, elements);
      check_refusal(draws, Error::invalid_operation, "the element buffer is mapped");
    }
    const Mapping mapping(GL_ARRAY_BUFFER, vertices);
    check_refusal(draws, Error::invalid_operation, "the buffer of attribute 0 is mapped");
  }
  check_drawn(draws);
}

TEST_CASE_FIXTURE(Errors, "immutable and persistently mapped buffers draw (needs buffer-storage)") {
  if (skips_without(features.buffer_storage, "immutable buffer storage")) return;
  const Draws draws({.call = Call::elements});
  const std::vector<std::uint8_t> bytes = index_bytes(draws.recipe.type);
  const auto store = scene.gl.is_gles() ? glBufferStorageEXT : glBufferStorage;
  be_strict();
  for (const GLbitfield flags : {0, GL_MAP_WRITE_BIT | GL_MAP_PERSISTENT_BIT}) {
    const GlBuffer elements(GL_ELEMENT_ARRAY_BUFFER, bytes);
    store(GL_ELEMENT_ARRAY_BUFFER, std::ssize(bytes), bytes.data(), flags);
    if (flags != 0) REQUIRE(glMapBufferRange(GL_ELEMENT_ARRAY_BUFFER, 0, 2, flags) != nullptr);
    check_drawn(draws);
    Draws with_restarts({.call = Call::elements, .with_restarts = true});
    be_strict(draw::WebGl::one);
    check_refusal(with_restarts, Error::invalid_operation, "read item 65535");
  }
}

TEST_CASE_FIXTURE(Errors, "an incomplete framebuffer is refused") {
  GLuint empty = 0;
  glGenFramebuffers(1, &empty);
  glBindFramebuffer(GL_FRAMEBUFFER, empty);
  check_refusal(Draws({}), Error::invalid_operation, "framebuffer is not complete");
  glDeleteFramebuffers(1, &empty);
}

TEST_CASE_FIXTURE(Errors, "an error of the host's stays in glGetError") {
  glEnable(GL_FLOAT);
  be_strict();
  registered(DrawIdMode::automatic);
  check_drawn(Draws({.call = Call::elements}));
  check_refusal(Draws({.mode = GL_QUADS}), Error::invalid_enum, "mode");
  CHECK(glGetError() == GL_INVALID_ENUM);
}

TEST_CASE_FIXTURE(Errors, "strict: good batches pass") {
  be_strict();
  for (const GLenum type : index_types) {
    for_each_call([&](const Draws&, Call call) {
      const Draws draws({.call = call, .type = type, .with_restarts = features.restart()});
      const Picture expected = scene.reference(draws);
      scene.bind(draws.recipe);
      check_draws(scene.program(Shader::essl100, DrawIdMode::attribute), draws, expected);
    });
  }
}

TEST_CASE_FIXTURE(Errors, "strict: indices that point past the end of a buffer") {
  be_strict();
  Draws elements({.call = Call::elements, .size = 2});
  elements.starts = {0, 6};
  elements.counts = {3, 3};
  for (const GLushort last : {vertex_count - 1, vertex_count}) {
    const GlBuffer buffer(GL_ELEMENT_ARRAY_BUFFER,
                          std::array<GLushort, 7>{1, 2, 3, 4, last, 5, 999});
    if (last < vertex_count) {
      check_drawn(elements);
    } else {
      check_refusal(elements, Error::invalid_operation, "draw 1: its vertices read item 300");
    }
  }
}

TEST_CASE_FIXTURE(Errors, "strict: only WebGL 1 needs a divisor 0 (needs instancing)") {
  if (skips_without(features.divisors, "attribute divisors")) return;
  const Draws draws({.call = Call::arrays_instanced, .mode = GL_POINTS, .divisor = 1});
  scene.bind(draws.recipe);
  be_strict(draw::WebGl::one);
  check_drawn(draws);
  glVertexAttribDivisor(position_location, 1);
  check_refusal(draws, Error::invalid_operation, "divisor is 0");
  check_drawn(Draws({.mode = GL_POINTS}));
  if (features.restart()) {
    be_strict(draw::WebGl::two);
    check_drawn(draws);
  }
  glVertexAttribDivisor(position_location, 0);
}

}  // namespace
}  // namespace esslc::test
