#pragma once

#include "translator/base/diagnostics.h"
#include "translator/link/interface.h"

namespace esslc::link {

// Reports each varying, uniform and block on which the two stages disagree, at the fragment
// shader's declaration, with a note at the vertex shader's.
void match_interfaces(const Interface& vertex, const Interface& fragment, Diagnostics& diagnostics);

}  // namespace esslc::link
