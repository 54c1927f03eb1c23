#pragma once

#include "translator/ir/module.h"
#include "translator/passes/minify/survey.h"

namespace esslc::passes::minifier {

// Whether the root may become another kind of node than a constant. A loop's step may not.
enum class Form : std::uint8_t { free, fixed };

// Puts the values of constants in place of their names, folds, and takes the shorter of two
// expressions that give the same bits, but for the sign of a zero. Nothing is reassociated.
//
//   x * 1.0 + -y   =>   x - y          a * (b / c)       =>   b / c * a
//   !c ? a : b     =>   c ? b : a      c ? d : false     =>   c && d
//
// It also brings each node's depth and side effects up to date.
void simplify_expression(ir::Module& module, Survey& survey, ir::ExprId id, Form form = Form::free);

// The same for one new node, whose operands are as short as they can be.
void simplify_node(ir::Module& module, ir::Expr& expr);

ir::ExprId negation_of(ir::Module& module, ir::ExprId condition);

}  // namespace esslc::passes::minifier
