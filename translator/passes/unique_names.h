#pragma once

#include "translator/ir/module.h"

namespace esslc::passes {

// For a target whose functions, structs and globals share one namespace. Overloads get names of
// their own, and what a pass has named gives way to what the user has.
//
//   float noise(vec2 p);   =>   float noise(vec2 p);
//   float noise(vec3 p);        float noise_vec3(vec3 p);
//
// Runs last. A name counts as the user's if its declaration has a location.
void make_names_unique(ir::Module& module);

}  // namespace esslc::passes
