#include "translator/bridge/foreign/extensions.h"

#include <algorithm>

#include "translator/front/preprocess/extensions.h"
#include "translator/rules/preprocess.h"

namespace esslc::foreign {

void withhold_extensions(const Extensions& chosen, std::string& text,
                         std::vector<TextToken>& tokens, Diagnostics& diagnostics) {
  if (chosen.choice != Extensions::Choice::listed) return;
  std::erase_if(tokens, [&](const TextToken& token) {
    const std::string_view line = std::string_view(text).substr(token.offset, token.length);
    const std::string_view name = extension_in(line);
    if (name.empty() || line.ends_with("disable") ||
        pp::list_gives(chosen.list, name).value_or(true)) {
      return false;
    }
    diagnostics
        .report(line.ends_with("require") ? rules::extension_unavailable : rules::extension_ignored,
                token.location, name)
        .help("`--extensions` leaves it out");
    text.replace(token.offset, token.length, token.length, ' ');
    return true;
  });
}

void hoist_extensions(Rewrite& rewrite) {
  const Shader& shader = rewrite.shader;
  const auto disables = [&](std::size_t index) { return shader[index].ends_with("disable"); };
  if (std::ranges::any_of(shader.directives(), disables)) return;
  for (const std::size_t index : shader.directives()) {
    if (index < shader.first_declaration() || extension_in(shader[index]).empty()) continue;
    if (const std::string line = rewrite.spelling(index); !line.empty()) {
      rewrite.add_directives(line + '\n');
    }
    rewrite.replace(index, "");
  }
}

}  // namespace esslc::foreign
