#pragma once

#include "translator/front/check/context.h"

// Warnings for what works on the author's desktop and breaks on a phone. Each would rather miss a
// fault than report a sound line.
namespace esslc::check {

// For a shader without errors, once what `main` reaches is marked.
void warn_of_hazards(Context& context);

// Its part for look-ups under a condition that differs between fragments.
void warn_of_divergent_look_ups(Context& context);

}  // namespace esslc::check
