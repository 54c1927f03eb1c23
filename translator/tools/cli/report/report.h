#pragma once

#include <cstdio>
#include <memory>
#include <string>

#include <esslc/diagnostic.h>

#include "translator/project/session.h"
#include "translator/tools/cli/request.h"

namespace esslc::cli {

// Tells the user, or a tool, what was found. It writes as it goes, and keeps next to nothing.
class FormattedReport : public project::Report {
 public:
  virtual void finish() {}
};

// The one that --format asks for.
std::unique_ptr<FormattedReport> make_report(const Request& request, const project::Paths& paths);
std::unique_ptr<FormattedReport> make_json_report(std::FILE* stream, project::FileSystem& system);
std::unique_ptr<FormattedReport> make_sarif_report(std::FILE* stream, const project::Paths& paths);

// To standard error, as text.
void print_diagnostic(Diagnostic diagnostic, Colour colour);
Colour colour_for(ColourChoice choice);

// The message, then the notes and the help, on lines of their own.
std::string whole_message(const Diagnostic& diagnostic);

// The path by which a code host knows a file: from the current folder, if it lies below that.
std::string repository_path(const project::Paths& paths, const std::string& path);

}  // namespace esslc::cli
