#include "translator/link/link.h"

#include "translator/link/desktop_rules.h"
#include "translator/link/matching.h"
#include "translator/link/resources.h"
#include "translator/rules/link.h"
#include "translator/target/target.h"

namespace esslc::link {
namespace {

bool are_limits_set(const Options& options) {
  return options.minimum_limits || options.limits != Limits{};
}

}  // namespace

void report_versions(Diagnostics& diagnostics, int vertex_version, int fragment_version) {
  const auto report = diagnostics.report(rules::link_version_mismatch, Location::none,
                                         vertex_version, fragment_version);
  if (vertex_version == 100 || fragment_version == 100) {
    report.help("a shader without a #version line is version 100");
  }
}

void check_program(ir::Module& vertex, ir::Module& fragment, const Options& options,
                   Diagnostics& diagnostics) {
  // Desktop GLSL links any of its versions.
  const bool is_desktop = vertex.is_desktop() && fragment.is_desktop();
  if (is_desktop) {
    share_array_lengths(vertex, fragment);
  } else if (vertex.version != fragment.version) {
    return report_versions(diagnostics, vertex.version, fragment.version);
  }
  const Interface vertex_interface(vertex);
  const Interface fragment_interface(fragment);
  match_interfaces(vertex_interface, fragment_interface, diagnostics);
  if (is_desktop) {
    if (!diagnostics.has_errors()) {
      match_desktop_interfaces(vertex_interface, fragment_interface, diagnostics);
    }
    // The default limits are a browser's.
    if (!are_limits_set(options) && !row_of(options.target).is_es()) return;
  }
  check_resources(&vertex_interface, &fragment_interface, diagnostics);
}

void check_stage(const ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  if (!are_limits_set(options)) return;
  const Interface stage(module);
  const bool is_vertex = module.stage == Stage::vertex;
  check_resources(is_vertex ? &stage : nullptr, is_vertex ? nullptr : &stage, diagnostics);
}

}  // namespace esslc::link
