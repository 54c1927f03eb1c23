#pragma once

#include "translator/ir/module.h"

namespace esslc::passes {

// For a language in which signed overflow is undefined. In ESSL it wraps, and hashes rely on that.
//
//   seed * 1103515245 + 12345   =>   int(uint(seed) * 1103515245u + 12345u)
//   total += n;                 =>   total = int(uint(total) + uint(n));
//
// The step of `for (int i = 0; i < 4; ++i)` cannot overflow, and stays.
void wrap_signed_arithmetic(ir::Module& module);

}  // namespace esslc::passes
