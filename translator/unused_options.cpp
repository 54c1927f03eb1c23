#include <esslc/options.h>

#include "translator/link/attribute_locations.h"
#include "translator/target/target.h"

namespace esslc {

std::vector<std::string_view> unused_options(const Options& options) {
  const TargetRow& target = row_of(options.target);
  const bool is_glsl = target.is_glsl();
  const bool has_slots = target.slots.has_value();
  const bool has_sets = !is_glsl && !has_slots;
  const BindingOptions& bindings = options.bindings;

  std::vector<std::string_view> unused;
  const auto note = [&](std::string_view option, bool is_set, bool is_used) {
    if (is_set && !is_used) unused.push_back(option);
  };
  note("--flip-y", options.flip_y, !is_glsl);
  note("--minify", options.minify, !target.is_cross_compiled());
  note("--line-directives", options.line_directives, is_glsl || target.is_binary());
  note("--attribute", !options.attribute_locations.empty(),
       link::has_attribute_locations(target) || options.reflect);
  note("--uniform-set", bindings.uniform_set != 0, has_sets);
  note("--first-uniform-binding", bindings.first_uniform_binding != 0, !is_glsl);
  note("--sampler-set", bindings.sampler_set != 0, has_sets);
  note("--first-sampler-binding", bindings.first_sampler_binding.has_value(), !is_glsl);
  note("--draw-id-slot", bindings.draw_id_slot.has_value(), has_slots);
  return unused;
}

}  // namespace esslc
