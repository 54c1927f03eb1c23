#include "translator/tools/cli/report/console.h"

#include "translator/tools/cli/streams.h"

namespace esslc::cli {

using namespace project;

Console::Console(const Request& request, const Paths& paths)
    : request_(request), report_(make_report(request, paths)) {}

void Console::prepare_for(Diagnostics diagnostics) {
  for (const Diagnostic& diagnostic : diagnostics) {
    progress_.erase();
    // When the report goes to a tool, its user must still see why the run itself failed.
    if (status_of(diagnostic) == ExitStatus::trouble && request_.format != Format::text &&
        !request_.order.prints) {
      print_diagnostic(diagnostic, colour_for(request_.colour));
    }
  }
}

void Console::file(std::string_view path, bool ok, Diagnostics diagnostics) {
  prepare_for(diagnostics);
  report_->file(path, ok, diagnostics);
}

void Console::program(const Job& job, bool ok, Diagnostics diagnostics) {
  prepare_for(diagnostics);
  report_->program(job, ok, diagnostics);
}

void Console::print(std::string_view output) {
  progress_.erase();
  write_to(stdout, output);
}

void Console::finish(const Summary& summary) {
  progress_.erase();
  report_->finish();
  if (request_.order.command == Command::check && request_.format == Format::text &&
      summary.status != ExitStatus::trouble) {
    progress_.summarise(summary.shaders, summary.programs, summary.errors);
  }
}

}  // namespace esslc::cli
