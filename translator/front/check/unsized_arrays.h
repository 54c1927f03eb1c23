#pragma once

#include <cstdint>

#include "translator/front/check/context.h"

// Desktop GLSL lets an array be declared without a size. A later declaration may give it one, and
// otherwise it is as long as its constant indices need. Until then its length is `unknown_length`.
namespace esslc::check {

// Returns false for an index that the array can never have.
bool grow_to_hold(Context& context, VariableId array, std::uint32_t index);

// Returns whether `later` declares the array `id` again.
bool redeclare_array(Context& context, VariableId id, const ir::Variable& later);

void size_arrays_by_their_uses(Context& context);

}  // namespace esslc::check
