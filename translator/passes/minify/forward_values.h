#pragma once

#include "translator/ir/module.h"
#include "translator/passes/minify/survey.h"

namespace esslc::passes::minifier {

// Whether a value may be computed somewhere else than where the source has it.
enum class Motion : std::uint8_t { allowed, forbidden };

// Drops the values that nothing reads, and moves a value to where it is read: always if that is
// one place, and to several if it is a constant or a short name.
//
//   float unused = f(a);
//   vec3 n = normal;             =>   return dot(m * normal, light);
//   n = m * n;
//   return dot(n, light);
//
// A value does not move past a write to what it reads, or into a loop. One that takes a derivative
// does not move into a branch or past a jump.
void forward_values(ir::Module& module, Survey& survey, Motion motion);

}  // namespace esslc::passes::minifier
