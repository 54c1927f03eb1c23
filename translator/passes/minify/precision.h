#pragma once

// In ESSL an operation has the highest precision among its operands, and one whose operands have
// none takes that of its consumer. So a variable gives precision both to the value that it is
// assigned and to the operations that read it, and neither may change when it is inlined.
//
// A constant node keeps the precision of what it replaces. name_constants.h makes that good.

#include "translator/ir/module.h"

namespace esslc::passes::minifier {

// What takes a value: an operand's parent, or a statement.
struct Consumer {
  const ir::Expr* parent = nullptr;
  std::uint32_t operand = 0;
  Precision of_statement = Precision::none;  // of the variable or the function's result
};

// For the whole expressions of a statement in `function`.
Consumer consumer_in(const ir::Module& module, const ir::Stmt& stmt, const ir::Function& function);

// Whether the consumer only stores the value or passes it on, so that no operation takes its
// precision from it.
bool only_receives(const Consumer& consumer);
// The precision that the consumer has whatever this value's is.
Precision precision_given_by(const ir::Module& module, const Consumer& consumer);

// A variable or a call, under any swizzles, indices and fields.
struct Site {
  ir::Expr* node;
  ir::Expr* outermost;  // of those accesses, or the node itself
  Consumer consumer;    // of the outermost

  // Whether every operation keeps its precision, and stays valid, if `value` takes the node's
  // place.
  bool accepts(const ir::Module& module, const ir::Expr& value) const;
  void replace(ir::Module& module, const ir::Expr& value) const;
};

}  // namespace esslc::passes::minifier
