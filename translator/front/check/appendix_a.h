#pragma once

// Appendix A of ESSL 1.00, which WebGL enforces: loops that can be unrolled, and indices that are
// constant once they have been.

#include "translator/front/check/context.h"

namespace esslc::check {

// Gives the loop's index, or `none` if the header has none.
VariableId require_countable_loop(Context& context, const ir::Stmt& loop);

void require_loop_kind_allowed(Context& context, std::string_view keyword, Location location);

void require_simple_index(Context& context, const Expr& base, ExprId position);

inline bool is_loop_index(const Context& context, VariableId variable) {
  return std::ranges::find(context.loop_indices, variable) != context.loop_indices.end();
}

}  // namespace esslc::check
