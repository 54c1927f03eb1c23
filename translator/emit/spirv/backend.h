#pragma once

#include <memory>
#include <string>

#include <esslc/options.h>
#include <esslc/reflection.h>

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"

namespace esslc {

class Bridge;

namespace spirv {

struct StageJob {
  const ir::Module* module = nullptr;  // lowered; null if the other stage is on its own
  Diagnostics* diagnostics = nullptr;
  std::string* output = nullptr;  // null if only the reflection is wanted
};

// Writes SPIR-V, HLSL and MSL. It keeps its memory between calls, and takes none before the first.
class Backend {
 public:
  Backend();
  ~Backend();

  // Assigns locations and bindings, and writes each stage. If either reports an error, neither gets
  // output. `reflection`, unless it is null, is what link::reflect gave, and is completed.
  // Never throws Abandoned.
  void run(const StageJob& vertex, const StageJob& fragment, const Options& options,
           const Bridge* bridge, Reflection* reflection);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace spirv
}  // namespace esslc
