#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"
#include "translator/link/stage_layout.h"
#include "translator/target/target.h"

namespace esslc::spirv {

class Writer;

// The door to the SPIR-V writer. It keeps its memory between calls, and takes none before the
// first.
class Backend {
 public:
  Backend();
  ~Backend();

  // Writes a stage that has been through both steps of passes/lower.h. The words are valid until
  // the next call. Throws Abandoned if the module is past one of SPIR-V's limits. A module that
  // marks its lines is valid only after debug_info.h has finished it.
  std::span<const std::uint32_t> write(const ir::Module& module, const link::StageLayout& layout,
                                       const TargetRow& target, Diagnostics& diagnostics,
                                       bool marks_lines = false);

 private:
  std::unique_ptr<Writer> writer_;
};

}  // namespace esslc::spirv
