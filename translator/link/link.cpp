#include "translator/link/link.h"

#include "translator/link/matching.h"
#include "translator/link/resources.h"
#include "translator/rules/link.h"

namespace esslc::link {

void check_program(const ir::Module& vertex, const ir::Module& fragment, Diagnostics& diagnostics) {
  if (vertex.version != fragment.version) {
    const auto spell = [](int version) { return version == 100 ? "1.00" : "3.00"; };
    diagnostics
        .report(rules::link_version_mismatch, Location::none, spell(vertex.version),
                spell(fragment.version))
        .help("a shader without a #version line is ESSL 1.00");
    return;
  }
  const Interface vertex_interface(vertex);
  const Interface fragment_interface(fragment);
  match_interfaces(vertex_interface, fragment_interface, diagnostics);
  check_resources(vertex_interface, fragment_interface, diagnostics);
}

}  // namespace esslc::link
