#pragma once

// A file of cases. docs/diagnostics.md describes the format.

#include <string>
#include <string_view>
#include <vector>

#include <esslc/options.h>

namespace esslc::test {

struct Case {
  std::string name;
  std::vector<std::string> options;
  std::vector<File> files;  // with their `@repeat ...@` and `@bytes ...@` expanded
  std::string written;      // all that stands before the snapshot, as it is in the file
  std::string snapshot;
};

struct CaseFile {
  std::string heading;  // what stands before the first case
  std::vector<Case> cases;
};

CaseFile parse_cases(std::string_view text);
std::string print_cases(const CaseFile& file);

struct CaseSettings {
  enum class Action : std::uint8_t { check, translate, preprocess };

  Options options;
  Action action = Action::check;
  std::optional<Stage> stage;
  bool has_bridge = true;
};

// Throws std::invalid_argument for an option that it does not know. The result refers to the case.
CaseSettings settings_of(const Case& test_case);

}  // namespace esslc::test
