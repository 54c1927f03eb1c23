#include "translator/passes/driver_faults.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "translator/ir/walk.h"
#include "translator/passes/build.h"
#include "translator/passes/formulas.h"
#include "translator/passes/switch_continues.h"
#include "translator/passes/swizzle_writes.h"

namespace esslc::passes {

using namespace ir;

namespace {

// Some drivers evaluate the right operand's side effects whatever the left one gives.
void make_short_circuits_explicit(Module& module, Expr& expr) {
  if (!expr.has_side_effects) return;
  for (const ExprId operand : expr.operands()) {
    make_short_circuits_explicit(module, module[operand]);
  }
  if (expr.op != Op::logical_and && expr.op != Op::logical_or) return;
  const ExprId left = expr.operand(0);
  const ExprId right = expr.operand(1);
  if (!module[right].has_side_effects) return;
  const bool is_or = expr.op == Op::logical_or;
  const ExprId known = module.add_scalar(bool_type, Scalar::of(is_or));
  expr.op = Op::select;
  set_operands(module, expr, std::array{left, is_or ? known : right, is_or ? right : known});
}

// Adds the columns that hold a matrix's first `count` components.
void add_columns(Module& module, ExprId matrix, unsigned count, std::vector<ExprId>& arguments) {
  for (unsigned i = 0; i * module[matrix].type.rows() < count; ++i) {
    arguments.push_back(make_index(module, clone(module, matrix), make_int(module, i)));
  }
}

Term leading_components(const Formulas::Given& given) {
  std::vector<ExprId> columns;
  add_columns(given.module, given.operands[0].take(), given.node.type.rows(), columns);
  return {given.module,
          given.module.add(Op::construct, given.node.type, Precision::high, {}, columns)};
}

void take_matrices_apart(Module& module, Formulas& formulas, Expr& constructor) {
  std::vector<ExprId> arguments;
  unsigned missing = constructor.type.rows();
  for (const ExprId id : constructor.operands()) {
    const Expr& argument = module[id];
    const unsigned count = std::min(missing, argument.type.components());
    missing -= count;
    const Type used = Type::vector(Base::floating, count);
    if (!argument.type.is_matrix()) {
      arguments.push_back(id);
    } else if (argument.is_constant) {
      arguments.push_back(module.add_constant(used, argument.precision, {}, argument.values));
    } else if (is_repeatable(module, argument)) {
      add_columns(module, id, count, arguments);
    } else {
      arguments.push_back(make_conversion(module, used, id));
      formulas.call(module[arguments.back()], "esslc_Flatten" + std::to_string(count),
                    leading_components);
    }
  }
  set_operands(module, constructor, arguments);
  if (module[arguments[0]].type == constructor.type) constructor = module[arguments[0]];
}

// Browsers allow no variable index on a fragment output itself.
bool indexes_swizzle(const Module& module, const Expr& expr) {
  if (!is_dynamic_index(module, expr) || module[expr.operand(0)].op != Op::swizzle) return false;
  const VariableId root = module.root_variable(expr.operand(0));
  return module.stage != Stage::fragment || root == VariableId::none ||
         module[root].storage != Storage::output;
}

// The nodes that make up a function's indices, sorted.
std::vector<const Expr*> nodes_in_indices(Module& module, const Function& function) {
  std::vector<const Expr*> nodes;
  for_each_operation(module, function.body, [&](const Expr& expr) {
    if (!is_dynamic_index(module, expr)) return;
    for_each_expr(module, expr.operand(1), [&](const Expr& node) { nodes.push_back(&node); });
  });
  std::ranges::sort(nodes);
  return nodes;
}

}  // namespace

void avoid_driver_faults(Module& module, const TargetRow& target) {
  Formulas formulas(module);
  for_each_reachable(module, [&](const Function& function) {
    if (function.features.contains(Feature::switch_statement)) {
      move_continues_out_of_inner_switches(module, function);
    }
    if (function.features.contains(Feature::nested_side_effect)) {
      for_each_stmt(module, function.body, [&](const Stmt& stmt) {
        for_each_root(module, stmt,
                      [&](ExprId root) { make_short_circuits_explicit(module, module[root]); });
      });
    }
    if (!function.features.intersects({Feature::dynamic_index, Feature::flattened_matrix})) {
      return;
    }
    // Taking a matrix apart may need a call, which ESSL 1.00 allows in no index.
    std::vector<const Expr*> left_whole;
    if (target.dialect == Dialect{100, true} &&
        function.features.contains(Feature::flattened_matrix)) {
      left_whole = nodes_in_indices(module, function);
    }
    for_each_operation(module, function.body, [&](Expr& expr) {
      if (indexes_swizzle(module, expr)) index_through_swizzle(module, expr);
      if (flattens_matrix(module, expr) && !std::ranges::binary_search(left_whole, &expr)) {
        take_matrices_apart(module, formulas, expr);
      }
    });
  });
}

}  // namespace esslc::passes
