#pragma once

#include "translator/ir/module.h"

namespace esslc::passes {

// In MSL, SPIRV-Cross declares a struct's bools as shorts, and does not always convert them. This
// leaves it none.
//
//   struct Light { bool is_on; };        struct Light { uint is_on; };
//   light.is_on = x > 0.0;          =>   light.is_on = uint(x > 0.0);
//   if (light.is_on) ...                 if (bool(light.is_on)) ...
//
// No uniform may hold a bool (stored_forms.h).
void store_struct_bools_as_uints(ir::Module& module);

}  // namespace esslc::passes
