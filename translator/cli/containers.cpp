#include "translator/cli/containers.h"

#include <gumbo.h>

#include <algorithm>
#include <array>
#include <memory_resource>

#include <fmt/core.h>

#include "translator/cli/problem.h"
#include "translator/cli/text.h"

namespace esslc::cli {
namespace {

constexpr auto npos = std::string_view::npos;
constexpr std::ptrdiff_t most_unclosed_tags = 10000;  // Gumbo takes time by the square of the depth

bool has_any_suffix(std::string_view path, std::initializer_list<std::string_view> suffixes) {
  return std::ranges::any_of(suffixes, [&](auto suffix) { return has_suffix(path, suffix); });
}

std::optional<Stage> stage_told_by(std::string_view label) {
  const auto word = find_stage_word(label);
  return word ? std::optional(word->stage) : std::nullopt;
}

// The types under which tutorials keep a browser from running a script.
bool names_a_shader_type(std::string_view lower_case_text) {
  return contains(lower_case_text, "x-shader") || contains(lower_case_text, "notjs") ||
         contains(lower_case_text, "glsl");
}

std::string attribute(const GumboElement& element, const char* name) {
  const GumboAttribute* found = gumbo_get_attribute(&element.attributes, name);
  return found ? found->value : "";
}

const GumboNode* child(const GumboElement& element, unsigned index) {
  return static_cast<const GumboNode*>(element.children.data[index]);
}

std::optional<InlineShader> shader_in_script(const GumboElement& script) {
  const std::string type = lower_case(attribute(script, "type"));
  if (!names_a_shader_type(type) || script.children.length == 0) return std::nullopt;
  const GumboNode* content = child(script, 0);
  if (content->type != GUMBO_NODE_TEXT) return std::nullopt;
  const GumboStringPiece text = content->v.text.original_text;
  // A page whose #version stands below the tag works only if it trims the text, so assume it does.
  InlineShader shader{.label = attribute(script, "id"),
                      .text = trim_start({text.data, text.length}),
                      .stage = stage_told_by(type)};
  if (!shader.stage) shader.stage = stage_told_by(shader.label);
  return shader;
}

// The offset of the quote that closes the string which opens at `start`.
std::size_t end_of_string(std::string_view code, std::size_t start) {
  const char quote = code[start];
  std::size_t at = start + 1;
  while (at < code.size() && code[at] != quote && (quote == '`' || code[at] != '\n')) {
    at += code[at] == '\\' ? 2 : 1;
  }
  return std::min(at, code.size());
}

std::size_t after(std::string_view code, std::string_view end, std::size_t start) {
  const std::size_t found = code.find(end, start);
  return found == npos ? code.size() : found + end.size();
}

std::ptrdiff_t unclosed_tags(std::string_view html) {
  std::ptrdiff_t open = 0;
  std::ptrdiff_t most = 0;
  for (std::size_t at = 0; at + 1 < html.size(); ++at) {
    const std::string_view pair = html.substr(at, 2);
    if (pair == "</" || pair == "/>") open = std::max<std::ptrdiff_t>(open - 1, 0);
    if (pair[0] == '<' && is_identifier(pair.substr(1))) most = std::max(most, ++open);
  }
  return most;
}

std::vector<InlineShader> shaders_in_page(std::string_view path, std::string_view html) {
  std::vector<InlineShader> shaders;
  if (!names_a_shader_type(lower_case(html))) return shaders;

  if (unclosed_tags(html) > most_unclosed_tags) {
    fail(Problem::file_too_large, path,
         fmt::format("the page has more than {} unclosed tags", most_unclosed_tags));
  }

  // Gumbo would free its tree by recursion, as deep as the page nests.
  std::pmr::monotonic_buffer_resource memory;
  GumboOptions options = kGumboDefaultOptions;
  options.userdata = &memory;
  options.allocator = [](void* arena, std::size_t size) {
    return static_cast<std::pmr::memory_resource*>(arena)->allocate(size + 1);
  };
  options.deallocator = [](void*, void*) {};
  options.max_errors = 0;

  std::vector<const GumboNode*> unvisited{
      gumbo_parse_with_options(&options, html.data(), html.size())->root};
  while (!unvisited.empty()) {
    const GumboNode* node = unvisited.back();
    unvisited.pop_back();
    if (node->type != GUMBO_NODE_ELEMENT && node->type != GUMBO_NODE_TEMPLATE) continue;
    const GumboElement& element = node->v.element;
    if (element.tag != GUMBO_TAG_SCRIPT) {
      for (unsigned i = 0; i < element.children.length; ++i) unvisited.push_back(child(element, i));
    } else if (auto shader = shader_in_script(element)) {
      shaders.push_back(std::move(*shader));
    }
  }
  std::ranges::sort(shaders, {}, [](const InlineShader& shader) { return shader.text.data(); });
  return shaders;
}

std::vector<InlineShader> shaders_in_module(std::string_view javascript) {
  std::vector<InlineShader> shaders;
  std::string_view name;  // the latest word before `=` or `:` in this statement
  std::string_view word;
  for (std::size_t at = 0; at < javascript.size();) {
    const std::string_view rest = javascript.substr(at);
    if (rest.starts_with("//") || rest.starts_with("/*")) {
      at = after(javascript, rest[1] == '/' ? "\n" : "*/", at + 2);
    } else if (rest[0] == '`' || rest[0] == '"' || rest[0] == '\'') {
      const std::size_t end = end_of_string(javascript, at);
      const std::string_view text = javascript.substr(at + 1, end - at - 1);
      if (rest[0] == '`') {
        shaders.push_back({.label = std::string(name),
                           .text = text,
                           .stage = stage_told_by(name),
                           .is_computed = contains(text, "${")});
      }
      name = word = {};
      at = end + 1;
    } else if (is_name_character(rest[0])) {
      word = {rest.begin(), std::ranges::find_if_not(rest, is_name_character)};
      at += word.size();
    } else {
      if ((rest[0] == '=' || rest[0] == ':') && word != "string") name = word;
      if (rest[0] == ';') name = {};
      ++at;
    }
  }
  return shaders;
}

void set_places(std::vector<InlineShader>& shaders, std::string_view whole) {
  TextPlace place;
  const char* at = whole.data();
  char previous = 0;
  for (InlineShader& shader : shaders) {
    for (; at < shader.text.data(); previous = *at++) {
      if (*at == '\r' || (*at == '\n' && previous != '\r')) {
        place = {.line = place.line + 1};
      } else if (*at != '\n' && (*at & 0xC0) != 0x80) {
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
  std::vector<InlineShader> shaders =
      is_page(path) ? shaders_in_page(path, text) : shaders_in_module(text);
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

std::optional<StageWord> find_stage_word(std::string_view label) {
  constexpr std::array<std::string_view, 6> words{"vertex", "fragment", "vert", "frag", "vs", "fs"};
  const std::string lower = lower_case(label);
  const auto starts_a_word = [&](std::size_t at) {
    return at == 0 || lower[at - 1] < 'a' || lower[at - 1] > 'z' || label[at] != lower[at];
  };
  // The last one decides: "vertex-colours-fs".
  for (std::size_t at = lower.size(); at-- > 0;) {
    for (std::size_t i = 0; i < words.size(); ++i) {
      const std::string_view word = words[i];
      const bool is_unmistakable = word.size() > 4;
      if (lower.compare(at, word.size(), word) == 0 && (is_unmistakable || starts_a_word(at))) {
        return StageWord{i % 2 == 0 ? Stage::vertex : Stage::fragment,
                         std::string(lower).erase(at, word.size()), i / 2};
      }
    }
  }
  return std::nullopt;
}

}  // namespace esslc::cli
