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

Work work_through(const OptionSets& option_sets) {
  const auto compiler = own(esslc_compiler_create(esslc_get_bridge()));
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

TEST_CASE("compilers on separate threads, with shared options, give what one thread gives") {
  OptionSets option_sets;
  for (const esslc_target target : {ESSLC_TARGET_SPIRV, ESSLC_TARGET_HLSL, ESSLC_TARGET_MSL,
                                    ESSLC_TARGET_ESSL, ESSLC_TARGET_GLSL330}) {
    option_sets.push_back(own(esslc_options_create()));
    esslc_options_set_target(option_sets.back().get(), target);
    esslc_options_set_reflect(option_sets.back().get(), true);
  }

  // The threads go first, so that they race for anything that is set up at its first use.
  std::array<Work, 4> works;
  std::latch start(works.size());
  std::vector<std::thread> threads;
  threads.reserve(works.size());
  for (Work& work : works) {
    threads.emplace_back([&] {
      start.arrive_and_wait();
      for (int round = 0; round < 5; ++round) work = work_through(option_sets);
    });
  }
  for (std::thread& thread : threads) thread.join();

  const Work alone = work_through(option_sets);
  CHECK(alone.translated >= 8);  // the program to all five, the compute shader to the first three
  for (const Work& work : works) CHECK(work.text == alone.text);
}

}  // namespace
}  // namespace esslc::test
