#include "translator/bridge.h"

#include <esslc/bridge.h>

#include "translator/bridge/cross.h"
#include "translator/bridge/foreign.h"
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

  foreign::GlslangResult run_glslang(const foreign::GlslangJob& job) const override {
    return foreign::run_glslang(job);
  }

  std::optional<int> glslang_macro(std::string_view name, std::string_view version_line,
                                   std::optional<Stage> stage, Api api) const override {
    return foreign::glslang_macro(name, version_line, stage, api);
  }
};

}  // namespace

const Bridge* bridge() {
  static constexpr LinkedBridge linked;
  return &linked;
}

}  // namespace esslc
