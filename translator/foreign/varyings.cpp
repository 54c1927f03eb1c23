#include "translator/foreign/varyings.h"

#include <unordered_map>

#include "translator/rules/link.h"

namespace esslc::foreign {
namespace {

std::unordered_map<std::string_view, std::size_t> count_names(const Shader& shader) {
  std::unordered_map<std::string_view, std::size_t> counts;
  for (std::size_t i = 0; i < shader.size(); ++i) {
    if (is_name(shader[i])) ++counts[shader[i]];
  }
  return counts;
}

// Blocks are left out: their members may have the locations.
std::vector<std::size_t> inputs_without_location(const Shader& shader) {
  std::vector<std::size_t> names;
  bool is_input = false;
  bool has_location = false;
  for (std::size_t i = 0; i < shader.size(); ++i) {
    const std::string_view token = shader[i];
    if (shader.start_of_declaration(i) == i) is_input = has_location = false;
    if (shader.is_in_layout(i)) {
      has_location |= token == "location";
    } else if (is_one_of(token, {"(", "[", "{"}) && shader[i - 1] != "layout") {
      is_input &= token == "[";
      i = shader.closer_of(i);
    } else if (token == "in" || token == "varying") {
      is_input = true;
    } else if (is_input && !has_location && is_name(token) && shader[i - 1] != "in" &&
               is_one_of(shader[i + 1], {";", ",", "["})) {
      names.push_back(i);
    }
  }
  return names;
}

}  // namespace

void check_varyings(const Shader& vertex, const Shader& fragment, Diagnostics& diagnostics) {
  const auto in_vertex = count_names(vertex);
  const auto in_fragment = count_names(fragment);
  for (const std::size_t input : inputs_without_location(fragment)) {
    const std::string_view name = fragment[input];
    if (in_fragment.at(name) > 1 && !in_vertex.contains(name) && !name.starts_with("gl_")) {
      diagnostics.report(rules::link_varying_missing, fragment.location(input), name);
    }
  }
}

}  // namespace esslc::foreign
