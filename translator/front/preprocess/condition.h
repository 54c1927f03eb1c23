#pragma once

#include <cstdint>
#include <optional>

#include "translator/front/preprocess/context.h"
#include "translator/front/preprocess/macros.h"

namespace esslc::pp {

// Evaluates the integer expression of an #if or a #line, whose macros have been expanded, and moves
// `next` past it. Gives nothing after an error.
std::optional<std::int32_t> evaluate(const Context& context, MacroTable& macros,
                                     const Token*& next);

}  // namespace esslc::pp
