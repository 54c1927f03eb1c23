#include "translator/project/plan/reach.h"

#include <algorithm>
#include <string>
#include <unordered_set>

#include "translator/base/include_search.h"
#include "translator/project/base/text.h"
#include "translator/project/config/settings.h"
#include "translator/project/containers/glsl_text.h"

namespace esslc::project {
namespace {

// Whether `void main(` stands in the text, or in a file that it includes.
bool reaches_main(const Includes& includes, std::string_view name, std::string_view text,
                  std::unordered_set<std::string>& seen) {
  constexpr std::size_t most_files = 256;  // which also bounds the recursion
  if (mentions_main(text) || seen.size() > most_files) return true;
  return std::ranges::any_of(include_lines(text), [&](std::string_view line) {
    const auto request = parse_include(line, name);
    const std::shared_ptr<const File> file = request ? includes.find(*request) : nullptr;
    return file && seen.insert(file->name).second &&
           reaches_main(includes, file->name, file->text, seen);
  });
}

}  // namespace

std::vector<std::string_view> include_lines(std::string_view text) {
  constexpr std::string_view directive = "include";
  std::vector<std::string_view> lines;
  while (!text.empty()) {
    take_until(text, '#');
    text = trim_start(text);
    while (text.starts_with("/*") && contains(text, "*/")) {
      text = trim_start(text.substr(text.find("*/") + 2));
    }
    if (!text.starts_with(directive)) continue;
    text.remove_prefix(directive.size());
    lines.push_back(trim_start(text.substr(0, text.find_first_of("\r\n"))));
  }
  return lines;
}

std::optional<IncludeRequest> parse_include(std::string_view line, std::string_view includer) {
  const auto name = include_name_in(line);
  return name ? std::optional(name->request_from(includer)) : std::nullopt;
}

bool has_main(const Shader& shader, std::string_view text) {
  const Includes& includes = shader.settings->includes;
  std::unordered_set<std::string> seen;
  return reaches_main(includes, shader.path, text, seen) ||
         std::ranges::any_of(shader.settings->preludes(shader.stage), [&](const File& prelude) {
           return reaches_main(includes, prelude.name, prelude.text, seen);
         });
}

}  // namespace esslc::project
