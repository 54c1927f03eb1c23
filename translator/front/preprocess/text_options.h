#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

#include <esslc/enums.h>

#include "translator/base/ids.h"

namespace esslc {

// A token of preprocessed text, or a whole directive, and where it came from.
struct TextToken {
  std::uint32_t offset = 0;  // in the text
  std::uint32_t length = 0;
  Location location = Location::none;
};

// The value that another compiler predefines for a name, if any. `version` is like "450 core".
using ForeignMacros = std::function<std::optional<int>(
    std::string_view name, std::string_view version, std::optional<Stage> stage)>;

// What text that goes on to another compiler needs.
struct TextOptions {
  std::vector<TextToken>* tokens = nullptr;  // appended to, in the order of the text
  // Asked when a condition of a foreign version meets an unknown GL_... or VULKAN.
  ForeignMacros foreign_macros;
};

}  // namespace esslc
