#pragma once

#include "translator/front/bundle/outline.h"

namespace esslc::bundle {

// Gives short names to what only the text itself can name. They are of kinds that engines leave
// alone: a small letter for a local, and `_` with letters for a global.
//
//   float twice(float value) { return value + value; }   =>   float _a(float x) { return x + x; }
//
// Runs after pruning, which finds whether the globals are exposed.
void rename_bindings(Text& text, const Outline& outline, const Scopes& scopes);

}  // namespace esslc::bundle
