#include "translator/passes/undefined_constants.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <utility>
#include <vector>

#include "translator/ir/fold.h"
#include "translator/ir/uses.h"
#include "translator/passes/build.h"
#include "translator/passes/formulas.h"

namespace esslc::passes {

using namespace ir;

namespace {

// Calls `visit` with the type and the values of each element, field, column or component.
template <class Visit>
void for_each_part(const Module& module, Type type, const Scalar* values, const Visit& visit) {
  const std::size_t count =
      type.is_struct() ? module[type.structure()].fields.size() : type.index_limit();
  for (std::size_t i = 0; i < count; ++i) {
    const Type part = type.is_struct() ? module[type.structure()].fields[i].type : type.indexed();
    visit(part, values);
    values += module.scalar_count(part);
  }
}

bool is_finite(const Module& module, Type type, const Scalar* values) {
  if (type == float_type) return std::isfinite(values->as_float());
  if (!type.holds_struct()) {
    return type.base() != Base::floating ||
           std::all_of(values, values + module.scalar_count(type),
                       [](Scalar value) { return std::isfinite(value.as_float()); });
  }
  bool are_all = true;
  for_each_part(module, type, values, [&](Type part, const Scalar* its) {
    are_all = are_all && is_finite(module, part, its);
  });
  return are_all;
}

// `left`, if both are constants and some of their components compare so.
ExprId* if_any_pair(const Module& module, Op op, ExprId& left, const Expr& right) {
  if (!module[left].is_constant || !right.is_constant) return nullptr;
  for (unsigned i = 0; i < right.type.rows(); ++i) {
    if (compare(op, right.type.base(), module[left].values[i], right.values[i])) return &left;
  }
  return nullptr;
}

// Null if there is none.
ExprId* refused_operand(const Module& module, Expr& expr) {
  if (expr.op == Op::builtin) {
    if (expr.builtin() == Builtin::clamp) {
      return if_any_pair(module, Op::greater, expr.operand(1), module[expr.operand(2)]);
    }
    if (expr.builtin() != Builtin::smoothstep) return nullptr;
    return if_any_pair(module, Op::equal, expr.operand(0), module[expr.operand(1)]);
  }
  const Op op = expr.op == Op::compound_assign ? expr.compound_op() : expr.op;
  if (op < Op::divide || op > Op::shift_right || !expr.type.holds_integer()) return nullptr;
  const Expr& right = module[expr.operand(1)];
  const auto is_refused = [op](Scalar value) {
    return op < Op::shift_left ? value.bits == 0 : value.bits >= 32;
  };
  return right.is_constant && std::ranges::any_of(module.values_of(right), is_refused)
             ? &expr.operand(1)
             : nullptr;
}

class ConstantDeferrer {
 public:
  explicit ConstantDeferrer(Module& module) : module_(module) {}

  void run() {
    if (!has_non_finite_constant()) return;
    demote_constants();
    for_each_reachable(module_, [&](const Function& function) {
      for_each_expr(module_, function.body, [&](Expr& expr) { compute_if_non_finite(expr); });
    });
  }

 private:
  // `initialiser` is a constant, or names one.
  bool is_deferred(const Expr& initialiser) const {
    if (initialiser.op == Op::variable) return module_[initialiser.variable()].values == nullptr;
    return !is_finite(module_, initialiser.type, initialiser.values);
  }

  // Every constant variable has its value from such a node.
  bool has_non_finite_constant() const {
    for (const ExprId id : module_.exprs.ids()) {
      const Expr& expr = module_[id];
      if (expr.op == Op::constant && !is_finite(module_, expr.type, expr.values)) return true;
    }
    return false;
  }

  // Those that are not finite become variables, and `main` assigns to the global ones.
  void demote_constants() {
    for (const VariableId id : module_.variables.ids()) {
      Variable& variable = module_[id];
      if (variable.values == nullptr || is_finite(module_, variable.type, variable.values)) {
        continue;
      }
      variable.is_const = false;
      variable.values = nullptr;
    }

    std::vector<StmtId> assignments;
    for (const Declaration line : module_.declarations) {
      if (line.kind != Declaration::Kind::variable) continue;
      Variable& global = module_[line.variable()];
      if (!global.is_active || global.initialiser == ExprId::none ||
          !is_deferred(module_[global.initialiser])) {
        continue;
      }
      global.is_written = true;
      const Term value(module_, std::exchange(global.initialiser, ExprId::none));
      assignments.push_back(Term(module_, line.variable()).assign(value));
    }
    run_before_main(module_, assignments);
  }

  void compute_if_non_finite(Expr& expr) {
    if (expr.op == Op::variable) {
      expr.is_constant = expr.is_constant && !is_deferred(expr);
    } else if (expr.op == Op::constant && is_deferred(expr)) {
      expr = module_[computed(expr.type, expr.values)];
    }
  }

  // An array or a struct is spelled out once, in a function, however often it is used.
  ExprId computed(Type type, const Scalar* values) {
    if (type.is_basic()) return spelled_out(type, values);
    FunctionId& function = aggregates_[{values, type.bits()}];
    if (function == FunctionId::none) {
      function =
          HelperFunction(module_).finish("non_finite_value", {module_, spelled_out(type, values)});
    }
    return make_call(module_, function, {});
  }

  ExprId spelled_out(Type type, const Scalar* values) {
    if (is_finite(module_, type, values)) {
      return module_.add_constant(type, Precision::none, {}, values);
    }
    if (type.is_scalar()) {
      return make_call(module_, from_bits(), std::array{module_.add_scalar(uint_type, *values)});
    }
    std::vector<ExprId> parts;
    for_each_part(module_, type, values,
                  [&](Type part, const Scalar* its) { parts.push_back(spelled_out(part, its)); });
    return module_.add(Op::construct, type, Precision::none, {}, parts);
  }

  FunctionId from_bits() {
    if (from_bits_ == FunctionId::none) {
      HelperFunction function(module_);
      const Term bits = function.parameter("bits", uint_type);
      from_bits_ =
          function.finish("float_from_bits", bits.call(float_type, Builtin::uint_bits_to_float));
    }
    return from_bits_;
  }

  Module& module_;
  FunctionId from_bits_ = FunctionId::none;
  std::map<std::pair<const Scalar*, std::uint64_t>, FunctionId> aggregates_;  // by values and type
};

}  // namespace

void defer_non_finite_constants(Module& module) { ConstantDeferrer(module).run(); }

void hide_refused_operand(Module& module, Formulas& formulas, Expr& expr) {
  ExprId* refused = refused_operand(module, expr);
  if (refused == nullptr) return;
  *refused = make_conversion(module, module[*refused].type, *refused);
  formulas.call(module[*refused], "at_run_time",
                [](const Formulas::Given& given) { return given.operands[0]; });
}

}  // namespace esslc::passes
