#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <esslc/enums.h>

namespace esslc::project {

// The stage that a whole word in a label or a suffix tells, and the rest, by which two are paired:
// "sky-vs" and "sky-fs" both give "sky-". "invert" and "OFFSET" tell none.
struct StageWord {
  Stage stage;
  std::string rest;
  std::size_t spelling;  // the same for "vs" and "fs", and another for "vert" and "frag"
  bool is_plain;  // it can only mean the stage: "skyVertex" or "vsSource", but not "blurVert"
};
std::optional<StageWord> find_stage_word(std::string_view label);

std::optional<Stage> stage_told_by(std::string_view label);

}  // namespace esslc::project
