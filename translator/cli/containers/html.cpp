#include "translator/cli/containers/html.h"

#include <gumbo.h>

#include <algorithm>
#include <memory_resource>

#include <fmt/format.h>

#include "translator/cli/base/problem.h"
#include "translator/cli/base/text.h"
#include "translator/cli/containers/stage_words.h"

namespace esslc::cli {
namespace {

constexpr std::ptrdiff_t most_unclosed_tags = 10000;  // Gumbo takes time by the square of the depth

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

}  // namespace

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

}  // namespace esslc::cli
