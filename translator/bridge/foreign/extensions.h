#pragma once

#include <string>
#include <vector>

#include <esslc/options.h>

#include "translator/base/diagnostics.h"
#include "translator/bridge/foreign/rewrite.h"
#include "translator/front/preprocess/text_options.h"

namespace esslc::foreign {

// Reports each #extension line that asks for what `chosen` leaves out, and blanks it.
void withhold_extensions(const Extensions& chosen, std::string& text,
                         std::vector<TextToken>& tokens, Diagnostics& diagnostics);

// Moves the #extension lines that follow a declaration to the top, since only glslang takes them
// there. A shader that turns an extension off is left as it is.
void hoist_extensions(Rewrite& rewrite);

}  // namespace esslc::foreign
