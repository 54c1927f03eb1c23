#pragma once

#include <functional>
#include <string>
#include <string_view>

namespace esslc::project {

struct ScriptElement {
  std::string type;  // these two attributes have their character references decoded
  std::string id;
  std::string_view text;  // a part of the page
};

// Visits a page's <script> elements in order. It follows the tokenizer of the HTML standard and
// builds no tree, so its time is in proportion to the page, however the elements nest.
void for_each_script(std::string_view html, const std::function<void(ScriptElement)>& visit);

}  // namespace esslc::project
