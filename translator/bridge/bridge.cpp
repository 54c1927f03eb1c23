#include "translator/bridge.h"

#include <esslc/bridge.h>

#include "translator/bridge/cross.h"
#include "translator/bridge/reserved.h"

namespace esslc {
namespace {

class LinkedBridge final : public Bridge {
 public:
  bool is_reserved(std::string_view name, Target target) const override {
    return is_reserved_in(target, name);
  }

  CrossCompiled cross_compile(std::span<const std::uint32_t> spirv, Target target) const override {
    return esslc::cross_compile(spirv, {.target = target});
  }
};

}  // namespace

const Bridge* bridge() {
  static constexpr LinkedBridge linked;
  return &linked;
}

}  // namespace esslc
