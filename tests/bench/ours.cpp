#include <memory>

#include <esslc/bridge.h>
#include <esslc/compiler.h>
#include <esslc/esslc.h>

#include "tests/bench/sides.h"

namespace esslc::bench {
namespace {

Source source_of(const Shader& shader) { return {shader.name, shader.text, shader.stage}; }

esslc_source c_source_of(const Shader& shader) {
  return {shader.name.c_str(), shader.text.data(), shader.text.size(),
          shader.stage == Stage::vertex ? ESSLC_STAGE_VERTEX : ESSLC_STAGE_FRAGMENT};
}

// `call` takes a compiler and one source, or two.
template <class Call>
Side side_for(const Call& call) {
  return {"esslc", [call, compiler = std::make_shared<Compiler>(bridge())](const Input& input) {
            return input.size() == 1 ? call(*compiler, source_of(input[0]))
                                     : call(*compiler, source_of(input[0]), source_of(input[1]));
          }};
}

template <class View>
bool verdict_of(const View* result, void (*destroy)(const View*)) {
  const bool ok = result->ok;
  destroy(result);
  return ok;
}

}  // namespace

Side preprocessing() {
  return side_for([options = Options()](Compiler& compiler, const auto&... sources) {
    return (compiler.preprocess(sources, options).ok && ...);
  });
}

Side checking(const Options& options) {
  return side_for([options](Compiler& compiler, const auto&... sources) {
    return compiler.check(sources..., options).ok;
  });
}

Side translating(const Options& options) {
  return side_for([options](Compiler& compiler, const auto&... sources) {
    return compiler.translate(sources..., options).ok;
  });
}

Side translating_from_c(bool reflects) {
  const std::shared_ptr<esslc_compiler> compiler(esslc_compiler_create(nullptr),
                                                 esslc_compiler_destroy);
  const std::shared_ptr<esslc_options> options(esslc_options_create(), esslc_options_destroy);
  esslc_options_set_reflect(options.get(), reflects);
  return {"c", [compiler, options](const Input& input) {
            const esslc_source first = c_source_of(input[0]);
            if (input.size() == 1) {
              return verdict_of(esslc_translate(compiler.get(), &first, options.get()),
                                esslc_result_destroy);
            }
            const esslc_source second = c_source_of(input[1]);
            return verdict_of(
                esslc_translate_program(compiler.get(), &first, &second, options.get()),
                esslc_program_result_destroy);
          }};
}

Side translating_afresh() {
  return {"afresh", [](const Input& input) { return translate(source_of(input[0])).ok; }};
}

}  // namespace esslc::bench
