// The C API against the C++ one, on a program so small that the call's own cost shows most.
#include <benchmark/benchmark.h>
#include <esslc/compiler.h>

#include "tests/capi/support.h"

namespace esslc::test {
namespace {

void translate_from_cpp(benchmark::State& state) {
  Compiler compiler;
  const Options options = {.target = Target::glsl330, .reflect = state.range() != 0};
  const Source first = {vertex.name, vertex.text};
  const Source second = {fragment.name, fragment.text};
  while (state.KeepRunning()) {
    if (!compiler.translate(first, second, options).ok) state.SkipWithError("refused");
  }
}

void translate_from_c(benchmark::State& state) {
  const auto compiler = own(esslc_compiler_create(nullptr));
  const auto options = own(esslc_options_create());
  esslc_options_set_target(options.get(), ESSLC_TARGET_GLSL330);
  esslc_options_set_reflect(options.get(), state.range() != 0);
  while (state.KeepRunning()) {
    if (!own(esslc_translate_program(compiler.get(), &vertex, &fragment, options.get()))->ok) {
      state.SkipWithError("refused");
    }
  }
}

BENCHMARK(translate_from_cpp)->ArgName("reflect")->DenseRange(0, 1);
BENCHMARK(translate_from_c)->ArgName("reflect")->DenseRange(0, 1);

}  // namespace
}  // namespace esslc::test
