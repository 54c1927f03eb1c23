#include <fmt/format.h>

#include <algorithm>

#include <esslc/compiler.h>

#include "tests/bench/comparison.h"

namespace esslc::bench {
namespace {

constexpr int series_size = 1000;

// Shaders with the same preludes, each with its own text and its own value of VARIANT, if any.
struct Series {
  std::string title;
  Options options;
  std::vector<std::string> texts;
  std::vector<std::vector<MacroOption>> macros;
  double goal = 0;

  bool check(bool keeps_compiler) const {
    Compiler compiler;
    bool are_accepted = true;
    for (std::size_t index = 0; index < series_size; ++index) {
      if (!keeps_compiler) compiler = Compiler();
      const Source source{.name = "series.frag",
                          .text = texts[index % texts.size()],
                          .macros = macros[index % macros.size()]};
      are_accepted &= compiler.check(source, options).ok;
    }
    return are_accepted;
  }
};

// The shader reads the macro just before the first `place`.
Series variants(std::string title, std::string text, std::string_view place, double goal) {
  text.insert(text.find(place), "const int variant = VARIANT;\n");
  Series series{.title = std::move(title), .texts = {text}, .goal = goal};
  for (int index = 0; index < series_size; ++index) {
    series.macros.push_back({{"VARIANT", std::to_string(index)}});
  }
  return series;
}

Series behind_prelude(std::string text) {
  text.insert(text.find("main()"), "shade_");
  Series series{
      .title = "prelude", .options = {.preludes = {{"prelude", text}}}, .macros = {{}}, .goal = 2};
  for (int index = 0; index < series_size; ++index) {
    series.texts.push_back(fmt::format(
        "uniform float edge{0};\nvoid main() {{\n  if (gl_FragCoord.x < edge{0} * {0}.0) discard;\n"
        "  shade_main();\n}}\n",
        index));
  }
  return series;
}

}  // namespace

std::vector<Comparison> register_sharing() {
  const std::vector<Shader> shaders = read_shaders({ESSLC_SHADERS});
  const auto size_of = [](const Shader& shader) { return shader.text.size(); };
  const std::string text = std::ranges::max(shaders, {}, size_of).text;

  std::vector<Comparison> rows;
  for (const Series& series :
       {variants("variants", text, "void main()", 2),
        variants("variants-early", text, "precision ", 0), behind_prelude(text)}) {
    Comparison row{series.title, series.title + "/esslc", series.title + "/afresh"};
    if (!is_wanted(row.measured)) continue;
    row.input_count = series.check(true) ? series_size : 0;
    row.bytes = series_size * text.size();
    row.goal = series.goal;
    register_timing(row.measured, [series] { series.check(true); });
    register_timing(row.reference, [series] { series.check(false); });
    rows.push_back(std::move(row));
  }
  return rows;
}

}  // namespace esslc::bench
