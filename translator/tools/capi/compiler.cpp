#include <algorithm>
#include <array>
#include <type_traits>

#include <esslc/compiler.h>
#include <esslc/esslc.h>

#include "translator/tools/capi/enums.h"
#include "translator/tools/capi/options.h"
#include "translator/tools/capi/views.h"

using namespace esslc;
using namespace esslc::capi;

struct esslc_compiler {
  Compiler compiler;
  Options defaults;
};

namespace {

// What a call hands out: the view, and behind it all that it points to.
template <typename View, typename Value>
struct Owner : View {
  template <typename Make>
  explicit Owner(const Make& make) : value(make()) {
    static_cast<View&>(*this) = view_of(value, memory);
  }

  Value value;
  std::pmr::monotonic_buffer_resource memory{std::pmr::new_delete_resource()};
};

constexpr esslc_diagnostic error_of(const char* code, const char* message) {
  return {.severity = ESSLC_SEVERITY_ERROR,
          .code = code,
          .message = message,
          .position = {.file = "esslc", .excerpt = ""},
          .help = ""};
}

// In the order of Failure.
constexpr std::array failure_errors = {
    error_of("invalid-argument",
             "this call, or a setter of its options, was given a null pointer or a number that is "
             "not in its enum"),
    error_of("out-of-memory", "memory has run out"),
    error_of("internal-error", "an exception was thrown, by the library or by the include reader"),
};

// Constant results, since a failure must be told without memory.
template <typename View>
constexpr auto failed_results = [] {
  std::array<View, failure_errors.size()> results{};
  for (size_t i = 0; i < results.size(); ++i) {
    results[i].diagnostics = &failure_errors[i];
    results[i].diagnostic_count = 1;
    if constexpr (std::is_same_v<View, esslc_result>) results[i].output = "";
    if constexpr (std::is_same_v<View, esslc_program_result>) {
      results[i].vertex.output = results[i].fragment.output = "";
    }
  }
  return results;
}();

const Options& unless_spoilt(const esslc_options& options) {
  if (options.failure) throw Failure{*options.failure};
  return options.options;
}

Source source_of(const esslc_source* pointer) {
  const esslc_source& given = *required(pointer);
  Source source = {.name = given.name ? given.name : "",
                   .text = text_at(given.text, given.size),
                   .first_line = std::max(given.first_line, 1U),
                   .first_column = std::max(given.first_column, 1U)};
  if (given.stage != ESSLC_STAGE_UNKNOWN) source.stage = required(Stages::from_c(given.stage));
  if (given.stage_options) {
    const Options& own = unless_spoilt(*given.stage_options);
    source.macros = own.macros;
    source.preludes = own.preludes;
  }
  return source;
}

std::vector<Source> sources_of(const esslc_source* stages, size_t count) {
  std::vector<Source> sources;
  sources.reserve(count);
  for (size_t i = 0; i < count; ++i) sources.push_back(source_of(required(stages) + i));
  return sources;
}

template <typename View, typename Call>
const View* run(esslc_compiler* compiler, const esslc_options* options, Call call) {
  using Value = std::invoke_result_t<Call, Compiler&, const Options&>;
  const View* result = nullptr;
  const std::optional<Failure> failure = attempt([&] {
    esslc_compiler& own = *required(compiler);
    const Options& chosen = options ? unless_spoilt(*options) : own.defaults;
    result = new Owner<View, Value>([&] { return call(own.compiler, chosen); });
  });
  return failure ? &failed_results<View>[static_cast<size_t>(*failure)] : result;
}

template <typename Value, typename View>
void destroy(const View* result) {
  const auto is_it = [&](const View& failed) { return &failed == result; };
  if (std::ranges::none_of(failed_results<View>, is_it)) {
    delete static_cast<const Owner<View, Value>*>(result);
  }
}

}  // namespace

esslc_compiler* esslc_compiler_create(const esslc_bridge* bridge) {
  esslc_compiler* compiler = nullptr;
  attempt(
      [&] { compiler = new esslc_compiler{Compiler(reinterpret_cast<const Bridge*>(bridge))}; });
  return compiler;
}

void esslc_compiler_destroy(esslc_compiler* compiler) { delete compiler; }

const esslc_result* esslc_preprocess(esslc_compiler* compiler, const esslc_source* source,
                                     const esslc_options* options) {
  return run<esslc_result>(compiler, options, [&](Compiler& c, const Options& o) {
    return c.preprocess(source_of(source), o);
  });
}

const esslc_result* esslc_bundle(esslc_compiler* compiler, const esslc_source* source,
                                 const esslc_options* options) {
  return run<esslc_result>(compiler, options, [&](Compiler& c, const Options& o) {
    return c.bundle(source_of(source), o);
  });
}

const esslc_result* esslc_check(esslc_compiler* compiler, const esslc_source* source,
                                const esslc_options* options) {
  return run<esslc_result>(compiler, options, [&](Compiler& c, const Options& o) {
    return c.check(source_of(source), o);
  });
}

const esslc_result* esslc_translate(esslc_compiler* compiler, const esslc_source* source,
                                    const esslc_options* options) {
  return run<esslc_result>(compiler, options, [&](Compiler& c, const Options& o) {
    return c.translate(source_of(source), o);
  });
}

void esslc_result_destroy(const esslc_result* result) { destroy<Result>(result); }

const esslc_program_result* esslc_check_program(esslc_compiler* compiler,
                                                const esslc_source* vertex,
                                                const esslc_source* fragment,
                                                const esslc_options* options) {
  return run<esslc_program_result>(compiler, options, [&](Compiler& c, const Options& o) {
    return c.check(source_of(vertex), source_of(fragment), o);
  });
}

const esslc_program_result* esslc_translate_program(esslc_compiler* compiler,
                                                    const esslc_source* vertex,
                                                    const esslc_source* fragment,
                                                    const esslc_options* options) {
  return run<esslc_program_result>(compiler, options, [&](Compiler& c, const Options& o) {
    return c.translate(source_of(vertex), source_of(fragment), o);
  });
}

void esslc_program_result_destroy(const esslc_program_result* result) {
  destroy<ProgramResult>(result);
}

const esslc_stages_result* esslc_check_stages(esslc_compiler* compiler, const esslc_source* stages,
                                              size_t count, const esslc_options* options) {
  return run<esslc_stages_result>(compiler, options, [&](Compiler& c, const Options& o) {
    return c.check_stages(sources_of(stages, count), o);
  });
}

const esslc_stages_result* esslc_translate_stages(esslc_compiler* compiler,
                                                  const esslc_source* stages, size_t count,
                                                  const esslc_options* options) {
  return run<esslc_stages_result>(compiler, options, [&](Compiler& c, const Options& o) {
    return c.translate_stages(sources_of(stages, count), o);
  });
}

void esslc_stages_result_destroy(const esslc_stages_result* result) {
  destroy<StagesResult>(result);
}
