#include "translator/project/containers/containers.h"

#include <algorithm>

#include "translator/project/base/problem.h"
#include "translator/project/base/text.h"
#include "translator/project/containers/html.h"
#include "translator/project/containers/javascript.h"

namespace esslc::project {
namespace {

bool has_any_suffix(std::string_view path, std::initializer_list<std::string_view> suffixes) {
  return std::ranges::any_of(suffixes, [&](auto suffix) { return has_suffix(path, suffix); });
}

void set_places(std::vector<InlineShader>& shaders, std::string_view whole) {
  TextPlace place;
  const char* at = whole.data();
  char previous = 0;
  for (InlineShader& shader : shaders) {
    for (; at < shader.text.data(); previous = *at++) {
      if (*at == '\r' || (*at == '\n' && previous != '\r')) {
        place = {.line = place.line + 1};
      } else if (*at != '\n' && !is_utf8_continuation(*at)) {
        ++place.column;
      }
    }
    shader.place = place;
  }
}

}  // namespace

bool is_page(std::string_view path) { return has_any_suffix(path, {".html", ".htm"}); }

bool is_module(std::string_view path) {
  return has_any_suffix(path, {".glsl.js", ".glsl.mjs", ".glsl.ts"});
}

std::vector<InlineShader> shaders_in(std::string_view path, std::string_view text) {
  refuse_utf16(Problem::not_checked, path, text);
  text = without_byte_order_mark(text);
  std::vector<InlineShader> shaders =
      is_page(path) ? shaders_in_page(text) : shaders_in_module(text);
  set_places(shaders, text);
  if (is_page(path) || !shaders.empty()) return shaders;
  fail(Problem::not_checked, path, "the module has no template string",
       "write its shader between backticks, or add it to `exclude` in esslc.toml");
}

bool mentions_main(std::string_view text) {
  constexpr std::string_view name = "main";
  for (std::size_t at = text.find(name); at != std::string_view::npos;
       at = text.find(name, at + 1)) {
    if (trim_end(text.substr(0, at)).ends_with("void") &&
        trim_start(text.substr(at + name.size())).starts_with('(')) {
      return true;
    }
  }
  return false;
}

}  // namespace esslc::project
