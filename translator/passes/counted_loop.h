#pragma once

#include <optional>

#include "translator/ir/module.h"

namespace esslc::passes {

// A `for` loop of the form that WebGL 1 demands: a constant start, limit and step, and an index
// that its body leaves alone. The values have the index's type.
struct CountedLoop {
  ir::VariableId index;
  ir::Scalar start;
  ir::Op comparison;
  ir::Scalar limit;
  bool steps_down;
  ir::Scalar step;
};

std::optional<CountedLoop> as_counted_loop(const ir::Module& module, const ir::Stmt& stmt);

}  // namespace esslc::passes
