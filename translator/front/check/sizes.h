#pragma once

#include "translator/front/check/context.h"

namespace esslc::check {

// Adds up the sizes of a new struct's fields.
void measure_struct(Context& context, StructId id);

// Counts the variable against the limits on sizes.
void require_size(Context& context, const ir::Variable& variable);

}  // namespace esslc::check
