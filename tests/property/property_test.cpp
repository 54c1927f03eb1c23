// ESSLC_SEEDS=N tries more programs than the quick default.

#include <doctest/doctest.h>

#include <cstdlib>
#include <set>

#include <esslc/compiler.h>

#include "tests/gpu/render.h"
#include "tests/property/generator.h"
#include "tests/property/program_generator.h"

namespace esslc::test {
namespace {

std::vector<Recipe> recipes(bool needs_guarantees) {
  const char* wanted = std::getenv("ESSLC_SEEDS");
  const unsigned long count = wanted == nullptr ? 40 : std::stoul(wanted);
  std::vector<Recipe> all;
  all.reserve(count);
  for (std::uint32_t seed = 0; seed < count; ++seed) {
    all.push_back({seed, seed % 2 == 0 ? 100 : 300, needs_guarantees});
  }
  return all;
}

std::string translated(Compiler& compiler, const std::string& source, const Options& options) {
  Result result = compiler.translate({"a.frag", source}, options);
  std::string messages;
  for (const Diagnostic& each : result.diagnostics) messages += render(each);
  REQUIRE_MESSAGE(result.ok, messages, source);
  return std::move(result.output);
}

TEST_CASE("ESSL output is accepted again, and is the same from a fresh compiler") {
  Compiler reused;
  for (const Recipe& recipe : recipes(true)) {
    const std::string source = generate(recipe).source;
    for (const Target target : {Target::essl, Target::essl300}) {
      const Options options{.target = target, .minify = recipe.seed % 3 == 0};
      const std::string output = translated(reused, source, options);
      CHECK(output == translate({"a.frag", source}, options).output);
      translated(reused, output, {});
    }
  }
}

TEST_CASE("minified output is accepted again, and is shorter than the source") {
  Compiler compiler;
  for (const Recipe& recipe : recipes(true)) {
    const std::string source = generate_program(recipe.seed, recipe.version);
    for (const bool guarded : {false, true}) {
      const std::string output = translated(compiler, source, {.guarded = guarded, .minify = true});
      CHECK(output.size() < source.size());
      translated(compiler, output, {.minify = true});
    }
  }
}

Pixel colour_from(const ProgramText& text) {
  const auto program = use_program(text);
  glUniform1i(program->uniform("one"), 1);
  return draw_pixel();
}

void check_colour(const ProgramText& source, const Recipe& recipe, bool minify, Pixel expected) {
  const bool is_gles = test_context().is_gles();
  std::vector<Target> targets{is_gles ? Target::essl300 : Target::glsl330};
  if (recipe.version == 100) targets.push_back(is_gles ? Target::essl100 : Target::glsl120);
  for (const Target target : targets) {
    const ProgramText output = translate_program(source, {.target = target, .minify = minify});
    CHECK_MESSAGE(colour_from(output) == expected, "seed ", recipe.seed, ":\n", source.fragment,
                  output.fragment);
  }
}

void check_same_colours(bool needs_guarantees) {
  std::set<Pixel> colours;
  for (const Recipe& recipe : recipes(needs_guarantees)) {
    const Generated generated = generate(recipe);
    const ProgramText source{plain_vertex_shader(recipe.version), generated.source};
    const auto with_version = [&](const std::string& text) {
      return (recipe.version == 100 ? "#version 100\n" : "") + text;
    };
    const Pixel expected = colour_from(
        needs_guarantees ? ProgramText{plain_vertex_shader(300), generated.spelled_out}
                         : ProgramText{with_version(source.vertex), with_version(source.fragment)});
    colours.insert(expected);

    for (const bool minify : {false, true}) check_colour(source, recipe, minify, expected);
  }
  // Programs that all gave one colour would prove nothing.
  CHECK(colours.size() > recipes(needs_guarantees).size() * 3 / 4);
}

TEST_SUITE("driver") {
  TEST_CASE("the output computes what the input does") { check_same_colours(false); }
  TEST_CASE("the output computes what a browser promises") { check_same_colours(true); }

  TEST_CASE("minified output computes what plain output does") {
    const Target plain = test_context().is_gles() ? Target::essl300 : Target::glsl330;
    std::set<Pixel> colours;
    for (const Recipe& recipe : recipes(true)) {
      const ProgramText source{plain_vertex_shader(recipe.version),
                               generate_program(recipe.seed, recipe.version)};
      const Pixel expected = colour_from(translate_program(source, {.target = plain}));
      colours.insert(expected);
      check_colour(source, recipe, true, expected);
    }
    CHECK(colours.size() > recipes(true).size() * 3 / 4);
  }
}

}  // namespace
}  // namespace esslc::test
