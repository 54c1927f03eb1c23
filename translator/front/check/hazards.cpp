#include "translator/front/check/hazards.h"

#include <cmath>

#include "translator/ir/fold.h"
#include "translator/ir/walk.h"
#include "translator/rules/hazards.h"

namespace esslc::check {
namespace {

bool is_reached(const ir::Module& module, FunctionId function) {
  return function == FunctionId::none || module[function].is_reachable;
}

float float_of(const Expr& constant, unsigned index) {
  return ir::component_of(constant, index).as_float();
}

// ---- smoothstep

void check_edges(Context& context, const Expr& call) {
  const Expr& low = context.module[call.operand(0)];
  const Expr& high = context.module[call.operand(1)];
  if (!low.is_constant || !high.is_constant) return;
  for (unsigned i = 0; i < low.type.components(); ++i) {
    if (!(float_of(low, i) >= float_of(high, i))) continue;
    context.report(rules::reversed_smoothstep, call.location)
        .help(float_of(low, i) == float_of(high, i)
                  ? "for a sharp edge, write `step(edge, x)`"
                  : "for `smoothstep(high, low, x)`, write `1.0 - smoothstep(low, high, x)`");
    return;
  }
}

// ---- pow

// Tells whether a base is plainly negative at times. A condition around the call may rule that out,
// so there it trusts less.
class SignedBase {
 public:
  SignedBase(const ir::Module& module, const Expr& call, bool is_conditional)
      : module_(module), is_conditional_(is_conditional) {
    const Expr& exponent = module[call.operand(1)];
    if (exponent.is_constant) exponent_ = float_of(exponent, 0);
  }

  bool is_signed(ExprId id) {
    const Expr& expr = value_of(id);
    if (expr.is_constant || --steps_left_ < 0) return false;
    switch (expr.op) {
      case Op::subtract: return is_signed_difference(expr);
      case Op::multiply:
      case Op::divide: return is_signed(expr.operand(0)) != is_signed(expr.operand(1));
      case Op::builtin: return is_signed_call(expr);
      default: return false;
    }
  }

 private:
  // Looks through a variable that keeps its first value.
  const Expr& value_of(ExprId id) const {
    const Expr& expr = module_[id];
    if (expr.op != Op::variable || is_conditional_) return expr;
    const ir::Variable& variable = module_[expr.variable()];
    return variable.is_written || variable.initialiser == ExprId::none
               ? expr
               : module_[variable.initialiser];
  }

  // Whoever takes a root of a difference knows its sign, and `1.0 - x` is mostly of a fraction.
  bool is_signed_difference(const Expr& difference) const {
    const Expr& left = module_[difference.operand(0)];
    const Expr& right = module_[difference.operand(1)];
    if (!left.is_constant && !right.is_constant) return std::fmod(exponent_, 2.0F) == 0;
    if (is_conditional_ || exponent_ != std::floor(exponent_)) return false;
    return left.is_constant ? float_of(left, 0) < 1 : float_of(right, 0) > 0;
  }

  bool is_signed_call(const Expr& call) const {
    if (call.builtin() == Builtin::dot) {
      const Expr& a = value_of(call.operand(0));
      const Expr& b = value_of(call.operand(1));
      const bool is_square = a.op == b.op && a.op == Op::variable ? a.detail == b.detail : &a == &b;
      return !is_square && (is_direction(a) || is_direction(b));
    }
    // With a factor of pi or less, the angle is mostly a part of one arch.
    const auto is_near_pi = [](const Expr& node) {
      const float size = node.is_constant && node.type == float_type ? float_of(node, 0) : 0;
      return (size > 1.57F && size < 1.58F) || (size > 3.13F && size < 3.15F);
    };
    return (call.builtin() == Builtin::sin || call.builtin() == Builtin::cos) &&
           !ir::any_node(module_, call.operand(0), is_near_pi);
  }

  static bool is_direction(const Expr& expr) {
    return expr.op == Op::builtin &&
           (expr.builtin() == Builtin::normalize || expr.builtin() == Builtin::reflect);
  }

  const ir::Module& module_;
  bool is_conditional_;
  float exponent_ = 0.5F;  // stands for any that is not known to be whole
  int steps_left_ = 16;
};

void check_base(Context& context, const Expr& call, bool is_conditional) {
  if (!SignedBase(context.module, call, is_conditional).is_signed(call.operand(0))) return;
  context.report(rules::signed_pow_base, call.location)
      .help(
          "for a square or a cube, multiply: `x * x`; else write `pow(abs(x), y)` or "
          "`pow(max(x, 0.0), y)`");
}

// ---- mediump

bool is_below_highp(Precision precision) {
  return precision == Precision::medium || precision == Precision::low;
}

// Finds the constants that are used at less than `highp`. A named constant counts where it is used.
class PrecisionWalk {
 public:
  explicit PrecisionWalk(Context& context) : context_(context), module_(context.module) {}

