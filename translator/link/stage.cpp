#include "translator/link/interface.h"
#include "translator/link/link.h"
#include "translator/link/locations.h"
#include "translator/rules/link.h"

namespace esslc::link {
namespace {

// A matrix that only ends past the limit is an error of the link.
void check_attribute_locations(const ir::Module& module, Diagnostics& diagnostics) {
  const int limit = module.limits.max_vertex_attribs;
  for_each_global(module, ir::Storage::input, [&](const ir::Variable& attribute) {
    if (attribute.layout_location >= limit)
      diagnostics.report(rules::attribute_location_too_high, attribute.location,
                         module.text(attribute.name), attribute.layout_location, limit);
  });
}

void check_output_locations(const ir::Module& module, Diagnostics& diagnostics) {
  std::size_t count = 0;
  bool is_dual_source = false;
  for_each_global(module, ir::Storage::output, [&](const ir::Variable& output) {
    ++count;
    is_dual_source |= output.layout_index == 1;
  });
  const int limit =
      is_dual_source ? module.limits.max_dual_source_draw_buffers : module.limits.max_draw_buffers;

  Locations sources[2];
  for_each_global(module, ir::Storage::output, [&](const ir::Variable& output) {
    const std::string_view name = module.text(output.name);
    const int first = std::max<int>(output.layout_location, 0);
    const std::int64_t last = first + location_count(output.type) - 1;
    if (output.layout_location < 0 && count > 1) {
      diagnostics.report(rules::output_location_missing, output.location, name)
          .help("start its declaration with `layout(location = N)`");
    } else if (last >= limit) {
      diagnostics.report(rules::output_location_too_high, output.location, name, last, limit,
                         is_dual_source ? "dual-source draw buffers" : "draw buffers");
    } else if (count > 1) {
      const auto [holder, location] =
          sources[output.layout_index == 1 ? 1 : 0].claim(output, first);
      if (holder != nullptr)
        diagnostics
            .report(rules::output_location_taken, output.location, name, module.text(holder->name),
                    location)
            .note(holder->location, "the other is declared here");
    }
  });
}

}  // namespace

void check_stage(const ir::Module& module, Diagnostics& diagnostics) {
  if (module.version == 100) return;
  if (module.stage == Stage::vertex)
    check_attribute_locations(module, diagnostics);
  else
    check_output_locations(module, diagnostics);
}

}  // namespace esslc::link
