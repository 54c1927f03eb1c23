// Errors in the arguments of a call.
#include <limits>

#include "tests/draw/errors_fixture.h"

namespace esslc::test {
namespace {

using draw::Error;

TEST_CASE_FIXTURE(Errors, "a bad mode or type is INVALID_ENUM") {
  for_each_call([&](Draws draws, Call call) {
    for (const GLenum mode : {GL_QUADS, GL_TRIANGLES_ADJACENCY, GL_FLOAT}) {
      draws.recipe.mode = mode;
      check_refusal(draws, Error::invalid_enum, "mode");
    }
    if (!is_indexed(call)) return;
    draws.recipe.mode = GL_TRIANGLES;
    for (const GLenum type : {GL_NONE, GL_SHORT, GL_FLOAT}) {
      draws.recipe.type = type;
      check_refusal(draws, Error::invalid_enum, "type");
    }
  });
}

TEST_CASE_FIXTURE(Errors, "a negative number in the last draw is INVALID_VALUE") {
  for_each_call([&](const Draws& good, Call call) {
    Draws draws = good;
    draws.starts.back() = -2;
    check_refusal(draws, Error::invalid_value,
                  is_indexed(call) ? "offset, -2" : "first vertex, -2");
    draws = good;
    draws.counts.back() = -1;
    check_refusal(draws, Error::invalid_value, "the count, -1");
    draws = good;
    draws.instance_counts.back() = -3;
    if (is_instanced(call)) check_refusal(draws, Error::invalid_value, "instance count, -3");
    draws = good;
    draws.recipe.size = -1;
    if (!is_single(call)) check_refusal(draws, Error::invalid_value, "draw count");
  });
}

TEST_CASE_FIXTURE(Errors, "an attribute index past the limit is INVALID_VALUE") {
  GLint limit = 0;
  glGetIntegerv(GL_MAX_VERTEX_ATTRIBS, &limit);
  std::uint32_t divisor = 0;
  check_refusal(context.vertex_attrib_divisor(limit, 1), Error::invalid_value, "no attribute");
  check_refusal(context.get_vertex_attrib_divisor(limit, divisor), Error::invalid_value,
                "no attribute");
  CHECK(static_cast<bool>(context.vertex_attrib_divisor(limit - 1, 0)) == features.divisors);
}

TEST_CASE_FIXTURE(Errors, "a list that is too short is INVALID_OPERATION") {
  for_each_call([&](const Draws& good, Call call) {
    if (is_single(call)) return;
    const auto check_shortened = [&](auto list, std::string_view name) {
      Draws draws = good;
      (draws.*list).pop_back();
      check_refusal(draws, Error::invalid_operation, name);
    };
    check_shortened(&Draws::starts, is_indexed(call) ? "of offsets" : "of firsts");
    check_shortened(&Draws::counts, "of counts");
    if (is_instanced(call)) check_shortened(&Draws::instance_counts, "of instance counts");
    if (is_based(call)) check_shortened(&Draws::base_instances, "of base instances");
    if (call == Call::elements_based) check_shortened(&Draws::base_vertices, "of base vertices");
  });
  const std::array<std::int32_t, 2> list = {3, 3};
  for (const std::size_t offset : {std::size_t{1}, std::numeric_limits<std::size_t>::max()}) {
    check_refusal(context.multi_draw_arrays(GL_TRIANGLES, {list, offset}, list, 2),
                  Error::invalid_operation, "too few for 2 draws");
  }
  CHECK(context.multi_draw_arrays(GL_TRIANGLES, {list, 2}, {list, 2}, 0));
}

TEST_CASE_FIXTURE(Errors, "drawing without a linked program is INVALID_OPERATION") {
  Program program(reference_sources(scene.target));
  glUseProgram(program.id());
  program.relink("not a shader", "nor this");
  check_refusal(Draws({}), Error::invalid_operation, "failed its last link");
  check_refusal(context.register_program(program.id()), Error::invalid_operation, "not linked");
  check_refusal(context.register_program(0), Error::invalid_value, "not a program");
  glUseProgram(0);
  for_each_call([&](const Draws& draws, Call) {
    check_refusal(draws, Error::invalid_operation, "no program");
  });
}

TEST_CASE_FIXTURE(Errors, "indices must be aligned, and inside an element buffer") {
  for_each_call([&](Draws draws, Call call) {
    if (!is_indexed(call)) return;
    scene.bind(draws.recipe);
    draws.starts.back() = 3;
    check_refusal(draws, Error::invalid_operation, "multiple of the index size");
    draws.starts.back() = 0;
    draws.counts.back() = index_count + 1;
    check_refusal(draws, Error::invalid_operation, "end at byte 242");
    draws.starts.back() = std::numeric_limits<std::int32_t>::max() - 1;
    draws.counts.back() = std::numeric_limits<std::int32_t>::max();
    check_refusal(draws, Error::invalid_operation, "end at byte");
    draws.starts.back() = 0;
    draws.counts.back() = features.restart() ? index_count : index_count / 2;
    check_drawn(draws);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, 0);
    check_refusal(draws, Error::invalid_operation, "no element buffer");
  });
  check_refusal(context.draw_elements_instanced(GL_TRIANGLES, 3, GL_UNSIGNED_SHORT, 1LL << 32, 1),
                Error::invalid_operation, "2 GiB");
}

TEST_CASE_FIXTURE(Errors, "a last vertex past 32 bits is INVALID_OPERATION") {
  Draws draws({});
  draws.starts.back() = std::numeric_limits<std::int32_t>::max();
  check_refusal(draws, Error::invalid_operation, "overflow");
}

TEST_CASE_FIXTURE(Errors, "a feature that the context lacks is INVALID_OPERATION") {
  for (const Call call : all_calls) {
    if (features.offers(call)) {
      check_drawn(Draws({.call = call}));
    } else {
      check_refusal(Draws({.call = call}), Error::invalid_operation, "lacks");
    }
  }
  if (!features.divisors) {
    check_refusal(context.vertex_attrib_divisor(1, 1), Error::invalid_operation, "lacks");
  }
  if (!features.indirect) {
    check_refusal(context.prefer_path(draw::Path::indirect), Error::invalid_operation, "lacks");
  }
  if (!features.restart()) {
    CHECK_THROWS_WITH(be_strict(draw::WebGl::two), doctest::Contains("primitive restart"));
  }
}

}  // namespace
}  // namespace esslc::test
