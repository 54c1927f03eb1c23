#include "translator/front/check/locations.h"
#include <cstdint>

namespace esslc::check {
namespace {

std::int64_t first_location(const ir::Variable& output) {
  return std::max<int>(output.layout_location, 0);
}
std::int64_t end_location(const ir::Variable& output) {
  return first_location(output) + output.type.element_count();
}
bool is_secondary(const ir::Variable& output) { return output.layout_index == 1; }

bool overlap(const ir::Variable& a, const ir::Variable& b) {
  return is_secondary(a) == is_secondary(b) && first_location(a) < end_location(b) &&
         first_location(b) < end_location(a);
}

void require_output_locations(Context& context, std::span<const VariableId> outputs) {
  const ir::Module& module = context.module;
  std::vector<const ir::Variable*> placed;
  for (const VariableId id : outputs) {
    const ir::Variable& output = module[id];
    const std::string_view name = context.text(output.name);
    const int limit = is_secondary(output) ? module.limits.max_dual_source_draw_buffers
                                           : module.limits.max_draw_buffers;
    if (output.layout_location < 0 && outputs.size() > 1 && !context.is_desktop()) {
      // EXT_blend_func_extended lets the host bind locations, but WebGL has no call for it.
      context.report(rules::missing_location, output.location, name);
      continue;
    }
    if (end_location(output) > limit) {
      context.report(rules::location_limit, output.location, name, limit, "draw buffers");
      continue;
    }
    const auto overlaps = [&output](const ir::Variable* other) { return overlap(output, *other); };
    if (const auto other = std::ranges::find_if(placed, overlaps); other != placed.end()) {
      context.report(rules::location_taken, output.location, name, context.text((*other)->name))
          .note((*other)->location, "it is declared here");
    }
    placed.push_back(&output);
  }
}

// In OpenGL the host numbers these. Every other API needs numbers, so they get the lowest free.
void imply_output_locations(ir::Module& module, std::span<const VariableId> outputs) {
  if (outputs.size() < 2) return;
  const int limit = module.limits.max_draw_buffers;
  std::vector<const ir::Variable*> placed;
  for (const VariableId id : outputs) {
    if (module[id].layout_location >= 0) placed.push_back(&module[id]);
  }
  for (const VariableId id : outputs) {
    ir::Variable& output = module[id];
    if (output.layout_location >= 0) continue;
    output.is_location_implied = true;
    output.layout_location = 0;
    const auto is_in_the_way = [&](const ir::Variable* other) { return overlap(output, *other); };
    while (output.layout_location < std::min(limit, INT16_MAX) &&
           std::ranges::any_of(placed, is_in_the_way)) {
      ++output.layout_location;
    }
    if (output.layout_location < limit) placed.push_back(&output);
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
    if (context.is_desktop()) {
      imply_output_locations(context.module, context.variables_with_locations);
    }
    require_output_locations(context, context.variables_with_locations);
  }
}

}  // namespace esslc::check
