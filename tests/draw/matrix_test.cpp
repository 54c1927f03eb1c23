// Every call, on every path, in every mode, against a plain loop of single draws.
#include <cstring>
#include <functional>

#include "tests/draw/fixture.h"

namespace esslc::test {
namespace {

using draw::Path;

// Another home for the values of instance_data().
struct InstanceArray {
  GLuint buffer = 0;
  GLenum format = GL_FLOAT;
  GLsizei stride = 0;
  const void* start = nullptr;
};

struct Matrix : Fixture {
  // Whether the library must honour a preference. Without this, it could pass by always looping.
  bool must_take(Path path, Shader shader, DrawIdMode mode, const Draws& draws) const {
    const Recipe& recipe = draws.recipe;
    const bool reads_id = shader != Shader::without_id;
    const bool has_built_in = features.draw_id && reads_id &&
                              (mode == DrawIdMode::native || mode == DrawIdMode::automatic);
    switch (path) {
      case Path::none: return false;
      case Path::loop: return !reads_id || mode != DrawIdMode::native || recipe.size == 1;
      case Path::indirect:
        if (shader == Shader::with_bases && is_based(recipe.call) && !has_built_in) return false;
        if (!reads_id || has_built_in) return true;
        return mode == DrawIdMode::attribute && features.base_instance &&
               features.vertex_bindings && recipe.divisor == 0 && !is_based(recipe.call);
      case Path::direct: break;
    }
    if (is_instanced(recipe.call)) return false;
    if (!reads_id || (has_built_in && !features.is_mesa)) return true;
    return has_built_in && !features.splits_batches() && !is_indexed(recipe.call) &&
           (mode == DrawIdMode::automatic || draws.counts[0] != 0);
  }

  // For a batch in which Mesa loses the built-in, on every path but the loop.
  void check_loop_or_refusal(const Program& program, DrawIdMode mode, const Draws& draws,
                             const Picture& expected) {
    if (mode != DrawIdMode::native) {
      check_draws(program, draws, expected);
      return;
    }
    scene.canvas.start(program);
    CHECK(draws.issue(context).error == draw::Error::invalid_operation);
    CHECK(scene.canvas.picture().is_blank());
  }

  void check_every_way(Shader shader, const Recipe& recipe) {
    INFO(describe(recipe));
    const Draws draws(recipe);
    const Picture expected = scene.reference(draws, shader);
    REQUIRE_FALSE(expected.is_blank());
    scene.bind(recipe);
    const auto check = [&](const Program& program, DrawIdMode mode, Path preferred) {
      if (features.splits_batches() && recipe.call == Call::elements_based &&
          recipe.mode == GL_LINE_LOOP) {
        return check_loop_or_refusal(program, mode, draws, expected);
      }
      const Path taken = check_draws(program, draws, expected);
      if (must_take(preferred, shader, mode, draws)) CHECK(taken == preferred);
      const bool can_batch = features.indirect && must_take(Path::indirect, shader, mode, draws);
      if (preferred == Path::none && can_batch && draws.recipe.size > 1) CHECK(taken != Path::loop);
    };
    if (shader != Shader::without_id) return for_each_way(shader, check);
    for (const Path preferred : preferences()) {
      REQUIRE(context.prefer_path(preferred));
      check(registered(DrawIdMode::automatic, shader), DrawIdMode::automatic, preferred);
    }
  }

  void check_every_recipe(std::initializer_list<Call> chosen) {
    unsigned seed = 0;
    for (const Call call : chosen) {
      for (GLenum mode = GL_POINTS; mode <= GL_TRIANGLE_FAN; ++mode) {
        for (const GLenum type : index_types) {
          if (!is_indexed(call) && type != index_types[0]) continue;
          for (const GLuint divisor : divisors()) {
            ++seed;
            check_every_way(Shader::essl100, {.call = call,
                                              .mode = mode,
                                              .type = type,
                                              .divisor = divisor,
                                              .list_offset = seed % 4,
                                              .seed = seed});
          }
        }
      }
    }
  }

  Path path_of_good_batch(DrawIdMode mode, Shader shader) {
    const Draws draws({});
    return check_draws(registered(mode, shader), draws, scene.reference(draws, shader));
  }

