#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include <esslc/diagnostic.h>
#include <esslc/enums.h>
#include <esslc/reflection.h>

namespace esslc {

struct Result {
  bool ok = false;
  std::optional<Stage> stage;
  int version = 0;  // of the input: 100, 300, 450
  std::vector<Diagnostic> diagnostics;
  std::vector<std::string> includes;  // the names of the files that were included, each once
  std::string output;                 // text, or SPIR-V words in the machine's byte order
  Reflection reflection;              // of a stage on its own, if Options::reflect is set

  // `output` as words if it is SPIR-V, else empty. They last until `output` changes.
  ESSLC_API std::span<const std::uint32_t> words() const;
};

struct ProgramResult {
  bool ok = false;  // both stages are, and they link
  Result vertex;
  Result fragment;
  std::vector<Diagnostic> diagnostics;  // from linking
  Reflection reflection;                // if Options::reflect is set
};

// A program of any stages, such as one with a geometry shader.
struct StagesResult {
  bool ok = false;                      // every stage is, and they link
  std::vector<Result> stages;           // in the order in which they were given
  std::vector<Diagnostic> diagnostics;  // from linking
  Reflection reflection;                // if Options::reflect is set
};

}  // namespace esslc
