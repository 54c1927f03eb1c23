#include "translator/bridge.h"

#include <esslc/bridge.h>

#include "translator/base/diagnostics.h"
#include "translator/bridge/cross.h"
#include "translator/bridge/foreign/foreign.h"
#include "translator/target/native_words.h"

namespace esslc {
namespace {

class LinkedBridge final : public Bridge {
 public:
  std::string output_name(std::string_view name, Target target) const override {
    std::string renamed(name);
    rename_if_reserved(renamed, target);
    return renamed;
  }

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
