#pragma once

#include "translator/front/bundle/outline.h"

namespace esslc::bundle {

// Spells the same program in fewer characters.
//
//   float a = 0.50;                        =>   float a = .5,
//   float b = (a * a) + 1000.0;                       b = a * a + 1e3;
//   if (a < b) { c = vec2(1.0, 1.0); }          if (a < b) c = vec2(1);
void shorten_code(Text& text, const Outline& outline);

}  // namespace esslc::bundle
