#pragma once

// The loops and indices that Appendix A of ESSL 1.00 allows. The checker demands them, the writer
// of ESSL 1.00 tests for them, and index clamping uses them to find a loop index's range.
//
//   for (int i = 0; i < 4; ++i) sum += weights[i + 1];

#include <optional>
#include <span>

#include "translator/ir/module.h"

namespace esslc::ir {

// The three parts of a counted loop's header: `int i = 0`, `i < 4`, and `++i` or `i += 2`.
bool starts_at_constant(const Module& module, const Variable& index);
bool compares_with_constant(const Module& module, const Expr& condition, VariableId index);
bool steps_by_constant(const Module& module, const Expr& step, VariableId index);

// A `for` loop with such a header, whose body does not write the index. The values have the index's
// type.
struct CountedLoop {
  VariableId index;
  Scalar start;
  Op comparison;
  Scalar limit;
  bool steps_down;
  Scalar step;
};

std::optional<CountedLoop> as_counted_loop(const Module& module, const Stmt& stmt);

// Only a vertex shader's uniform may be indexed by any expression.
bool takes_any_index(const Module& module, const Expr& indexed);

// Whether the expression is constant once the loops that have these indices are unrolled.
bool is_constant_when_unrolled(const Module& module, ExprId id,
                               std::span<const VariableId> loop_indices);

}  // namespace esslc::ir
