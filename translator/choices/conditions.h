#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include <esslc/enums.h>

namespace esslc::choices {

// When a text target has what one of the source's device macros stands for.
struct Condition {
  enum class Holds : std::uint8_t { always, sometimes, never };

  Holds holds = Holds::sometimes;
  std::string test;  // for `sometimes`, the directive that asks the driver: "#ifdef GL_..."
};

// `source_version` is that of the shader that tests the macro.
Condition condition_for(std::string_view macro, int source_version, Target target);

}  // namespace esslc::choices
