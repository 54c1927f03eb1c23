#include "translator/link/link.h"

#include "translator/link/matching.h"
#include "translator/link/resources.h"
#include "translator/rules/link.h"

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

void check_program(const ir::Module& vertex, const ir::Module& fragment, Diagnostics& diagnostics) {
  if (vertex.version != fragment.version) {
    return report_versions(diagnostics, vertex.version, fragment.version);
  }
  const Interface vertex_interface(vertex);
  const Interface fragment_interface(fragment);
  match_interfaces(vertex_interface, fragment_interface, diagnostics);
  check_resources(&vertex_interface, &fragment_interface, diagnostics);
}

void check_stage(const ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  if (!are_limits_set(options)) return;
  const Interface stage(module);
  const bool is_vertex = module.stage == Stage::vertex;
  check_resources(is_vertex ? &stage : nullptr, is_vertex ? nullptr : &stage, diagnostics);
}

}  // namespace esslc::link
