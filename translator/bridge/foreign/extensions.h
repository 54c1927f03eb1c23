#pragma once

#include <string>
#include <vector>

#include <esslc/options.h>

#include "translator/base/diagnostics.h"
#include "translator/front/preprocess/text_options.h"

namespace esslc::foreign {

// Reports each #extension line that asks for what `chosen` leaves out, and blanks it.
void withhold_extensions(const Extensions& chosen, std::string& text,
                         std::vector<TextToken>& tokens, Diagnostics& diagnostics);

}  // namespace esslc::foreign
