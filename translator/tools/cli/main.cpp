#if ESSLC_HAS_BRIDGE
#include <esslc/bridge.h>
#endif

#include "translator/tools/cli/command.h"
#include "translator/tools/cli/pool.h"

int main(int argc, char** argv) {
  esslc::cli::Abilities abilities{.scheduler_for = esslc::cli::thread_pool};
#if ESSLC_HAS_BRIDGE
  abilities.bridge = esslc::bridge();
#endif
  return esslc::cli::run_command(argc, argv, abilities);
}
