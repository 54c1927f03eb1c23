#include "translator/link/samplers.h"

namespace esslc::link {
namespace {

void add_samplers(const ir::Module& module, const SamplerPart& whole,
                  std::vector<SamplerPart>& parts) {
  const Type type = whole.type;
  if (type.holds_sampler()) {
    parts.push_back({whole.path + (type.is_array() ? "[0]" : ""), type, whole.precision});
    return;
  }
  for (std::uint32_t i = 0; i < type.element_count(); ++i) {
    const std::string start = whole.path + (type.is_array() ? '[' + std::to_string(i) + "]." : ".");
    for (const ir::Field& field : module[type.structure()].fields) {
      if (!module.has_sampler(field.type)) continue;
      const std::string path = start + std::string(module.text(field.name));
      add_samplers(module, {path, field.type, field.precision}, parts);
    }
  }
}

}  // namespace

std::vector<SamplerPart> samplers_in(const ir::Module& module, const ir::Variable& variable) {
  std::vector<SamplerPart> parts;
  add_samplers(module, {"", variable.type, variable.precision}, parts);
  return parts;
}

}  // namespace esslc::link
