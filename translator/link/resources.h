#pragma once

#include "translator/base/diagnostics.h"
#include "translator/link/interface.h"

namespace esslc::link {

// Reports each limit that a program goes past: attributes, varyings, uniforms, samplers and blocks.
// One stage may be null, and then counts as one that takes no room.
void check_resources(const Interface* vertex, const Interface* fragment, Diagnostics& diagnostics);

}  // namespace esslc::link
