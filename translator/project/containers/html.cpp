#include "translator/project/containers/html.h"

#include "translator/project/base/text.h"
#include "translator/project/containers/html_scanner.h"
#include "translator/project/containers/stage_words.h"

namespace esslc::project {

std::vector<InlineShader> shaders_in_page(std::string_view html) {
  std::vector<InlineShader> shaders;
  for_each_script(html, [&](ScriptElement script) {
    // These are the types under which tutorials keep a browser from running a script.
    const std::string type = lower_case(script.type);
    if (!contains(type, "x-shader") && !contains(type, "notjs") && !contains(type, "glsl")) return;
    // A page whose #version stands below the tag works only if it trims the text, so assume it
    // does.
    InlineShader shader{.label = std::move(script.id),
                        .text = trim_start(script.text),
                        .stage = stage_told_by(type)};
    if (!shader.stage) shader.stage = stage_told_by(shader.label);
    if (!shader.text.empty()) shaders.push_back(std::move(shader));
  });
  return shaders;
}

}  // namespace esslc::project
