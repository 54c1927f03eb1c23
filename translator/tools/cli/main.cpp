#if ESSLC_HAS_BRIDGE
#include <esslc/bridge.h>
#endif

#include "translator/tools/cli/disk.h"
#include "translator/tools/cli/platform/platform.h"
#include "translator/tools/cli/pool.h"
#include "translator/tools/cli/report/console.h"
#include "translator/tools/cli/request.h"
#include "translator/tools/cli/streams.h"

namespace esslc::cli {
namespace {

using namespace project;

const Bridge* bridge_if_built() {
#if ESSLC_HAS_BRIDGE
  return bridge();
#else
  return nullptr;
#endif
}

ExitStatus run_command(std::span<const std::string> arguments) {
  const std::unique_ptr<FileSystem> disk = make_disk();
  const Files files(*disk);
  const std::optional<Request> request = parse_arguments(arguments, files);
  if (!request) return ExitStatus::all_well;

  Console console(*request, files);
  Host host{.file_system = *disk,
            .report = console,
            .bridge = bridge_if_built(),
            .open_standard_input = open_standard_input,
            .standard_output = [&](std::string_view bytes) { console.print(bytes); }};
  if (request->threads != 1) host.make_scheduler = thread_pool(request->threads);
  const Summary summary = run(request->order, host);
  console.finish(summary);
  return summary.status;
}

}  // namespace
}  // namespace esslc::cli

int main(int argc, char** argv) {
  using namespace esslc::cli;
  ExitStatus status = ExitStatus::trouble;
  const auto failure = failure_of([&] {
    status = run_command(platform::start(argc, argv));
    flush_standard_output();
  });
  if (failure) print_diagnostic(*failure, colour_for(ColourChoice::automatic));
  return static_cast<int>(failure ? ExitStatus::trouble : status);
}
