#include <algorithm>
#include <set>

#include <fmt/format.h>

#include <esslc/compiler.h>

#include "translator/cli/base/files.h"
#include "translator/cli/base/paths.h"
#include "translator/cli/base/text.h"
#include "translator/cli/output/json.h"
#include "translator/cli/output/report.h"

namespace esslc::cli {
namespace {

class SarifReport final : public Report {
 public:
  explicit SarifReport(std::FILE* stream) : stream_(stream), results_(sink_for(stream)) {
    write_to(stream_, R"({"$schema": "https://json.schemastore.org/sarif-2.1.0.json",)"
                      "\n"
                      R"( "version": "2.1.0", "runs": [{"columnKind": "unicodeCodePoints",)"
                      R"( "results": [)");
  }

  void file(std::string_view, bool, Diagnostics diagnostics) override {
    for (const Diagnostic& diagnostic : diagnostics) {
      codes_.insert(diagnostic.code);
      results_.add(dump(result(diagnostic)));
    }
  }

  void program(const Job&, bool ok, Diagnostics diagnostics) override { file({}, ok, diagnostics); }

  void finish() override {
    const Json rules = list_of(codes_, [](const std::string& code) { return Json{{"id", code}}; });
    const Json driver{{"name", "esslc"}, {"version", version()}, {"rules", rules}};
    write_to(stream_, fmt::format("],\n \"tool\": {{\"driver\": {}}}}}]}}\n", dump(driver)));
  }

 private:
  static std::string uri_of(const std::string& file) {
    const std::string path = repository_path(file);
    std::string uri = is_absolute(path) ? "file://" : "";
    for (const char c : path) {
      const bool is_plain = is_name_character(c) || contains("-./~", {&c, 1});
      uri += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return uri;
  }

  // In SARIF's plain text, square brackets make links and braces make placeholders.
  static Json message(std::string_view text) {
    std::string escaped;
    for (std::size_t i = 0; i < text.size(); ++i) {
      if (text.substr(i).starts_with("](")) escaped += '\\';
      if (text[i] == '{' || text[i] == '}') escaped += text[i];
      escaped += text[i];
    }
    return {{"text", escaped}};
  }

  static Json location(const Position& at) {
    Json place{{"artifactLocation", {{"uri", uri_of(at.file)}}}};
    if (at.line != 0) place["region"]["startLine"] = at.line;
    if (at.line != 0 && at.column != 0) {
      place["region"]["startColumn"] = at.column;
      place["region"]["endColumn"] = at.column + std::max(at.length, 1U);
    }
    return {{"physicalLocation", place}};
  }

  static Json result(const Diagnostic& diagnostic) {
    Json json{{"ruleId", diagnostic.code},
              {"level", name_of(diagnostic.severity)},
              {"message", message(whole_message(diagnostic))}};
    if (!diagnostic.position.file.empty()) {
      json["locations"].push_back(location(diagnostic.position));
    }
    for (const Note& note : diagnostic.notes) {
      if (note.position.file.empty()) continue;
      Json related = location(note.position);
      related["id"] = json["relatedLocations"].size();
      related["message"] = message(note.message);
      json["relatedLocations"].push_back(std::move(related));
    }
    return json;
  }

  std::FILE* stream_;
  Items results_;
  std::set<std::string> codes_;
};

}  // namespace

std::unique_ptr<Report> make_sarif_report(std::FILE* stream) {
  return std::make_unique<SarifReport>(stream);
}

}  // namespace esslc::cli
