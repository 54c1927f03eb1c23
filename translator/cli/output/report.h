#pragma once

#include <cstdio>
#include <memory>
#include <span>
#include <string_view>

#include <esslc/diagnostic.h>

#include "translator/cli/options/request.h"
#include "translator/cli/plan/job.h"

namespace esslc::cli {

// Tells the user, or a tool, what was found. It writes as it goes, and keeps next to nothing.
class Report {
 public:
  using Diagnostics = std::span<const Diagnostic>;

  virtual ~Report() = default;

  virtual void file(std::string_view path, bool ok, Diagnostics diagnostics) = 0;
  virtual void program(const Job& job, bool ok, Diagnostics diagnostics) = 0;
  virtual void finish() {}
};

// The one that --format asks for.
std::unique_ptr<Report> make_report(const Request& request);
std::unique_ptr<Report> make_json_report(std::FILE* stream);
std::unique_ptr<Report> make_sarif_report(std::FILE* stream);

// To standard error, as text.
void print_diagnostic(Diagnostic diagnostic, Colour colour);
Colour colour_for(ColourChoice choice);

// The message, then the notes and the help, on lines of their own.
std::string whole_message(const Diagnostic& diagnostic);

// The path by which a code host knows a file: from the current folder, if it lies below that.
std::string repository_path(const std::string& path);

}  // namespace esslc::cli