  void check_function(const ir::Function& function) {
    ir::for_each_stmt(module_, function.body, [&](const ir::Stmt& stmt) {
      if (stmt.kind == ir::StmtKind::declaration) return check_initialiser(module_[stmt.variable]);
      const bool returns = stmt.kind == ir::StmtKind::return_from;
      ir::for_each_root(module_, stmt, [&](ExprId root) {
        check(root, returns ? function.return_precision : Precision::none, false);
      });
    });
  }

  // True if a constant among them needs a look at every function that may use it.
  bool check_globals() {
    bool has_wide_constant = false;
    for (const ir::Declaration declaration : module_.declarations) {
      if (declaration.kind != ir::Declaration::Kind::variable) continue;
      const ir::Variable& global = module_[declaration.variable()];
      if (!global.is_active || !is_below_highp(global.precision)) continue;
      check_initialiser(global);
      has_wide_constant |=
          global.values != nullptr && global.type == float_type && is_outside_half(*global.values);
    }
    return has_wide_constant;
  }

 private:
  void check_initialiser(const ir::Variable& variable) {
    if (variable.initialiser == ExprId::none || variable.values != nullptr) return;
    check(variable.initialiser, variable.precision, false);
  }

  // `precision` is that of what consumes the expression.
  void check(ExprId id, Precision precision, bool is_in_arithmetic) {
    const Expr& expr = module_[id];
    if (expr.is_constant) return check_constant(expr, precision, is_in_arithmetic);
    Precision shared = Precision::none;
    for (const ExprId operand : expr.operands()) {
      shared = std::max(shared, module_[operand].precision);
    }
    if (shared == Precision::none) shared = precision;
    for (std::uint32_t i = 0; i < expr.operand_count; ++i) {
      check(expr.operand(i), precision_for(expr, i, shared), is_arithmetic(expr));
    }
  }

  Precision precision_for(const Expr& expr, std::uint32_t operand, Precision shared) const {
    if (expr.op == Op::call) return module_[module_[expr.function()].parameters[operand]].precision;
    if (expr.op == Op::construct && expr.type.is_struct()) {
      return module_[expr.type.structure()].fields[operand].precision;
    }
    const bool is_look_up = expr.op == Op::builtin && is_texture_function(expr.builtin());
    return is_look_up ? Precision::none : shared;
  }

  static bool is_arithmetic(const Expr& expr) {
    if (expr.op == Op::builtin) {
      return expr.builtin() < Builtin::min || expr.builtin() == Builtin::mix ||
             expr.builtin() == Builtin::dot;
    }
    return expr.op == Op::compound_assign || (expr.op >= Op::add && expr.op <= Op::divide);
  }

  // Outside arithmetic a huge number stands for "farther than anything", as infinity does.
  void check_constant(const Expr& constant, Precision precision, bool is_in_arithmetic) {
    if (!is_below_highp(precision) || constant.precision == Precision::high) return;
    if (!constant.type.is_basic() || constant.type.base() != Base::floating) return;
    for (const ir::Scalar scalar : module_.values_of(constant)) {
      const float value = scalar.as_float();
      const bool is_small = std::abs(value) < 1;
      if (!is_outside_half(scalar) || !std::isfinite(value)) continue;
      if (!is_small && !is_in_arithmetic) continue;
      context_
          .report(rules::outside_mediump, constant.location, value, is_small ? "zero" : "infinite",
                  keyword_of(precision))
          .help(fmt::format("declare what it is used with `highp`, or use a number of {}",
                            is_small ? "at least 0.0001" : "at most 65504"));
      return;
    }
  }

  Context& context_;
  const ir::Module& module_;
};

void check_wide_literals(Context& context) {
  const std::vector<FunctionId>& noted = context.hazards.with_wide_literal;
  PrecisionWalk walk(context);
  if (std::ranges::count(noted, FunctionId::none) != 0 && walk.check_globals()) {
    ir::for_each_reachable(context.module, [&](const auto& each) { walk.check_function(each); });
    return;
  }
  for (const FunctionId id : noted) {
    if (id != FunctionId::none && context.module[id].is_reachable) {
      walk.check_function(context.module[id]);
    }
  }
}

}  // namespace

void warn_of_hazards(Context& context) {
  const ir::Module& module = context.module;
  for (const auto [id, function, is_conditional] : context.hazards.calls) {
    const Expr& call = module[id];
    if (call.op != Op::builtin || !is_reached(module, function)) continue;
    if (call.builtin() == Builtin::pow) check_base(context, call, is_conditional);
    if (call.builtin() == Builtin::smoothstep) check_edges(context, call);
  }
  check_wide_literals(context);
  if (!context.is_vertex()) warn_of_divergent_look_ups(context);
}

}  // namespace esslc::check
