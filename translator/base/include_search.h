#pragma once

#include <algorithm>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <esslc/options.h>

// How an #include names its file, and where that file may lie. The library and the command, which
// has a reader of its own, both go by this.
namespace esslc {

struct IncludeName {
  std::string_view spelling;  // with its quotes or angle brackets, if it has any
  std::string_view name;

  bool is_angled() const { return spelling.starts_with('<'); }
  IncludeRequest request_from(std::string_view includer) const {
    return {name, includer, is_angled()};
  }
};

// Reads the "a", <a>, 'a' or bare ./a that the text starts with, from its first line.
constexpr std::optional<IncludeName> include_name_in(std::string_view text) {
  using namespace std::string_view_literals;
  if (text.empty()) return {};
  if (text[0] == '"' || text[0] == '\'' || text[0] == '<') {
    const char stops[] = {text[0] == '<' ? '>' : text[0], '\0', '\r', '\n'};
    const std::size_t end = text.find_first_of({stops, std::size(stops)}, 1);
    if (end == text.npos || text[end] != stops[0]) return {};
    return IncludeName{text.substr(0, end + 1), text.substr(1, end - 1)};
  }
  text = text.substr(0, text.find_first_of(" \t\v\f\r\n\0;<>\"'"sv));
  text = text.substr(0, std::min(text.find("//"), text.find("/*")));
  if (text.empty()) return {};
  return IncludeName{text, text};
}

struct IncludePlace {
  std::string_view folder;
  std::string name;
};

// In the order in which to try them. As in C, `#include "a"` starts in the includer's own folder.
// As in bundlers, "a" may be a.glsl, and "/a" may start at one of the folders or at the project's
// root. `<a>` is taken as it stands, so that no file of the project hides an engine's chunk.
inline std::vector<IncludePlace> places_of_include(const IncludeRequest& request,
                                                   std::string_view includers_folder,
                                                   std::span<const std::string> folders,
                                                   std::optional<std::string_view> root = {}) {
  const std::string_view name = request.name;
  const bool may_lack_suffix = !request.is_angled && !name.ends_with(".glsl");
  std::vector<IncludePlace> places;
  const auto add = [&](std::string_view folder, std::string_view path) {
    places.push_back({folder, std::string(path)});
    if (may_lack_suffix) places.push_back({folder, std::string(path) + ".glsl"});
  };
  // So does </a> at the folders, by GL_ARB_shading_language_include.
  const bool is_from_root = name.starts_with('/') && !name.starts_with("//");
  if (!request.is_angled) add(includers_folder, name);
  for (const std::string& folder : folders) add(folder, name.substr(is_from_root ? 1 : 0));
  if (is_from_root && request.is_angled && !folders.empty()) add(folders[0], name);
  if (is_from_root && root && !request.is_angled) add(*root, name.substr(1));
  return places;
}

}  // namespace esslc
