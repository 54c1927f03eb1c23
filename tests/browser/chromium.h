#pragma once

#include <string>
#include <string_view>

namespace esslc::test {

// Runs `script` on a local page in the chromium on PATH, headless and with software WebGL, and
// gives the text that it leaves in the page's body. That text must not hold <, > or &.
//
// Ends the process, as exit_for_missing does, if there is no chromium.
std::string run_in_chromium(std::string_view script);

}  // namespace esslc::test
