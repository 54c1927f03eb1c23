#include "translator/project/config/variants.h"

#include "translator/base/format.h"
#include "translator/project/base/problem.h"

namespace esslc::project {

Variants::Variants(std::span<const Axis> axes) {
  for (const Axis& axis : axes) {
    std::erase_if(axes_, [&](const Axis& earlier) { return earlier.name == axis.name; });
    axes_.push_back(axis);
  }
  for (const Axis& axis : axes_) {
    count_ *= axis.values.size();
    if (count_ <= limit) continue;
    fail_usage(fmt::format("the axis `{}` takes the variants past the limit of {} combinations",
                           axis.name, limit),
               "give each shader only the axes that it uses, with [[override]] in esslc.toml");
  }
}

std::vector<MacroOption> Variants::macros(std::size_t variant) const {
  std::vector<MacroOption> macros;
  macros.reserve(axes_.size());
  std::size_t stride = count_;
  for (const Axis& axis : axes_) {
    stride /= axis.values.size();
    macros.push_back({axis.name, axis.values[variant / stride % axis.values.size()]});
  }
  return macros;
}

std::string Variants::describe(std::size_t variant) const {
  std::string text;
  for (const MacroOption& macro : macros(variant)) {
    if (!text.empty()) text += ' ';
    text += macro.value ? fmt::format("-D{}={}", macro.name, *macro.value) : "-U" + macro.name;
  }
  return text;
}

}  // namespace esslc::project
