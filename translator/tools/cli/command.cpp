#include "translator/tools/cli/command.h"

#include "translator/tools/cli/disk.h"
#include "translator/tools/cli/platform/platform.h"
#include "translator/tools/cli/report/console.h"
#include "translator/tools/cli/request.h"
#include "translator/tools/cli/streams.h"

namespace esslc::cli {
namespace {

using namespace project;

ExitStatus obey(std::span<const std::string> arguments, const Abilities& abilities) {
  const std::unique_ptr<FileSystem> disk = make_disk();
  const Files files(*disk);
  const std::optional<Request> request = parse_arguments(arguments, files);
  if (!request) return ExitStatus::all_well;

  Console console(*request, files);
  const Host host{.file_system = *disk,
                  .report = console,
                  .bridge = abilities.bridge,
                  .open_standard_input = open_standard_input,
                  .standard_output = [&](std::string_view bytes) { console.print(bytes); },
                  .make_scheduler = abilities.scheduler_for(request->threads)};
  const Summary summary = run(request->order, host);
  console.finish(summary);
  return summary.status;
}

}  // namespace

int run_command(int argc, char** argv, const Abilities& abilities) {
  ExitStatus status = ExitStatus::trouble;
  const auto failure = failure_of([&] {
    status = obey(platform::start(argc, argv), abilities);
    flush_standard_output();
  });
  if (failure) print_diagnostic(*failure, colour_for(ColourChoice::automatic));
  return static_cast<int>(failure ? ExitStatus::trouble : status);
}

}  // namespace esslc::cli
