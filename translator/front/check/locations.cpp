#include "translator/front/check/locations.h"

namespace esslc::check {
namespace {

std::int64_t first_location(const ir::Variable& output) {
  return std::max<int>(output.layout_location, 0);
}
std::int64_t end_location(const ir::Variable& output) {
  return first_location(output) + output.type.element_count();
}
bool is_secondary(const ir::Variable& output) { return output.layout_index == 1; }

void require_output_locations(Context& context, std::span<const VariableId> outputs) {
  const ir::Module& module = context.module;
  std::vector<const ir::Variable*> placed;
  for (const VariableId id : outputs) {
    const ir::Variable& output = module[id];
    const std::string_view name = context.text(output.name);
    const int limit = is_secondary(output) ? module.limits.max_dual_source_draw_buffers
                                           : module.limits.max_draw_buffers;
    if (output.layout_location < 0 && outputs.size() > 1) {
      // EXT_blend_func_extended lets the host bind locations, but WebGL has no call for it.
      context.report(rules::missing_location, output.location, name);
      continue;
    }
    if (end_location(output) > limit) {
      context.report(rules::location_limit, output.location, name, limit, "draw buffers");
      continue;
    }
    const auto overlaps = [&output](const ir::Variable* other) {
      return is_secondary(*other) == is_secondary(output) &&
             first_location(*other) < end_location(output) &&
             first_location(output) < end_location(*other);
    };
    if (const auto other = std::ranges::find_if(placed, overlaps); other != placed.end()) {
      context.report(rules::location_taken, output.location, name, context.text((*other)->name))
          .note((*other)->location, "it is declared here");
    }
    placed.push_back(&output);
  }
}

void require_input_locations(Context& context, std::span<const VariableId> inputs) {
  const ir::Module& module = context.module;
  for (const VariableId id : inputs) {
    const ir::Variable& input = module[id];
    const int limit = module.limits.max_vertex_attribs;
    if (input.layout_location >= limit) {
      context.report(rules::location_limit, input.location, context.text(input.name), limit,
                     "vertex attributes");
    }
  }
}

}  // namespace

void require_valid_locations(Context& context) {
  if (context.is_vertex()) {
    require_input_locations(context, context.variables_with_locations);
  } else {
    require_output_locations(context, context.variables_with_locations);
  }
}

}  // namespace esslc::check
