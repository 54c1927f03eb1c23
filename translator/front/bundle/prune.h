#pragma once

#include "translator/front/bundle/outline.h"

namespace esslc::bundle {

// Drops the functions, constants and structs that nothing can use. If what remains exposes the
// global scope, or the text may have no `main`, it drops nothing and notes that in `scopes`.
//
//   float a() {...}                 =>   float b() {...}
//   float b() {...}                      void main() { b(); }
//   void main() { b(); }
void prune_globals(Text& text, const Outline& outline, Scopes& scopes);

}  // namespace esslc::bundle
