#include "translator/emit/spirv/backend.h"

#include "translator/emit/spirv/writer.h"
#include "translator/rules/bridge.h"

namespace esslc::spirv {

Backend::Backend() = default;
Backend::~Backend() = default;

std::span<const Word> Backend::write(const ir::Module& module, const link::StageLayout& layout,
                                     const TargetRow& target, Diagnostics& diagnostics,
                                     bool marks_lines) {
  if (!writer_) writer_ = std::make_unique<Writer>();
  try {
    return writer_->write(module, layout, target, marks_lines);
  } catch (const OverLimit& over) {
    diagnostics.abandon(rules::spirv_limit, Location::none, over.limit, over.what);
  }
}

}  // namespace esslc::spirv
