// Seeded programs compute what a browser promises. ESSLC_SEEDS=N tries more than the quick default.

#include <doctest/doctest.h>

#include <cstdlib>

#include "tests/property/generator.h"
#include "tests/vulkan/gl_renderer.h"
#include "tests/vulkan/programs.h"
#include "tests/vulkan/vulkan_renderer.h"

namespace esslc::test {
namespace {

// Lavapipe 22.3 never finishes compiling a long chain of arithmetic on uniforms alone. The picture
// is one pixel, so this is 1 as well, and no compiler can know it.
std::string without_uniform(std::string source) {
  constexpr std::string_view uniform = "uniform int one;";
  return source.replace(source.find(uniform), uniform.size(),
                        "#define one int(gl_FragCoord.x + 0.75)");
}

TEST_CASE("zeros, clamped indices and the order of operands") {
  const char* wanted = std::getenv("ESSLC_SEEDS");
  const unsigned long count = wanted == nullptr ? 8 : std::stoul(wanted);
  const Scene scene{.size = 1};
  const Values values{{{"one", {1}}}};
  for (std::uint32_t seed = 0; seed < count; ++seed) {
    const bool is_essl100 = seed % 2 == 0;
    const Generated generated = generate({seed, is_essl100 ? 100 : 300, true});
    const Picture expected = draw_with_gl(
        translate_program({shader_text("plain.vert"), generated.spelled_out}, {}), scene, values);
    const ProgramText text{shader_text(is_essl100 ? "plain100.vert" : "plain.vert"),
                           without_uniform(generated.source)};
    for (const Target target : {Target::spirv, Target::hlsl}) {
      VulkanRenderer renderer(translate_program(text, {.target = target}), target, scene,
                              Validation::on);
      CHECK_MESSAGE(renderer.draw(values) == expected, "seed ", seed, " as ",
                    std::string(name_of(target)), ":\n", text.fragment);
    }
  }
}

}  // namespace
}  // namespace esslc::test
