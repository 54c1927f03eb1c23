// A libFuzzer target. The input is a shader, so any folder of shaders seeds it, and its length
// picks the options. What follows a form feed is also the text of the prelude and of every include.

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include <esslc/compiler.h>

namespace {

using namespace esslc;

// Deals out the digits of a number, in mixed bases.
class Choices {
 public:
  explicit Choices(std::size_t seed) : rest_(seed * 0x9E3779B97F4A7C15U >> 20) {}

  template <class T>
  T up_to(T last) {
    const std::size_t count = static_cast<std::size_t>(last) + 1;
    const std::size_t choice = rest_ % count;
    rest_ /= count;
    return static_cast<T>(choice);
  }
  bool one_in(int count) { return up_to(count - 1) == 0; }

 private:
  std::size_t rest_;
};

Options choose_options(Choices& choices, std::string_view second_file) {
  Options options;
  options.target = choices.up_to(Target::spirv);
  options.draw_id = choices.up_to(DrawIdMode::attribute);
  if (choices.one_in(3)) options.profile = choices.up_to(Profile::gles);
  if (choices.one_in(4)) options.extensions.choice = Extensions::Choice::all;
  if (choices.one_in(4)) options.preludes.push_back({"prelude", std::string(second_file)});
  options.minimum_limits = choices.one_in(8);
  options.guarded = !choices.one_in(4);
  options.minify = choices.one_in(4);
  options.line_directives = choices.one_in(4);
  options.reflect = choices.one_in(2);
  options.read_include = [second_file](const IncludeRequest& request) {
    return File{std::string(request.name), std::string(second_file)};
  };
  return options;
}

void require(bool holds, const char* promise) {
  if (holds) return;
  std::fprintf(stderr, "broken promise: %s\n", promise);
  std::abort();
}

void check_diagnostics(const Result& result) {
  const bool has_error = std::ranges::any_of(
      result.diagnostics, [](const Diagnostic& each) { return each.severity == Severity::error; });
  require(result.ok != has_error, "a shader is refused exactly when it has an error");
  for (const Diagnostic& diagnostic : result.diagnostics) {
    require(render(diagnostic).find('\x1b') == std::string::npos, "messages are plain text");
  }
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static Compiler compiler;  // reused, so that state left by one input meets the next
  const std::string_view input(reinterpret_cast<const char*>(data), size);
  const std::size_t cut = std::min(input.find('\f'), size);
  Choices choices(size);
  const bool is_vertex = input.find("gl_Position") != input.npos || choices.one_in(8);
  const Source source{"shader", input.substr(0, cut), is_vertex ? Stage::vertex : Stage::fragment};
  const Options options = choose_options(choices, input.substr(cut));

  check_diagnostics(compiler.preprocess(source, options));
  const Result translated = compiler.translate(source, options);
  check_diagnostics(translated);
  require(translated.ok || translated.output.empty(), "a refused shader has no output");
  return 0;
}
