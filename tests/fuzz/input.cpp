#include "tests/fuzz/input.h"

#include <algorithm>
#include <stdexcept>
#include <string>
#include <vector>

#include <esslc/bridge.h>

#include "translator/target/target.h"

namespace esslc::test {
namespace {

// Deals out the digits of a number, in mixed bases.
class Choices {
 public:
  explicit Choices(std::uint64_t seed) : rest_(seed * 0x9E3779B97F4A7C15U >> 20) {}

  template <class T>
  T up_to(T last) {
    const std::uint64_t count = static_cast<std::uint64_t>(last) + 1;
    const std::uint64_t choice = rest_ % count;
    rest_ /= count;
    return static_cast<T>(choice);
  }
  bool one_in(int count) { return up_to(count - 1) == 0; }

 private:
  std::uint64_t rest_;
};

Options choose_options(Choices& choices, std::string_view second_file) {
  Options options;
  options.target = choices.up_to(last_target);
  options.draw_id = choices.up_to(DrawIdMode::attribute);
  if (choices.one_in(3)) options.profile = choices.up_to(Profile::gles);
  if (choices.one_in(4)) options.extensions.choice = Extensions::Choice::all;
  if (choices.one_in(4)) options.preludes.push_back({"prelude", std::string(second_file)});
  options.minimum_limits = choices.one_in(8);
  options.guarded = !choices.one_in(4);
  options.minify = choices.one_in(4);
  options.flip_y = choices.one_in(2);
  options.line_directives = choices.one_in(4);
  options.reflect = choices.one_in(2);
  options.include_once = choices.one_in(4);
  options.read_include = [second_file](const IncludeRequest& request) {
    return File{std::string(request.name), std::string(second_file)};
  };
  return options;
}

void require(bool holds, const char* promise) {
  if (!holds) throw std::logic_error(std::string("broken promise: ") + promise);
}

void check_diagnostics(const Result& result) {
  const bool has_error = std::ranges::any_of(
      result.diagnostics, [](const Diagnostic& each) { return each.severity == Severity::error; });
  require(result.ok != has_error, "a shader is refused exactly when it has an error");
  for (const Diagnostic& diagnostic : result.diagnostics) {
    require(render(diagnostic).find('\x1b') == std::string::npos, "messages are plain text");
  }
}

std::vector<Source> stages_in(std::string_view text, Choices& choices) {
  if (const std::size_t cut = text.find(stage_separator); cut != std::string_view::npos) {
    return {{"vertex", text.substr(0, cut), Stage::vertex},
            {"fragment", text.substr(cut + 1), Stage::fragment}};
  }
  const bool is_vertex = text.find("gl_Position") != std::string_view::npos || choices.one_in(8);
  return {{"shader", text, is_vertex ? Stage::vertex : Stage::fragment}};
}

}  // namespace

InputResult run_input(std::string_view input) {
  // They are reused, so that state left by one input meets the next. Without the bridge, other
  // versions of GLSL do not spend the run's time in glslang.
  static Compiler plain;
  static Compiler bridged(bridge());

  const std::size_t cut = std::min(input.find(file_separator), input.size());
  Choices choices(input.size());
  const Options options = choose_options(choices, input.substr(cut));
  const std::vector<Source> stages = stages_in(input.substr(0, cut), choices);
  Compiler& compiler = row_of(options.target).is_cross_compiled() ? bridged : plain;

  for (const Source& stage : stages) {
    check_diagnostics(compiler.preprocess(stage, options));
    check_diagnostics(compiler.bundle(stage, options));
  }
  StagesResult program = compiler.translate_stages(stages, options);
  for (const Result& stage : program.stages) {
    check_diagnostics(stage);
    require(program.ok != stage.output.empty(), "every stage has output, or none and an error");
  }
  return {options.target, std::move(program)};
}

}  // namespace esslc::test
