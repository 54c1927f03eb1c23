#include "translator/passes/commas.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "translator/ir/walk.h"
#include "translator/passes/build.h"
#include "translator/passes/outline.h"
#include "translator/passes/sampler_indices.h"

namespace esslc::passes {

using namespace ir;

namespace {

// The types that may not be operands of a comma.
enum class Banned : std::uint8_t { samplers, samplers_void_and_arrays };

class CommaLowerer {
 public:
  CommaLowerer(Module& module, Banned banned) : module_(module), banned_(banned) {}

  void run() {
    if (!has_work()) return;
    outliner_.for_each_reachable([&](const Function& function) {
      for_each_stmt(module_, function.body, [&](const Stmt& stmt) {
        if (stmt.kind == StmtKind::expression) return lower_statement(stmt.value);
        for_each_root(module_, stmt, [&](ExprId root) { lower_value(root); });
      });
    });
  }

 private:
  bool is_banned(Type type) const {
    return module_.has_sampler(type) || (banned_ == Banned::samplers_void_and_arrays &&
                                         (type.is_void() || module_.has_array(type)));
  }

  bool is_banned_comma(ExprId id) const {
    return module_[id].op == Op::sequence && is_banned(module_[id].type);
  }

  // A void `?:` that is not a whole statement is always under a comma, so this finds it too.
  bool has_work() const {
    for (const ExprId id : module_.exprs.ids()) {
      const Expr& expr = module_[id];
      if (expr.op != Op::sequence) continue;
      if (is_banned(expr.type) || is_banned(module_[expr.operand(0)].type)) return true;
    }
    return false;
  }

  void lower_statement(ExprId id) {
    const Expr& expr = module_[id];
    std::span<const ExprId> statements = expr.operands();
    if (expr.op == Op::select && expr.type.is_void()) {
      lower_value(expr.operand(0));
      statements = statements.subspan(1);
    } else if (expr.op != Op::sequence) {
      return lower_value(id);
    }
    for (const ExprId each : statements) lower_statement(each);
  }

  // A comma that gives a banned value moves up the tree, until that value is dropped or passed on.
  void lower_value(ExprId root) {
    for_each_expr(module_, root, [&](Expr& expr) {
      if (expr.op == Op::sequence) {
        expr.operand(0) = without_banned_value(expr.operand(0));
        if (is_banned_comma(expr.operand(1))) {
          expr.operand(0) = join(expr.operand(0), take_left(expr.operand(1)));
        }
      } else if (is_access(expr.op)) {
        if (!is_banned_comma(expr.operand(0))) return;
        const ExprId left = take_left(expr.operand(0));
        expr = module_[join(left, module_.exprs.add(expr))];
      } else if (expr.op != Op::select && has_banned_argument(expr)) {
        expr = module_[outline(expr, expr.type)];
      }
    });
  }

  bool has_banned_argument(const Expr& call) const {
    return std::ranges::any_of(call.operands(), [&](ExprId id) { return is_banned_comma(id); });
  }

  // Replaces the comma by its right operand, and returns the left one.
  ExprId take_left(ExprId& comma) {
    const Expr& both = module_[comma];
    comma = both.operand(1);
    return both.operand(0);
  }

  // For an expression whose value is unused. If its type is banned, returns a bool expression with
  // the same side effects.
  ExprId without_banned_value(ExprId id) {
    Expr& expr = module_[id];
    if (!is_banned(expr.type)) return id;
    if (expr.op == Op::call) return outline(expr, bool_type);
    if (expr.op == Op::sequence || expr.op == Op::select) {
      for (ExprId& value : expr.operands().subspan(1)) value = without_banned_value(value);
      expr.type = bool_type;
      expr.precision = Precision::none;
      return id;
    }
    std::vector<ExprId> steps;
    for (const ExprId operand : expr.operands()) {
      if (module_[operand].has_side_effects) steps.push_back(without_banned_value(operand));
    }
    steps.push_back(make_true());
    return make_sequence(module_, steps);
  }

  // Gives a call of a new function that makes `call`, and returns its value if that has the type
  // `result`, else true. What stood left of a banned comma becomes an argument of its own.
  ExprId outline(Expr& call, Type result) {
    for (std::uint32_t i = 0; i < call.operand_count; ++i) {
      if (is_banned_comma(call.operand(i))) {
        ExprId left = take_left(call.operand(i));
        outliner_.pass(left, "esslc_Unused" + std::to_string(i));
      }
      outliner_.pass_operand(call, i);
    }
    const ExprId moved = module_.exprs.add(call);
    const bool returns_its_value = result == call.type;
    const StmtId body = returns_its_value
                            ? make_returning_block(module_, moved)
                            : module_.add_block(std::array{make_statement(module_, moved),
                                                           make_return(module_, make_true())});
    return outliner_.finish(
        {.name = module_.names().intern("esslc_Call" + std::to_string(++count_)),
         .return_type = result,
         .return_precision = returns_its_value ? call.precision : Precision::none,
         .body = body});
  }

  ExprId join(ExprId left, ExprId right) { return make_sequence(module_, std::array{left, right}); }
  ExprId make_true() { return module_.add_scalar(bool_type, Scalar::of(true)); }

  Module& module_;
  Banned banned_;
  Outliner outliner_{module_};
  unsigned count_ = 0;
};

bool has_struct_with_sampler(const Module& module) {
  for (const StructId id : module.structs.ids()) {
    if (module[id].has_sampler) return true;
  }
  return false;
}

}  // namespace

void lower_commas(Module& module, const TargetRow& target) {
  if (module.profile == Profile::webgl1 && target.dialect == Dialect{300, true}) {
    CommaLowerer(module, Banned::samplers_void_and_arrays).run();
  } else if (may_pick_samplers(module) || has_struct_with_sampler(module)) {
    CommaLowerer(module, Banned::samplers).run();
  }
}

}  // namespace esslc::passes
