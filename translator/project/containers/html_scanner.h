#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

namespace esslc::project {

struct ScriptElement {
  std::string type;  // these three attributes have their character references decoded
  std::string id;
  std::string source;
  std::string_view text;  // a part of the page
};

// In a Vue or Svelte component, any tag may close itself.
enum class Markup : std::uint8_t { html, component };

// Visits a page's <script> elements in order. It follows the tokenizer of the HTML standard and
// builds no tree, so its time is in proportion to the page, however the elements nest.
void for_each_script(std::string_view html, Markup markup,
                     const std::function<void(const ScriptElement&)>& visit);

}  // namespace esslc::project
