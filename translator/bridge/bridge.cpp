#include "translator/bridge.h"

#include <esslc/bridge.h>

#include "translator/base/diagnostics.h"
#include "translator/bridge/cross.h"
#include "translator/bridge/foreign/foreign.h"

namespace esslc {
namespace {

class LinkedBridge final : public Bridge {
 public:
  CrossCompiled cross_compile(std::span<const std::uint32_t> spirv, Target target) const override {
    return cross_compile_own(spirv, target);
  }

  void compile_foreign(const foreign::Job& job,
                       std::span<const foreign::StageJob> stages) const override {
    try {
      foreign::compile(job, stages);
    } catch (const Abandoned&) {  // NOLINT(bugprone-empty-catch): the reason has been reported
    }
  }

  ForeignMacros foreign_macros(Api api, Target target) const override {
    return foreign::predefined_macros(api, target);
  }
};

}  // namespace

const Bridge* bridge() {
  static constexpr LinkedBridge linked;
  return &linked;
}

}  // namespace esslc
