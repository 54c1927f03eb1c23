#include "translator/front/check/advice.h"
#include "translator/front/check/conversions.h"
#include "translator/front/check/declarations.h"
#include "translator/front/check/expressions.h"
#include "translator/ir/fold.h"

namespace esslc::check {
namespace {

// ESSL wants a constant, but browsers let 1.00 read uniforms and other globals.
void require_global_initialiser(Context& context, ExprId initialiser) {
  const ir::Module& module = context.module;
  const auto reads_variable = [](const Expr& expr) {
    return expr.op == Op::variable && !expr.is_constant;
  };
  const auto is_refused = [&](const Expr& expr) {
    if (expr.op == Op::builtin) return expr.builtin() >= Builtin::dfdx;
    if (!reads_variable(expr)) return expr.op == Op::call || is_unfolded_length(expr);
    const ir::Variable& variable = module[expr.variable()];
    return !context.is_essl100() || variable.builtin != BuiltinVariable::none ||
           (variable.storage != Storage::global && variable.storage != Storage::uniform);
  };
  const Expr& value = module[initialiser];
  if (value.has_side_effects || ir::any_node(module, initialiser, is_refused)) {
    context.report(rules::not_constant, value.location, "a global's initialiser");
  } else if (ir::any_node(module, initialiser, reads_variable)) {
    context.report(rules::global_initialiser, value.location);
  }
}

// Whether the new variable would capture a name in its own initialiser.
bool reads_own_name(const Context& context, NameId name, ExprId initialiser) {
  const ir::Module& module = context.module;
  const Name& entry = module.names()[name];
  if (entry.symbol == SymbolId::none && entry.builtin_function == 0) return false;
  return ir::any_node(module, initialiser, [&](const Expr& expr) {
    if (expr.op == Op::variable) {
      const ir::Variable& read = module[expr.variable()];
      return read.name == name || read.block != VariableId::none;
    }
    if (expr.op == Op::call) return module[expr.function()].name == name;
    if (expr.op == Op::builtin) {
      return expr.has_old_name() || name_of(expr.builtin()) == entry.text();
    }
    if (expr.op == Op::field) {
      const ir::Struct& owner = module[module[expr.operand(0)].type.structure()];
      return owner.is_block && owner.fields[expr.field_index()].name == name;
    }
    return expr.type.holds_struct() && module[expr.type.structure()].name == name;
  });
}

}  // namespace

bool is_constant_at_run_time(const ir::Module& module, ExprId id) {
  const Expr& expr = module[id];
  if (expr.is_constant || is_unfolded_length(expr)) return true;
  if (expr.op == Op::variable) {
    return module[expr.variable()].is_const && module[expr.variable()].storage == Storage::local;
  }
  if (expr.op == Op::call || expr.op == Op::sequence ||
      (expr.op == Op::builtin && !ir::is_foldable(expr.builtin()))) {
    return false;
  }
  return std::ranges::all_of(expr.operands(), [&module](ExprId operand) {
    return is_constant_at_run_time(module, operand);
  });
}

void initialise(Context& context, ir::Variable& variable, ExprId initialiser) {
  if (context.is_desktop()) initialiser = converted(context, initialiser, variable.type);
  const Expr& value = context.module[initialiser];
  if (variable.storage == Storage::uniform && context.is_desktop()) {
    context.require(constructs::uniform_initialisers, variable.location, "a uniform's initialiser");
    if (!value.is_constant && !value.type.is_error()) {
      context.report(rules::not_constant, value.location, "a uniform's initialiser");
    }
  } else if (variable.storage > Storage::global) {
    context.report(rules::misplaced_initialiser, variable.location,
                   describe(context, variable.storage));
    return;
  }
  if (variable.type != value.type) {
    report_mismatch(context, "the initialiser", variable.type, value);
    if (variable.is_const) variable.type = error_type;
    return;
  }
  if (variable.type.is_error() || context.module.has_sampler(variable.type)) return;
  require_copyable(context, variable.type, "=", variable.location);
  // In the browser's tree, a declaration and an `=` stand above the value.
  context.require_depth(value.depth + 2, value.location);
  variable.initialiser = initialiser;
  variable.hides_what_it_reads = reads_own_name(context, variable.name, initialiser);

  if (variable.is_const && value.is_constant) {
    variable.values = value.values;
  } else if (variable.is_const && !variable.is_global() &&
             (is_constant_at_run_time(context.module, initialiser) ||
              context.is_enabled(Extension::language_420pack))) {
    context.has_run_time_constants = true;
  } else if (variable.is_const) {
    context.report(rules::not_constant, value.location, "a constant's initialiser");
    variable.type = error_type;
  } else if (variable.is_global() && !value.is_constant && !context.is_desktop()) {
    require_global_initialiser(context, initialiser);
  }
}

}  // namespace esslc::check
