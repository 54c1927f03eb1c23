#pragma once

#include "translator/ir/module.h"

namespace esslc::passes {

// Tests for NaN and infinity by the bits, since fxc, and Metal with its fast maths, assume that a
// float is neither. `mod` gets a function too, for SPIRV-Cross would otherwise start again.
// Neither language interpolates a flat input, which is the same everywhere.
//
//   isnan(x)    =>   isnan_float(x)    // (floatBitsToInt(x) & 0x7fffffff) > 0x7f800000
//   x != x      =>   isnan_float(x)
//   mod(p, q)   =>   mod_vec2(p, q)    // p - q * floor(p / q)
//   interpolateAtCentroid(flat_id)   =>   flat_id
void replace_native_functions(ir::Module& module);

}  // namespace esslc::passes
