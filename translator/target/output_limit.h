#pragma once

#include "translator/rules/bridge.h"
#include "translator/rules/target.h"
#include "translator/target/target.h"

namespace esslc {

// The error for more of something than the output can hold. HLSL and MSL are made from SPIR-V.
inline const Rule& output_limit(const TargetRow& target) {
  return target.family == Family::wgsl ? rules::wgsl_limit : rules::spirv_limit;
}

}  // namespace esslc
