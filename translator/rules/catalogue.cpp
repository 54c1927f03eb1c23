#include <esslc/diagnostic.h>

#include "translator/base/diagnostics.h"

namespace esslc {

std::vector<DiagnosticKind> diagnostic_kinds() {
  static constexpr Rule rows[] = {
#define ESSLC_RULE(name, severity, text) {#name, Severity::severity, text},
#include "translator/rules/preprocess.def"

#include "translator/rules/language.def"

#include "translator/rules/hazards.def"

#include "translator/rules/link.def"

#include "translator/rules/target.def"

#include "translator/rules/bridge.def"

#include "translator/rules/foreign.def"
  };

  std::vector<DiagnosticKind> kinds;
  for (const Rule& row : rows) kinds.push_back({row.code(), row.severity, row.text});
  return kinds;
}

}  // namespace esslc
