#include <doctest/doctest.h>

#include <algorithm>
#include <filesystem>

#include <esslc/bridge.h>
#include <esslc/compiler.h>

#include "tests/diagnostics/case_file.h"
#include "tests/support/snapshot.h"

namespace esslc::test {
namespace {

std::vector<std::filesystem::path> case_files() {
  std::vector<std::filesystem::path> paths;
  for (const auto& entry :
       std::filesystem::directory_iterator(ESSLC_SOURCE_DIR "/tests/diagnostics")) {
    if (entry.path().extension() == ".cases") paths.push_back(entry.path());
  }
  std::ranges::sort(paths);
  return paths;
}

std::string rendered(const std::vector<Diagnostic>& diagnostics) {
  std::string text;
  for (const Diagnostic& diagnostic : diagnostics) text += render(diagnostic);
  return text;
}

// The files at the start of a case whose names give them a stage.
std::vector<Source> stages_of(const Case& test_case) {
  std::vector<Source> stages;
  for (const File& file : test_case.files) {
    if (!stage_in_name(file.name)) break;
    stages.push_back({file.name, file.text});
  }
  return stages;
}

std::string run(const Case& test_case, const CaseSettings& settings) {
  using enum CaseSettings::Action;
  Compiler compiler(settings.has_bridge ? bridge() : nullptr);
  const Options& options = settings.options;
  const Source first{test_case.files.at(0).name, test_case.files.at(0).text, settings.stage};
  if (const std::vector<Source> stages = stages_of(test_case); stages.size() > 1) {
    const StagesResult result = settings.action == translate
                                    ? compiler.translate_stages(stages, options)
                                    : compiler.check_stages(stages, options);
    std::string text;
    for (const Result& stage : result.stages) text += rendered(stage.diagnostics);
    return text + rendered(result.diagnostics);
  }
  if (settings.action == preprocess) {
    return rendered(compiler.preprocess(first, options).diagnostics);
  }
  return rendered((settings.action == translate ? compiler.translate(first, options)
                                                : compiler.check(first, options))
                      .diagnostics);
}

void run_file(const std::filesystem::path& path) {
  CaseFile file = parse_cases(read_file(path));
  for (Case& test_case : file.cases) {
    INFO(test_case.name);
    const CaseSettings settings = settings_of(test_case);
    const std::string actual = run(test_case, settings);
    if (is_renewing()) test_case.snapshot = actual;
    CHECK(actual == test_case.snapshot);
  }
  if (is_renewing()) write_file(path, print_cases(file));
}

std::string table_row(const DiagnosticKind& kind) {
  std::string message;
  for (std::size_t i = 0; i < kind.text.size(); ++i) {
    const std::string_view rest = kind.text.substr(i);
    if (rest.starts_with("{{") || rest.starts_with("}}")) {
      message += kind.text[i++];
    } else if (rest.front() == '{') {
      message += "…";
      i = kind.text.find('}', i);
    } else {
      message += rest.front() == '|' ? std::string_view("\\|") : rest.substr(0, 1);
    }
  }
  return "| `" + kind.code + "` | " + std::string(name_of(kind.severity)) + " | " + message +
         " |\n";
}

TEST_CASE("cases give their snapshots") {
  for (const std::filesystem::path& path : case_files()) {
    SUBCASE(path.stem().c_str()) { run_file(path); }
  }
}

TEST_CASE("every diagnostic has a case") {
  std::string snapshots;
  for (const std::filesystem::path& path : case_files()) {
    for (const Case& test_case : parse_cases(read_file(path)).cases) {
      snapshots += test_case.snapshot;
    }
  }
  for (const DiagnosticKind& kind : diagnostic_kinds()) {
    const bool has_case = snapshots.find(" [" + kind.code + "]\n") != std::string::npos;
    CHECK_MESSAGE(has_case, "no case gives ", kind.code);
  }
}

TEST_CASE("no two diagnostics have one code") {
  std::vector<DiagnosticKind> kinds = diagnostic_kinds();
  std::ranges::sort(kinds, {}, &DiagnosticKind::code);
  const auto twin = std::ranges::adjacent_find(kinds, {}, &DiagnosticKind::code);
  const std::string repeated = twin == kinds.end() ? "" : twin->code;
  CHECK_MESSAGE(repeated.empty(), repeated, " is in the catalogue twice");
}

TEST_CASE("the manual lists every diagnostic") {
  const std::string path = ESSLC_SOURCE_DIR "/docs/diagnostics.md";
  const std::string table_head = "| Code | Severity | Message |\n|---|---|---|\n";
  std::string page = read_file(path);
  const std::size_t table = page.find(table_head);
  REQUIRE(table != std::string::npos);
  page.resize(table + table_head.size());
  for (const DiagnosticKind& kind : diagnostic_kinds()) page += table_row(kind);
  check_snapshot(path, page);
}

}  // namespace
}  // namespace esslc::test
