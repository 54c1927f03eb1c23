#include "translator/project/containers/stage_words.h"

#include <algorithm>
#include <array>

#include "translator/project/base/text.h"

namespace esslc::project {
namespace {

// In pairs, with the longer of two that start alike first.
constexpr auto stage_spellings = std::to_array<std::string_view>(
    {"vertex", "fragment", "vshader", "fshader", "vert", "frag", "vsh", "fsh", "vs", "fs"});
constexpr std::size_t longest_ambiguous_spelling = 4;

// Takes off the words that only say that something is a shader's text.
std::string_view without_filler(std::string_view text) {
  constexpr auto fillers = std::to_array<std::string_view>(
      {"_", "-", "shader", "source", "src", "code", "text", "string", "str", "glsl"});
  for (const auto* filler = fillers.data(); filler != fillers.data() + fillers.size();) {
    if (!text.starts_with(*filler)) {
      ++filler;
      continue;
    }
    text.remove_prefix(filler->size());
    filler = fillers.data();
  }
  return text;
}

// Whether one word ends and another starts there, as in "sky_fs", "skyFs" and "FSMain".
bool is_word_boundary(std::string_view label, std::size_t at) {
  if (at == 0 || at == label.size() || !is_letter(label[at - 1]) || !is_letter(label[at])) {
    return true;
  }
  return is_upper(label[at]) &&
         (!is_upper(label[at - 1]) || (at + 1 < label.size() && is_lower(label[at + 1])));
}

}  // namespace

std::optional<StageWord> find_stage_word(std::string_view label) {
  const std::string lower = lower_case(label);
  // The last one decides: "vertex-colours-fs".
  for (std::size_t at = lower.size(); at-- > 0;) {
    for (std::size_t i = 0; i < stage_spellings.size(); ++i) {
      const std::string_view word = stage_spellings[i];
      if (lower.compare(at, word.size(), word) != 0) continue;
      const std::string_view after = std::string_view(lower).substr(at + word.size());
      const bool is_last = without_filler(after).empty();
      const bool is_unmistakable = word.size() > longest_ambiguous_spelling;
      if (!(is_word_boundary(label, at) || (is_unmistakable && i < 2)) ||
          !(is_word_boundary(label, at + word.size()) || is_last)) {
        continue;
      }
      const bool is_first = without_filler(std::string_view(lower).substr(0, at)).empty();
      return StageWord{i % 2 == 0 ? Stage::vertex : Stage::fragment,
                       std::string(lower).erase(at, word.size()), i / 2,
                       is_last && (is_unmistakable || is_first)};
    }
  }
  return std::nullopt;
}

std::optional<Stage> stage_told_by(std::string_view label) {
  const auto word = find_stage_word(label);
  return word ? std::optional(word->stage) : std::nullopt;
}

}  // namespace esslc::project
