#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include <esslc/options.h>

#include "translator/project/plan/job.h"

// Follows #include lines, active or not, without the preprocessor.
namespace esslc::project {

// What follows each `#include` in the text, to the end of its line.
std::vector<std::string_view> include_lines(std::string_view text);
// Nothing if the line is malformed, which the preprocessor is to say.
std::optional<IncludeRequest> parse_include(std::string_view line, std::string_view includer);

// Whether `void main(` stands in the text, in a prelude, or in a file that either includes.
bool has_main(const Shader& shader, std::string_view text);

}  // namespace esslc::project
