#include "translator/choices/conditions.h"

#include <algorithm>
#include <vector>

#include "translator/base/format.h"
#include "translator/emit/glsl/capabilities.h"
#include "translator/front/preprocess/device.h"

namespace esslc::choices {
namespace {

using Holds = Condition::Holds;

Condition all_defined(const std::vector<std::string_view>& macros) {
  if (macros.empty()) return {Holds::always};
  if (macros[0] == row_of(Extension::clip_cull_distance).name) {
    // Browsers and OpenGL ES drivers have the same thing under two names.
    return {.test =
                fmt::format("#if defined({}) || defined(GL_EXT_clip_cull_distance)", macros[0])};
  }
  if (macros.size() == 1) return {.test = fmt::format("#ifdef {}", macros[0])};
  std::string test = "#if";
  for (const std::string_view macro : macros) {
    test += fmt::format("{} defined({})", macro == macros[0] ? "" : " &&", macro);
  }
  return {.test = test};
}

}  // namespace

Condition condition_for(std::string_view macro, int source_version, Target target) {
  // GLSL that keeps its version keeps its macros.
  if (source_version > 330 || source_version == 310 || source_version == 320) {
    return all_defined({macro});
  }
  const Dialect source = dialect_of(source_version);
  const TargetRow& row = row_of(target, source_version);
  const Dialect output = *row.dialect;
  if (!source.is_es && (output == source || keeps_language(row, source_version))) {
    return all_defined({macro});
  }
  if (macro == high_precision_macro) {
    return output == source ? all_defined({macro}) : Condition{Holds::always};
  }

  std::vector<std::string_view> needed;
  for (unsigned i = 0; i <= index_of(glsl::Capability::base_vertex); ++i) {
    const auto capability = static_cast<glsl::Capability>(i);
    if (support_of(capability, source).extension != macro) continue;
    const glsl::Support support = support_of(capability, output);
    if (!support.exists()) return {Holds::never};
    if (!support.is_core && std::ranges::count(needed, support.extension) == 0) {
      needed.push_back(support.extension);
    }
  }
  // The side without a desktop extension is the likelier to fit in a legacy dialect.
  const bool is_beyond_essl = output.is_es && macro == row_of(Extension::texture_multisample).name;
  if (!source.is_es && needed.empty() && (output.is_legacy() || is_beyond_essl)) {
    return {Holds::never};
  }
  return all_defined(needed);
}

}  // namespace esslc::choices
