#include <algorithm>

#include <esslc/enums.h>

#include "translator/base/characters.h"

namespace esslc {
namespace {

struct StageWord {
  std::string_view word;
  Stage stage;
};

constexpr StageWord stage_words[] = {
    {"vert", Stage::vertex},         {"frag", Stage::fragment},
    {"vs", Stage::vertex},           {"fs", Stage::fragment},
    {"vsh", Stage::vertex},          {"fsh", Stage::fragment},
    {"vertex", Stage::vertex},       {"fragment", Stage::fragment},
    {"vshader", Stage::vertex},      {"fshader", Stage::fragment},
    {"glslv", Stage::vertex},        {"glslf", Stage::fragment},
    {"tesc", Stage::tess_control},   {"tese", Stage::tess_evaluation},
    {"geom", Stage::geometry},       {"comp", Stage::compute},
    {"task", Stage::task},           {"mesh", Stage::mesh},
    {"rgen", Stage::ray_generation}, {"rint", Stage::intersection},
    {"rahit", Stage::any_hit},       {"rchit", Stage::closest_hit},
    {"rmiss", Stage::miss},          {"rcall", Stage::callable},
};

bool is_upper_case(char c) { return lower_case(c) != c; }

// `word` is in lower case, and the text in any.
bool remove_ending(std::string_view& text, std::string_view word) {
  if (text.size() < word.size()) return false;
  const std::size_t start = text.size() - word.size();
  if (!std::ranges::equal(text.substr(start), word, {}, lower_case)) return false;
  text = text.substr(0, start);
  return true;
}

// Whether the stage's word, which follows `stem` in `path`, is a word of its own: sky_vs.glsl,
// SkyVS.glsl and vertex.glsl, but not cliffs.glsl.
std::optional<std::string_view> stem_before_word(std::string_view path, std::string_view stem) {
  if (stem.empty() || stem.ends_with('/') || stem.ends_with('\\')) return stem;
  if (stem.ends_with('_') || stem.ends_with('-')) return stem.substr(0, stem.size() - 1);
  if (!is_upper_case(path[stem.size()])) return {};

  const std::string_view file = stem.substr(stem.find_last_of("/\\") + 1);
  const bool is_camel_case = !is_upper_case(stem.back()) || !is_upper_case(path[stem.size() + 1]) ||
                             std::ranges::any_of(file, [](char c) { return c >= 'a' && c <= 'z'; });
  const bool is_all_capitals = is_upper_case(path.back());
  return is_camel_case || !is_all_capitals ? std::optional(stem) : std::nullopt;
}

}  // namespace

std::optional<StageInName> stage_in_name(std::string_view path) {
  std::string_view name = path;
  const bool has_suffix = remove_ending(name, ".glsl") || remove_ending(name, ".essl");
  for (const auto& [word, stage] : stage_words) {
    std::string_view stem = name;
    if (!remove_ending(stem, word)) continue;
    if (remove_ending(stem, ".")) return StageInName{stage, stem};
    // The other stages' words are too common in the names of includes: skinned_mesh.glsl.
    if (!has_suffix || stage > Stage::fragment) continue;
    if (const auto own_stem = stem_before_word(path, stem)) return StageInName{stage, *own_stem};
  }
  return {};
}

}  // namespace esslc
