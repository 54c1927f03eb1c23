#include "translator/passes/native/wrapping_integers.h"

#include "translator/ir/counted_loop.h"
#include "translator/ir/uses.h"
#include "translator/ir/walk.h"
#include "translator/passes/build.h"
#include "translator/passes/native/indexed_writes.h"

namespace esslc::passes {

using namespace ir;

namespace {

bool may_overflow(const Expr& expr) {
  if (expr.type.base() != Base::integer) return false;
  const Op op = expr.op == Op::compound_assign ? expr.compound_op() : expr.op;
  return op == Op::add || op == Op::subtract || op == Op::multiply || op == Op::shift_left ||
         op == Op::negate || is_increment(op);
}

// Such a write cannot just name its target twice.
bool overflows_among_effects(const Module& module, const Expr& write, ExprId) {
  return may_overflow(write) && std::ranges::any_of(write.operands(), [&](ExprId operand) {
           return module[operand].has_side_effects;
         });
}

bool steps_towards_limit(const Module& module, const Stmt& stmt) {
  const std::optional<CountedLoop> loop = as_counted_loop(module, stmt);
  return loop && is_increment(module[stmt.step].op) &&
         loop->comparison == (loop->steps_down ? Op::greater : Op::less);
}

class IntegerWrapper {
 public:
  explicit IntegerWrapper(Module& module) : module_(module) {}

  void rewrite(const Stmt& stmt) {
    for_each_root(module_, stmt, [&](ExprId id) {
      if (id == stmt.step && steps_towards_limit(module_, stmt)) return;
      Expr& root = module_[id];
      const bool is_dropped = id == stmt.step || stmt.kind == StmtKind::expression;
      for_each_operation(module_, root, [&](Expr& expr) {
        if (may_overflow(expr)) wrap(expr, is_dropped && &expr == &root);
      });
    });
  }

 private:
  void wrap(Expr& expr, bool is_dropped) {
    if (is_increment(expr.op)) return wrap_increment(expr, is_dropped);
    if (expr.op != Op::compound_assign) return compute_unsigned(expr);
    expand_compound_assignment(module_, expr);
    compute_unsigned(module_[expr.operand(1)]);
  }

  // The value of `i++` is the new one less 1.
  void wrap_increment(Expr& expr, bool is_dropped) {
    const bool goes_up = expr.op == Op::pre_increment || expr.op == Op::post_increment;
    const ExprId target = expr.operand(0);
    ExprId result = make_assignment(module_, target, moved_by_one(clone(module_, target), goes_up));
    if (!is_dropped && expr.op >= Op::post_increment) result = moved_by_one(result, !goes_up);
    expr = module_[result];
  }

  ExprId moved_by_one(ExprId value, bool goes_up) {
    const ExprId moved = module_.add(goes_up ? Op::add : Op::subtract, module_[value].type,
                                     Precision::high, {}, {value, make_int(module_, 1)});
    compute_unsigned(module_[moved]);
    return moved;
  }

  void compute_unsigned(Expr& expr) {
    const Type type = expr.type;
    for (ExprId& operand : expr.operands()) operand = as_unsigned(operand);
    expr.type = type.with_base(Base::unsigned_integer);
    expr = module_[make_conversion(module_, type, module_.exprs.add(expr))];
  }

  ExprId as_unsigned(ExprId id) {
    const Expr& value = module_[id];
    const Type type = value.type.with_base(Base::unsigned_integer);
    if (value.type == type) return id;
    if (value.is_constant) return module_.add_constant(type, value.precision, {}, value.values);
    const bool was_unsigned = value.op == Op::construct && module_[value.operand(0)].type == type;
    return was_unsigned ? value.operand(0) : make_conversion(module_, type, id);
  }

  Module& module_;
};

}  // namespace

void wrap_signed_arithmetic(Module& module) {
  IntegerWrapper wrapper(module);
  for_each_reachable(module, [&](Function& function) {
    if (function.features.contains(Feature::nested_side_effect)) {
      write_through_temporaries(module, function, overflows_among_effects);
    }
    for_each_stmt(module, function.body, [&](const Stmt& stmt) { wrapper.rewrite(stmt); });
    note_feature(module, function, Feature::nested_side_effect);  // from the value of `i++`
  });
}

}  // namespace esslc::passes
