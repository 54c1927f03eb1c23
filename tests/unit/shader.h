#pragma once

#include <string>

#include <esslc/compiler.h>

namespace esslc::test {

// The codes of a result's errors, with spaces between.
inline std::string errors_of(const Result& result) {
  std::string codes;
  for (const Diagnostic& diagnostic : result.diagnostics) {
    if (diagnostic.severity == Severity::error) {
      codes += (codes.empty() ? "" : " ") + diagnostic.code;
    }
  }
  return codes;
}

}  // namespace esslc::test
