#include "tests/preprocess/fixture.h"
#include "translator/base/hash_index.h"

namespace esslc::test {
namespace {

std::string stage_and_stem(std::string_view path) {
  const std::optional<StageInName> named = stage_in_name(path);
  return named ? fmt::format("{} {}", name_of(named->stage), named->stem) : "none";
}

}  // namespace

TEST_CASE("a file's name tells its stage") {
  CHECK(stage_and_stem("a/sky.vert") == "vertex a/sky");
  CHECK(stage_and_stem("sky.FS") == "fragment sky");
  CHECK(stage_and_stem("sky.Vertex.GLSL") == "vertex sky");
  CHECK(stage_and_stem("SkyVS.glsl") == "vertex Sky");
  CHECK(stage_and_stem("FXAAFS.glsl") == "fragment FXAA");
  CHECK(stage_and_stem("sky_frag.glsl") == "fragment sky");
  CHECK(stage_and_stem("sky/vertex.glsl") == "vertex sky/");
  CHECK(stage_and_stem("blur.comp") == "compute blur");
  for (const char* path : {"sky.glsl", "cliffs.glsl", "CLIFFS.GLSL", "convert.glsl", "SkyVS.txt",
                           "skinned_mesh.glsl", "vert", "a.vert/b", ""}) {
    CHECK_MESSAGE(stage_and_stem(path) == "none", path);
  }
}

TEST_CASE("the closest spelling is a near one") {
  constexpr std::string_view words[] = {"normalize", "normal", "gl_DrawID", "x", "vec3"};
  const auto closest = [&](std::string_view word) {
    return closest_spelling(word, words).value_or("none");
  };
  CHECK(closest("normalise") == "normalize");
  CHECK(closest("nromal") == "normal");
  CHECK(closest("gl_drawid") == "gl_DrawID");
  CHECK(closest("X") == "x");
  CHECK(closest("y") == "none");
  CHECK(closest("colour") == "none");
  CHECK(closest("vec3") == "none");
}

TEST_CASE("rendering keeps the caret under escaped and tabbed text") {
  const Position position{"a\x1b.vert", 7, 6, 2, "\t\x1b\xC3\xA9\xFF ab", 6};
  CHECK(render({Severity::warning, "code", "text\n", position, {{{}, "aside"}}, "mend"}) ==
        "a\\x1b.vert:7:6: warning: text\\x0a [code]\n"
        "    7 | \t\\x1b\xC3\xA9\\xff ab\n"
        "      | \t          ^~\n"
        "note: aside\n"
        "help: mend\n");
  CHECK(render({Severity::error, "code", "text", {"a"}}, Colour::on) ==
        "\x1b[1ma:\x1b[0m \x1b[1;31merror:\x1b[0m \x1b[1mtext\x1b[0m [code]\n");
}

TEST_CASE("a hash index finds each of the values under a key") {
  HashIndex<int> index;
  for (int value = 0; value < 3000; ++value) index.add(value / 3, value);
  for (int value = 0; value < 3000; value += 7) {
    CHECK(index.find(value / 3, [value](int each) { return each == value; }) == value);
  }
  CHECK(index.find(5) == 17);
  CHECK_FALSE(index.find(1000));
  index.clear();
  CHECK_FALSE(index.find(5));
}

TEST_CASE("the name table forgets all but the names that it keeps") {
  NameTable names;
  const NameId kept = names.intern("kept_for_more_than_sixteen_bytes");
  names.keep_current_names();
  for (const std::size_t count : {30'000U, 100U}) {
    const auto name = [](std::size_t index) {
      return repeated("x", index % 40) + std::to_string(index);
    };
    const std::uint32_t first = names.id_limit();
    for (std::size_t index = 0; index < count; ++index) names.intern(name(index));
    REQUIRE(names.id_limit() == first + count);
    for (std::uint32_t index = 0; index < count; index += 7) {
      CHECK(names.find(name(index)) == NameId{first + index});
      CHECK(names.text(NameId{first + index}) == name(index));
    }
    names.clear();
    CHECK(names.find(name(1)) == NameId::none);
    CHECK(names.find(name(39)) == NameId::none);
    CHECK(names.find("kept_for_more_than_sixteen_bytes") == kept);
  }
}

}  // namespace esslc::test
