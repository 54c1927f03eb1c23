// The original shader under the real WEBGL_multi_draw, against our translations in the same browser
// and against the draw library on a native driver.
#include <nlohmann/json.hpp>

#include "tests/browser/chromium.h"
#include "tests/draw/fixture.h"
#include "tests/support/snapshot.h"

namespace esslc::test {
namespace {

using nlohmann::json;

std::vector<Draws> batches_for(int webgl) {
  std::vector<Draws> batches;
  unsigned seed = 0;
  for (const Call call :
       {Call::arrays, Call::elements, Call::arrays_instanced, Call::elements_instanced}) {
    for (GLenum mode = GL_POINTS; mode <= GL_TRIANGLE_FAN; ++mode) {
      ++seed;
      batches.emplace_back(Recipe{
          .call = call,
          .mode = mode,
          .type = index_types[seed % 3],
          // Divisor 0 gives a triangle a gradient, which rasterizers round each in their own way.
          .divisor = mode < GL_TRIANGLES ? 0 : 1 + mode % 2 * 2,
          .with_restarts = webgl == 2,
          .empty_draws = seed % 2 ? std::vector{0, 7, 15} : std::vector<int>{},
          .seed = seed,
      });
    }
  }
  return batches;
}

json batch_json(const Draws& draws) {
  const Recipe& recipe = draws.recipe;
  return {{"mode", recipe.mode},
          {"type", recipe.type},
          {"divisor", recipe.divisor},
          {"indexed", is_indexed(recipe.call)},
          {"instanced", is_instanced(recipe.call)},
          {"starts", draws.starts},
          {"counts", draws.counts},
          {"instances", draws.instance_counts},
          {"indexBytes", index_bytes(recipe.type)}};
}

json runs_json(Shader shader) {
  const auto run = [](const char* name, const Sources& sources, bool has_extension, bool loops) {
    return json{{"name", name},
                {"vertex", sources.vertex},
                {"fragment", sources.fragment},
                {"hasExtension", has_extension},
                {"loops", loops}};
  };
  const Sources automatic = translated_sources(shader, Target::essl, DrawIdMode::automatic);
  return {run("original", original_sources(shader), true, false),
          run("native", translated_sources(shader, Target::essl, DrawIdMode::native), true, false),
          run("auto, multi-draw", automatic, true, false),
          run("auto, a loop with the extension on", automatic, true, true),
          run("auto, without the extension", automatic, false, true)};
}

Picture decode(const std::string& letters) {
  Picture picture{std::vector<Pixel>(letters.size() / 8)};
  for (std::size_t i = 0; i < letters.size() / 2; ++i) {
    picture.pixels[i / 4][i % 4] = (letters[2 * i] - 'A') * 16 + (letters[2 * i + 1] - 'A');
  }
  return picture;
}

struct Browser : Fixture {
  // For each run's name, a picture of each batch.
  json draw_in_browser(int webgl, Shader shader, const std::vector<Draws>& batches) const {
    json job = {{"webgl", webgl},
                {"size", scene.canvas.size()},
                {"columns", scene.canvas.columns()},
                {"positions", positions()},
                {"instanceData", instance_data()},
                {"runs", runs_json(shader)}};
    for (const Draws& draws : batches) job["batches"].push_back(batch_json(draws));
    const json report = json::parse(
        run_in_chromium("const job = " + job.dump() + ";\n" + read_file(ESSLC_PAGE_SCRIPT)));
    REQUIRE(report.value("error", "") == "");
    if (report.contains("missing")) {
      exit_for_missing("chromium lacks " + report.value("missing", ""));
    }
    REQUIRE(report["pictures"].size() == job["runs"].size());
    return report["pictures"];
  }

  void compare(int webgl, Shader shader) {
    context = draw::Context(GlContext::load, {.webgl = static_cast<draw::WebGl>(webgl)});
    const std::vector<Draws> batches = batches_for(webgl);
    const json pictures = draw_in_browser(webgl, shader, batches);
    for (std::size_t i = 0; i < batches.size(); ++i) {
      INFO(describe(batches[i].recipe));
      const Picture original = decode(pictures["original"][i]);
      REQUIRE_FALSE(original.is_blank());
      for (const auto& run : pictures.items()) {
        CHECK_MESSAGE(decode(run.value()[i]) == original, run.key());
      }
      // Two rasterizers must agree on triangles, and need not on points and lines.
      if (batches[i].recipe.mode < GL_TRIANGLES) continue;
      scene.bind(batches[i].recipe);
      for_each_way(shader, [&](const Program& program, DrawIdMode, draw::Path) {
        check_draws(program, batches[i], original);
      });
    }
  }
};

TEST_CASE_FIXTURE(Browser, "WebGL 1") { compare(1, Shader::essl100); }
TEST_CASE_FIXTURE(Browser, "WebGL 2 (needs webgl2)") { compare(2, Shader::essl300); }

}  // namespace
}  // namespace esslc::test
