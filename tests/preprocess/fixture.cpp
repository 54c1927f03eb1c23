#include "tests/preprocess/fixture.h"

#include <sstream>

namespace esslc::test {

Preprocessing::Preprocessing() {
  Preprocessor::add_names(names);
  names.keep_current_names();
  options.read_include = [this](const IncludeRequest& request) -> std::optional<File> {
    const auto found = files.find(request.name);
    if (found == files.end()) return {};
    return File{found->first, found->second};
  };
}

// Gives the errors.
std::string Preprocessing::run(std::string_view text, std::string* out,
                               const TextOptions& text_options) {
  sources.clear();
  names.clear();
  source.text = text;
  Diagnostics collector(sources);
  collector.start(options, source.name);
  try {
    shader = out != nullptr
                 ? preprocessor.run_to_text(source, options, collector, *out, text_options)
                 : preprocessor.run(source, options, collector);
  } catch (const Abandoned&) {
    shader = {};
  }
  diagnostics = collector.take();
  std::string codes;
  for (const Diagnostic& diagnostic : diagnostics) {
    if (diagnostic.severity == Severity::error) codes += ' ' + diagnostic.code;
  }
  return codes.empty() ? codes : "error:" + codes;
}

std::string Preprocessing::tokens(std::string_view text) {
  std::string result = run(text, nullptr, {});
  if (!result.empty()) return result;
  for (const Token& token : shader.tokens.first(shader.tokens.size() - 1)) {
    if (!result.empty()) result += ' ';
    result += token.length == 0 ? std::to_string(token.value)
                                : std::string(sources.spelling_at(token.location));
  }
  return result;
}

std::string Preprocessing::text(std::string_view text, const TextOptions& text_options) {
  std::string out;
  const std::string errors = run(text, &out, text_options);
  return errors.empty() ? out : errors;
}

std::string Preprocessing::flat_text(std::string_view text) {
  std::istringstream lines(this->text(text));
  std::string result;
  if (lines.peek() == '#') lines.ignore(100, '\n');
  for (std::string word; lines >> word;) result += (result.empty() ? "" : " ") + word;
  return result;
}

bool Preprocessing::holds(const std::string& condition) {
  const std::string result = tokens("#if " + condition + "\nyes\n#endif");
  CHECK_MESSAGE(!result.starts_with("error"), condition);
  return result == "yes";
}

}  // namespace esslc::test
