#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <esslc/enums.h>

// Files that hold shaders among other things: HTML pages and JavaScript modules.
namespace esslc::project {

struct TextPlace {
  std::uint32_t line = 1;
  std::uint32_t column = 1;
};

struct InlineShader {
  std::string label;  // the script's id, or the constant's name; it may be empty
  std::string_view text;
  TextPlace place;
  std::optional<Stage> stage;
  bool is_computed = false;  // a template with ${...}, whose text is known only when it runs
};

bool is_page(std::string_view path);    // .html
bool is_module(std::string_view path);  // .glsl.js

// Their texts are parts of `text`, in order. A file that cannot be searched is thrown as a Failure.
std::vector<InlineShader> shaders_in(std::string_view path, std::string_view text);

// Whether `void main(` stands anywhere in the text.
bool mentions_main(std::string_view text);

}  // namespace esslc::project
