#pragma once

// glslang walks a struct's whole tree each time it meets it, and folds, copies and compares arrays
// element by element, so a few lines can ask for exponential work.

#include <cstdint>
#include <map>
#include <optional>

#include "translator/bridge/foreign/bounds.h"
#include "translator/bridge/foreign/declarations.h"
#include "translator/bridge/foreign/rewrite.h"
#include "translator/bridge/glslang/job.h"

namespace esslc::foreign {

// The lengths of arrays that only glslang can work out, by the `[` before each. 0 if not yet known.
using ComputedLengths = std::map<std::size_t, std::uint32_t>;

ComputedLengths find_computed_lengths(const Declarations& declarations);

// Finds a type that is too large, or too many large values that are used whole. While lengths are
// unknown, a shader that passes is safe to parse, since a constant is no larger than its
// initialiser. Once they are known, it is safe to compile.
std::optional<Excess> find_large_value(const Declarations& declarations,
                                       const ComputedLengths& lengths, bool makes_spirv);

// glslang's tree is not public, so it is made to tell each length in an error message.
//
//   float a[N >> 2];   =>   float a[ivec2(0)[-int(N >> 2)] + int(N >> 2)];
//
// Specialisation constants take their defaults.
void ask_for_lengths(Rewrite& rewrite, const ComputedLengths& lengths);

// The length that such a message tells, if it is one.
std::optional<std::uint32_t> length_in(const GlslangMessage& message);

}  // namespace esslc::foreign
