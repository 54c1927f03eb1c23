#include <algorithm>
#include <set>

#include <esslc/compiler.h>

#include "translator/base/format.h"
#include "translator/project/base/text.h"
#include "translator/project/output/json.h"
#include "translator/tools/cli/report/report.h"
#include "translator/tools/cli/streams.h"

namespace esslc::cli {
namespace {

using namespace project;

class SarifReport final : public FormattedReport {
 public:
  SarifReport(std::FILE* stream, const Paths& paths)
      : stream_(stream), paths_(paths), results_(sink_for(stream)) {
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
  std::string uri_of(const std::string& file) const {
    const std::string path = repository_path(paths_, file);
    const std::string_view root = paths_.root_of(path);
    const bool has_drive = root.ends_with(":/");
    std::string uri = has_drive      ? "file:///"
                      : root == "/"  ? "file://"
                      : root.empty() ? ""
                                     : "file:";
    if (has_drive) uri += root;
    for (const char c : path.substr(has_drive ? root.size() : 0)) {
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

  Json location(const Position& at) const {
    Json place{{"artifactLocation", {{"uri", uri_of(at.file)}}}};
    if (at.line != 0) place["region"]["startLine"] = at.line;
    if (at.line != 0 && at.column != 0) {
      place["region"]["startColumn"] = at.column;
      place["region"]["endColumn"] = at.column + std::max(at.length, 1U);
    }
    return {{"physicalLocation", place}};
  }

  Json result(const Diagnostic& diagnostic) const {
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
  const Paths& paths_;
  Items results_;
  std::set<std::string> codes_;
};

}  // namespace

std::unique_ptr<FormattedReport> make_sarif_report(std::FILE* stream, const Paths& paths) {
  return std::make_unique<SarifReport>(stream, paths);
}

}  // namespace esslc::cli
