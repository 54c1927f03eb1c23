#include "translator/tools/cli/report/report.h"

#include <cstdlib>

#include "translator/base/format.h"
#include "translator/project/base/text.h"
#include "translator/tools/cli/platform/platform.h"
#include "translator/tools/cli/streams.h"

namespace esslc::cli {
namespace {

using namespace project;

// For the formats that list diagnostics and nothing else.
class DiagnosticLines : public FormattedReport {
 public:
  void file(std::string_view, bool, Diagnostics diagnostics) final {
    for (const Diagnostic& diagnostic : diagnostics) print(diagnostic);
  }
  void program(const Job&, bool ok, Diagnostics diagnostics) final { file({}, ok, diagnostics); }

 private:
  virtual void print(const Diagnostic& diagnostic) = 0;
};

class TextReport final : public DiagnosticLines {
 public:
  explicit TextReport(ColourChoice choice) : choice_(choice) {}

 private:
  void print(const Diagnostic& diagnostic) override {
    if (!colour_) colour_ = colour_for(choice_);
    print_diagnostic(diagnostic, *colour_);
  }

  ColourChoice choice_;
  std::optional<Colour> colour_;
};

// GitHub's workflow commands: ::error file=sky.vert,line=3,col=7,title=code::message
class GithubReport final : public DiagnosticLines {
 public:
  GithubReport(std::FILE* stream, const Paths& paths) : stream_(stream), paths_(paths) {}

 private:
  // The runner decodes only these. It reads any other control character as it stands.
  static std::string escape(std::string_view text, std::string_view special) {
    std::string escaped;
    for (const char c : text) {
      const auto byte = static_cast<unsigned char>(c);
      if (special.find(c) != std::string_view::npos) {
        escaped += fmt::format("%{:02X}", byte);
      } else if (byte < 0x20 || byte == 0x7F) {
        escaped += fmt::format("\\x{:02x}", byte);
      } else {
        escaped += c;
      }
    }
    return escaped;
  }

  void print(const Diagnostic& diagnostic) override {
    const Position& at = diagnostic.position;
    std::string place;
    if (!at.file.empty()) {
      place = "file=" + escape(repository_path(paths_, at.file), "%\r\n:,") + ",";
    }
    if (at.line != 0) place += fmt::format("line={},", at.line);
    if (at.column != 0) {
      place += fmt::format("col={},endColumn={},", at.column, at.column + at.length);
    }
    write_to(stream_, fmt::format("::{} {}title={}::{}\n", name_of(diagnostic.severity), place,
                                  diagnostic.code, escape(whole_message(diagnostic), "%\r\n")));
  }

  std::FILE* stream_;
  const Paths& paths_;
};

}  // namespace

std::unique_ptr<FormattedReport> make_report(const Request& request, const Paths& paths) {
  std::FILE* stream = request.order.prints ? stderr : stdout;
  switch (request.format) {
    case Format::json: return make_json_report(stream, paths.system());
    case Format::sarif: return make_sarif_report(stream, paths);
    case Format::github: return std::make_unique<GithubReport>(stream, paths);
    case Format::text: break;
  }
  return std::make_unique<TextReport>(request.colour);
}

void print_diagnostic(Diagnostic diagnostic, Colour colour) {
  if (diagnostic.position.file.empty()) diagnostic.position.file = "esslc";
  write_to(stderr, render(diagnostic, colour));
}

Colour colour_for(ColourChoice choice) {
  if (choice != ColourChoice::automatic) {
    return choice == ColourChoice::always ? Colour::on : Colour::off;
  }
  const char* refusal = std::getenv("NO_COLOR");
  return platform::takes_escape_sequences(stderr) && !(refusal && *refusal) ? Colour::on
                                                                            : Colour::off;
}

std::string whole_message(const Diagnostic& diagnostic) {
  std::string text = diagnostic.message;
  for (const Note& note : diagnostic.notes) {
    const Position& at = note.position;
    text += at.line == 0 ? "\n" : fmt::format("\n{}:{}:{}: ", at.file, at.line, at.column);
    text += "note: " + note.message;
  }
  return diagnostic.help.empty() ? text : text + "\nhelp: " + diagnostic.help;
}

std::string repository_path(const Paths& paths, const std::string& path) {
  if (!paths.is_absolute(path)) return path;
  std::string from_here = paths.relative(path);
  return paths.leads_outside(from_here) ? path : from_here;
}

}  // namespace esslc::cli
