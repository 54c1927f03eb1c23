#include "translator/project/containers/stage_words.h"

#include <array>

#include "translator/project/base/text.h"

namespace esslc::project {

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

std::optional<Stage> stage_told_by(std::string_view label) {
  const auto word = find_stage_word(label);
  return word ? std::optional(word->stage) : std::nullopt;
}

}  // namespace esslc::project
