// `./dev sanitize` runs this under ThreadSanitizer.
#include <array>
#include <latch>
#include <thread>
#include <vector>

#include <doctest/doctest.h>

#include "tests/capi/support.h"

namespace esslc::test {
namespace {

using OptionSets = std::vector<std::unique_ptr<esslc_options, Destroy>>;

const esslc_source faulty = source("faulty.vert", "void main() { gl_Positon = vec4(1); }");
const esslc_source desktop = source("desktop.comp", R"(#version 450
layout(local_size_x = 8) in;
layout(std430, binding = 0) buffer Counts { uint counts[]; };
void main() { counts[gl_GlobalInvocationID.x] += 1u; }
)");

struct Work {
  int translated = 0;
  std::string text;  // every output and message
};

Work work_through(const OptionSets& option_sets, const esslc_bridge* bridge) {
  const auto compiler = own(esslc_compiler_create(bridge));
  Work work;
  for (const auto& options : option_sets) {
    const auto program =
        own(esslc_translate_program(compiler.get(), &vertex, &fragment, options.get()));
    work.translated += program->ok;
    work.text += output_of(program->vertex) + output_of(program->fragment);

    for (const esslc_source* shader : {&faulty, &desktop}) {
      const auto result = own(esslc_translate(compiler.get(), shader, options.get()));
      work.translated += result->ok;
      work.text += output_of(*result);
      work.text += own(esslc_render(result->diagnostics, result->diagnostic_count, false)).get();
    }
  }
  return work;
}

OptionSets options_for(std::initializer_list<esslc_target> targets) {
  OptionSets option_sets;
  for (const esslc_target target : targets) {
    option_sets.push_back(own(esslc_options_create()));
    esslc_options_set_target(option_sets.back().get(), target);
    esslc_options_set_reflect(option_sets.back().get(), true);
  }
  return option_sets;
}

// The threads share the options, and nothing else.
std::array<Work, 4> work_on_threads(const OptionSets& option_sets, const esslc_bridge* bridge) {
  std::array<Work, 4> works;
  std::latch start(works.size());
  std::vector<std::thread> threads;
  threads.reserve(works.size());
  for (Work& work : works) {
    threads.emplace_back([&] {
      start.arrive_and_wait();
      for (int round = 0; round < 5; ++round) work = work_through(option_sets, bridge);
    });
  }
  for (std::thread& thread : threads) thread.join();
  return works;
}

TEST_CASE("compilers on separate threads give what one thread gives") {
  const auto options = options_for({ESSLC_TARGET_ESSL, ESSLC_TARGET_GLSL330, ESSLC_TARGET_SPIRV});
  // The threads go first, so that they race for anything that is set up at its first use.
  const auto works = work_on_threads(options, nullptr);
  const Work alone = work_through(options, nullptr);
  CHECK(alone.translated == 3);
  for (const Work& work : works) CHECK(work.text == alone.text);
}

TEST_CASE("so do compilers that share the bridge") {
  const auto options = options_for({ESSLC_TARGET_SPIRV, ESSLC_TARGET_HLSL, ESSLC_TARGET_MSL});
  // Here one thread goes first. SPIRV-Cross is not built with TSan, which so cannot see the guards
  // of its static tables, and would take their first use for a race.
  const Work alone = work_through(options, esslc_get_bridge());
  CHECK(alone.translated == 6);
  for (const Work& work : work_on_threads(options, esslc_get_bridge())) {
    CHECK(work.text == alone.text);
  }
}

}  // namespace
}  // namespace esslc::test
