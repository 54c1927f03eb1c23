#include "translator/front/check/statements.h"

#include <array>

#include "translator/front/check/advice.h"
#include "translator/front/check/conversions.h"
#include "translator/front/check/expressions.h"

namespace esslc::check {

using ir::StmtKind;

StmtId expression_statement(Context& context, ExprId value) {
  const Expr& expr = context.module[value];
  if (expr.type.is_array()) allow_unsized(context, value, 1);
  if (context.module.is_block(expr.type)) context.report(rules::block_as_value, expr.location);
  return context.module.stmts.add(
      {.kind = StmtKind::expression, .location = expr.location, .value = value});
}

ExprId condition(Context& context, ExprId value) {
  const Expr& expr = context.module[value];
  if (expr.type != bool_type) report_mismatch(context, "the condition", bool_type, expr);
  return value;
}

StmtId return_statement(Context& context, ExprId value, Location location) {
  ir::Module& module = context.module;
  const ir::Function& function = module[context.function];
  const Type expected = function.return_type;
  context.has_returned = true;
  if (value == ExprId::none) {
    if (!expected.is_void() && !expected.is_error()) {
      context.report(rules::missing_return, location, context.text(function.name));
    }
  } else if (expected.is_void()) {
    context.report(rules::unexpected_return_value, location, context.text(function.name));
  } else if (converts(context, module[value].type, expected)) {
    if (!context.is_enabled(Extension::language_420pack)) {
      context.report(rules::later_glsl_tolerated, module[value].location,
                     "converting a returned value", "4.20");
    }
    value = converted(context, value, expected);
  } else if (module[value].type != expected) {
    report_mismatch(context, "the returned value", expected, module[value]);
  } else if (expected.is_array()) {
    allow_unsized(context, value, expected.length());
  }
  return module.stmts.add({.kind = StmtKind::return_from, .location = location, .value = value});
}

StmtId discard_statement(Context& context, Location location) {
  if (context.is_vertex()) {
    context.report(rules::misplaced_statement, location, "discard", "in a fragment shader");
  }
  context.uses.has_side_effects = true;
  context.uses.features.insert(ir::Feature::discard_statement);
  return context.module.stmts.add({.kind = StmtKind::discard, .location = location});
}

ExprId declared_condition(Context& context, VariableId id, ExprId value) {
  ir::Module& module = context.module;
  ir::Variable& variable = module[id];
  const ExprId reference = module.add_reference(id, variable.location);
  if (variable.is_const) return reference;
  variable.initialiser = module.add_scalar(bool_type, ir::Scalar::of(false));
  variable.is_used = variable.is_written = true;
  return context.node(Op::assign, bool_type, Precision::none, variable.location,
                      std::array{reference, value});
}

// The browser accepts a bare uniform block as a loop's step, though not as a statement.
ExprId loop_step(const Context& context, ExprId value) {
  return context.module.is_block(context.module[value].type) ? ExprId::none : value;
}

void note_loop_without_exit(Context& context, ExprId test, Location location) {
  const ir::Module& module = context.module;
  if (!context.is_webgl() || context.has_appendix_a()) return;
  const auto is_true = [&module](ExprId id) {
    return id != ExprId::none && module[id].is_constant && module[id].type == bool_type &&
           module[id].values[0].as_bool();
  };
  if (test == ExprId::none || is_true(test)) {
    context.report_webgl(rules::endless_loop, location);
  } else if (module[test].op == Op::variable &&
             is_true(module[module[test].variable()].initialiser)) {
    context.loops_on_variables.push_back({location, module[test].variable()});
  }
}

Type switch_type(Context& context, ExprId value) {
  context.uses.features.insert(ir::Feature::switch_statement);
  const Expr& chosen = context.module[value];
  return require_integer(context, "a switch's value", chosen) ? chosen.type : error_type;
}

StmtId case_label(Context& context, Type wanted, ExprId value, Location location) {
  ir::Module& module = context.module;
  if (value == ExprId::none) {
    return module.stmts.add({.kind = StmtKind::default_label, .location = location});
  }
  const Expr& label = module[value];
  if (label.type != wanted) {
    report_mismatch(context, "the label", wanted, label);
  } else if (!label.is_constant && !label.type.is_error()) {
    context.report(rules::not_constant, label.location, "a label");
  }
  return module.stmts.add({.kind = StmtKind::case_label, .location = location, .value = value});
}

void require_distinct_labels(Context& context, std::span<const StmtId> statements) {
  const ir::Module& module = context.module;
  constexpr std::int64_t default_key = -1;
  std::vector<std::pair<std::int64_t, StmtId>> labels;
  for (const StmtId id : statements) {
    const ir::Stmt& statement = module[id];
    if (statement.kind == StmtKind::default_label) labels.emplace_back(default_key, id);
    if (statement.kind == StmtKind::case_label && module[statement.value].is_constant) {
      labels.emplace_back(module[statement.value].values[0].bits, id);
    }
  }
  std::ranges::sort(labels);
  for (std::size_t i = 1; i < labels.size(); ++i) {
    if (labels[i].first != labels[i - 1].first) continue;
    context.report(rules::duplicate_case, module[labels[i].second].location)
        .note(module[labels[i - 1].second].location, "the earlier label");
  }
}

}  // namespace esslc::check
