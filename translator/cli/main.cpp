#include <csignal>
#include <cstdio>
#include <exception>

#include "translator/cli/base/files.h"
#include "translator/cli/options/request.h"
#include "translator/cli/output/report.h"
#include "translator/cli/session.h"

int main(int argc, char** argv) {
  using namespace esslc::cli;

  // Past `ulimit -f`, a write then fails and its temporary file is removed.
  std::signal(SIGXFSZ, SIG_IGN);
  try {
    const auto request = parse_arguments({argv + 1, argv + argc});
    const ExitStatus status = request ? run(*request) : ExitStatus::all_well;
    flush(stdout);
    return static_cast<int>(status);
  } catch (const Failure& failure) {
    print_diagnostic(failure.diagnostic, colour_for(ColourChoice::automatic));
  } catch (const std::exception& error) {
    std::fprintf(stderr, "esslc: error: %s\n", error.what());
  }
  return static_cast<int>(ExitStatus::trouble);
}
