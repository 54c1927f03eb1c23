#include "translator/bridge/foreign/extensions.h"

#include <algorithm>

#include "builtins/language/extensions.h"
#include "translator/bridge/foreign/shader.h"
#include "translator/preprocess/extensions.h"
#include "translator/rules/preprocess.h"

namespace esslc::foreign {
namespace {

// A list has only WebGL's names, so it says nothing of the others, unless it is empty.
bool is_withheld(std::string_view name, const std::vector<std::string>& list) {
  const auto* row = std::ranges::find(extension_rows, name, &ExtensionRow::name);
  if (row == std::end(extension_rows)) {
    return list.empty() && name != "all" && !pp::is_supplied_extension(name);
  }
  // WEBGL_multi_draw comes with the extension whose name it starts, and two end in the same words.
  constexpr std::string_view bases = "base_vertex_base_instance";
  return std::ranges::none_of(list, [row, bases](std::string_view listed) {
    return listed.starts_with(row->webgl_name) ||
           (listed.ends_with(bases) && row->webgl_name.ends_with(bases));
  });
}

}  // namespace

void withhold_extensions(const Extensions& chosen, std::string& text,
                         std::vector<TextToken>& tokens, Diagnostics& diagnostics) {
  if (chosen.choice != Extensions::Choice::listed) return;
  std::erase_if(tokens, [&](const TextToken& token) {
    const std::string_view line = std::string_view(text).substr(token.offset, token.length);
    const std::string_view name = extension_in(line);
    if (name.empty() || line.ends_with("disable") || !is_withheld(name, chosen.list)) return false;
    diagnostics
        .report(line.ends_with("require") ? rules::extension_unavailable : rules::extension_ignored,
                token.location, name)
        .help("`--extensions` leaves it out");
    text.replace(token.offset, token.length, token.length, ' ');
    return true;
  });
}

}  // namespace esslc::foreign
