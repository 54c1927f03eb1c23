#pragma once

#include "translator/target/target.h"

namespace esslc::passes {

using esslc::Dialect;

// SPIR-V, and what is made from it, has version 0.
constexpr Dialect dialect_of(Target target, int source_version) {
  if (target == Target::essl) return {source_version, true};
  return row_of(target).dialect.value_or(Dialect{});
}

}  // namespace esslc::passes
