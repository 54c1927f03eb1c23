#pragma once

#include <string>
#include <string_view>

#include <esslc/compiler.h>

namespace esslc::test {

// The codes of a result's errors, with spaces between.
inline std::string errors_of(const Result& result) {
  std::string codes;
  for (const Diagnostic& diagnostic : result.diagnostics) {
    if (diagnostic.severity == Severity::error)
      codes += (codes.empty() ? "" : " ") + diagnostic.code;
  }
  return codes;
}

inline std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  for (std::size_t i = 0; i < count; ++i) all += text;
  return all;
}

}  // namespace esslc::test