  // `is_split` tells the calls that Mesa cuts up because of this array.
  void check_instance_array(const InstanceArray& array, const std::function<bool(Call)>& is_split) {
    for (const Call call : calls()) {
      const Draws draws({.call = call, .divisor = is_based(call) ? 1U : 0U, .empty_draws = {3}});
      INFO(describe(draws.recipe));
      const Picture expected = scene.reference(draws);
      scene.bind(draws.recipe);
      glBindBuffer(GL_ARRAY_BUFFER, array.buffer);
      glVertexAttribPointer(instance_location, 3, array.format, GL_FALSE, array.stride,
                            array.start);
      const bool loses_id = features.splits_batches() && is_split(call) && !is_single(call);
      for_each_way(Shader::essl100, [&](const Program& program, DrawIdMode mode, Path) {
        if (loses_id) return check_loop_or_refusal(program, mode, draws, expected);
        check_draws(program, draws, expected);
      });
    }
    scene.bind({});
  }

  std::vector<Call> calls() const {
    std::vector<Call> offered;
    for (const Call call : all_calls) {
      if (features.offers(call)) offered.push_back(call);
    }
    return offered;
  }

  std::vector<GLuint> divisors() const {
    return features.divisors ? std::vector<GLuint>{0, 1, 3} : std::vector<GLuint>{0};
  }
};

TEST_CASE_FIXTURE(Matrix, "the plain calls, in every primitive mode, index type and divisor") {
  check_every_recipe({Call::arrays, Call::elements});
}

TEST_CASE_FIXTURE(Matrix, "the instanced calls, likewise (needs instancing)") {
  if (skips_without(features.instancing, "instanced draws")) return;
  check_every_recipe({Call::arrays_instanced, Call::elements_instanced, Call::one_arrays_instanced,
                      Call::one_elements_instanced});
}

TEST_CASE_FIXTURE(Matrix, "the calls with bases, likewise (needs base-instances)") {
  if (skips_without(features.base_instance, "base instances")) return;
  check_every_recipe({Call::arrays_based, Call::elements_based});
}

// The other cases try the modes and paths that the driver has. These two show which it lacks.
TEST_CASE_FIXTURE(Matrix, "the built-in alone numbers the draws (needs native-draw-id)") {
  if (skips_without(features.draw_id, "gl_DrawID")) return;
  CHECK(path_of_good_batch(DrawIdMode::native, Shader::essl100) != Path::loop);
}

TEST_CASE_FIXTURE(Matrix, "one indirect call draws a batch (needs indirect-draws)") {
  if (skips_without(features.indirect, "multi-draw indirect")) return;
  REQUIRE(context.prefer_path(Path::indirect));
  CHECK(path_of_good_batch(DrawIdMode::automatic, Shader::without_id) == Path::indirect);
}

// A driver that lacks a format converts the array itself, and may cut the batch up to do so.
TEST_CASE_FIXTURE(Matrix, "arrays of bytes, shorts and ints") {
  const std::vector<float> values = instance_data();
  const auto check_as = [&]<typename Item>(GLenum format, Item) {
    INFO("format ", format);
    const GlBuffer buffer(GL_ARRAY_BUFFER, std::vector<Item>(values.begin(), values.end()));
    check_instance_array({.buffer = buffer.id(), .format = format},
                         [&](Call call) { return format == GL_INT && is_indexed(call); });
  };
  check_as(GL_UNSIGNED_BYTE, GLubyte{});
  check_as(GL_SHORT, GLshort{});
  if (scene.target != Target::essl100) check_as(GL_INT, GLint{});
}

TEST_CASE_FIXTURE(Matrix, "arrays whose floats are not aligned") {
  const std::vector<float> values = instance_data();
  for (const auto& [offset, stride] : {std::pair{2, 12}, {0, 14}}) {
    std::vector<std::byte> bytes(offset + vertex_count * stride);
    for (int i = 0; i < vertex_count; ++i) {
      std::memcpy(&bytes[offset + i * stride], &values[i * 3], 3 * sizeof(float));
    }
    const GlBuffer buffer(GL_ARRAY_BUFFER, bytes);
    check_instance_array({.buffer = buffer.id(), .stride = stride, .start = buffer_offset(offset)},
                         is_indexed);
  }
}

TEST_CASE_FIXTURE(Matrix, "an array in the host's own memory (needs host-arrays)") {
  if (skips_without(features.default_vertex_array, "arrays in the host's memory")) return;
  GLint scene_array = 0;
  glGetIntegerv(GL_VERTEX_ARRAY_BINDING, &scene_array);
  glBindVertexArray(0);
  const std::vector<float> values = instance_data();
  check_instance_array({.start = values.data()},
                       [](Call call) { return call == Call::elements_based; });
  glBindVertexArray(scene_array);
}

TEST_CASE_FIXTURE(Matrix, "an empty draw keeps its index") {
  const std::vector<std::vector<int>> patterns = {{0},        {0, 1, 2}, {5},
                                                  {6, 7, 11}, {15},      {0, 3, 4, 14, 15}};
  for (const Call call : calls()) {
    if (is_single(call)) continue;
    for (const std::vector<int>& empty : patterns) {
      check_every_way(Shader::essl100, {.call = call, .empty_draws = empty});
    }
  }
}

TEST_CASE_FIXTURE(Matrix, "the largest index of each type restarts the primitive (needs restart)") {
  if (skips_without(features.restart(), "primitive restart")) return;
  unsigned seed = 0;
  for (const Call call : calls()) {
    if (!is_indexed(call)) continue;
    for (GLenum mode = GL_POINTS; mode <= GL_TRIANGLE_FAN; ++mode) {
      ++seed;
      check_every_way(Shader::essl100, {.call = call,
                                        .mode = mode,
                                        .type = index_types[seed % 3],
                                        .with_restarts = true,
                                        .empty_draws = {0, 9},
                                        .seed = seed});
    }
  }
}

TEST_CASE_FIXTURE(Matrix, "a program that reads no draw ID takes any path") {
  for (const Call call : calls()) {
    check_every_way(Shader::without_id, {.call = call,
                                         .mode = GL_LINE_STRIP,
                                         .with_restarts = features.restart(),
                                         .size = 6,
                                         .empty_draws = {0, 3}});
  }
}

TEST_CASE_FIXTURE(Matrix, "gl_BaseVertex and gl_BaseInstance are right (needs essl300)") {
  if (skips_without(holds_essl300(scene.target), "a target for ESSL 3.00")) return;
  for (const Call call : calls()) {
    check_every_way(Shader::with_bases, {.call = call, .divisor = 3, .empty_draws = {2}});
  }
}

TEST_CASE_FIXTURE(Matrix, "10,000 draws") {
  const Canvas canvas(100, 4);
  for (const Call call : {Call::arrays, Call::elements}) {
    const Draws draws({.call = call, .size = 10000, .empty_draws = {0, 511, 512, 9999}});
    const Picture expected = scene.reference(draws, Shader::essl100, canvas);
    REQUIRE_FALSE(expected.is_blank());
    scene.bind(draws.recipe);
    for_each_way(Shader::essl100, [&](const Program& program, DrawIdMode mode, Path preferred) {
      // The other preferences end on one of these paths anyway.
      if (!must_take(preferred, Shader::essl100, mode, draws)) return;
      canvas.start(program);
      CHECK(draws.issue(context).path == preferred);
      CHECK(canvas.picture() == expected);
    });
  }
}

TEST_CASE_FIXTURE(Matrix, "a plain draw after a batch has gl_DrawID 0") {
  const Shader shader = holds_essl300(scene.target) ? Shader::with_bases : Shader::essl100;
  const Draws plain({.size = 1});
  const Picture expected = scene.reference(plain, shader);
  for (const Call call : calls()) {
    const Draws batch({.call = call, .empty_draws = {0}});
    INFO(describe(batch.recipe));
    for_each_way(shader, [&](const Program& program, DrawIdMode, Path) {
      REQUIRE(scene.draw(context, program, batch));
      scene.canvas.clear();
      glDrawArrays(GL_TRIANGLES, plain.starts[0], plain.counts[0]);
      CHECK(scene.canvas.picture() == expected);
    });
  }
}

}  // namespace
}  // namespace esslc::test
