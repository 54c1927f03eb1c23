#pragma once

#include "translator/front/check/context.h"

namespace esslc::check {

// The locations of vertex inputs and fragment outputs, as far as one stage can judge them.
void require_valid_locations(Context& context);

}  // namespace esslc::check
