#include "translator/passes/build.h"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "translator/ir/walk.h"

namespace esslc::passes {

using namespace ir;

namespace {

bool is_global_declared_after_main(const Module& module) {
  for (auto line = module.declarations.rbegin(); line != module.declarations.rend(); ++line) {
    if (line->kind == Declaration::Kind::variable) return true;
    if (line->kind == Declaration::Kind::function && line->function() == module.main) break;
  }
  return false;
}

bool has_return(const Module& module, StmtId body) {
  bool is_found = false;
  for_each_stmt(module, body,
                [&](const Stmt& stmt) { is_found |= stmt.kind == StmtKind::return_from; });
  return is_found;
}

void wrap_main(Module& module, std::span<const StmtId> epilogue) {
  std::vector<StmtId> body{make_statement(module, make_call(module, module.main, {}))};
  body.insert(body.end(), epilogue.begin(), epilogue.end());

  Function& inner = module[module.main];
  module.main = module.functions.add({.name = inner.name,
                                      .location = inner.location,
                                      .return_type = void_type,
                                      .is_reachable = true,
                                      .body = module.add_block(body)});
  inner.name = module.names().intern("esslc_Main");
  module.declarations.push_back(Declaration::of(module.main));
}

}  // namespace

ExprId make_int(Module& module, std::uint32_t value) {
  return module.add_scalar(int_type, Scalar::of(value));
}

ExprId make_index(Module& module, ExprId whole, ExprId index) {
  const Expr& base = module[whole];
  return module.add(Op::index, base.type.indexed(), base.precision, {}, {whole, index});
}

ExprId make_field(Module& module, ExprId whole, std::uint32_t field) {
  const Field& member = module[module[whole].type.structure()].fields[field];
  return module.add(Op::field, member.type, member.precision, {}, {whole}, field);
}

ExprId make_conversion(Module& module, Type type, ExprId value) {
  return module.add(Op::construct, type, module[value].precision, {}, {value});
}

ExprId make_comparison(Module& module, Op op, ExprId left, ExprId right) {
  return module.add(op, bool_type, Precision::none, {}, {left, right});
}

ExprId make_negation(Module& module, ExprId condition) {
  Expr& expr = module[condition];
  if (expr.op == Op::logical_not) return expr.operand(0);
  const bool is_equality = expr.op == Op::equal || expr.op == Op::not_equal;
  // Floats have no such opposites, because of NaN.
  if (!is_equality && !(expr.op >= Op::less && expr.op <= Op::greater_equal &&
                        module[expr.operand(0)].type.holds_integer())) {
    return module.add(Op::logical_not, bool_type, Precision::none, {}, {condition});
  }
  static constexpr Op opposites[] = {Op::greater_equal, Op::less_equal, Op::greater,
                                     Op::less,          Op::not_equal,  Op::equal};
  expr.op = opposites[index_of(expr.op) - index_of(Op::less)];
  return condition;
}

ExprId make_splat(Module& module, ExprId value, unsigned rows) {
  const Type type = module[value].type;
  if (rows == 1 || !type.is_scalar()) return value;
  return make_conversion(module, Type::vector(type.base(), rows), value);
}

ExprId make_swizzle(Module& module, ExprId vector, unsigned rows, std::uint32_t components) {
  const Expr& whole = module[vector];
  if (whole.op != Op::swizzle) {
    return module.add(Op::swizzle, Type::vector(whole.type.base(), rows), whole.precision, {},
                      {vector}, components);
  }
  std::uint32_t direct = 0;
  for (unsigned i = 0; i < rows; ++i) {
    direct |= whole.swizzle_component(components >> 2 * i & 3) << 2 * i;
  }
  return make_swizzle(module, whole.operand(0), rows, direct);
}

ExprId make_slice(Module& module, ExprId vector, unsigned first, unsigned rows) {
  if (rows == module[vector].type.rows()) return vector;
  constexpr std::uint32_t xyzw = 0b11'10'01'00;
  return make_swizzle(module, vector, rows, xyzw >> 2 * first & ((1U << 2 * rows) - 1));
}

ExprId make_assignment(Module& module, ExprId target, ExprId value) {
  const Expr& place = module[target];
  return module.add(Op::assign, place.type, place.precision, {}, {target, value});
}

ExprId make_call(Module& module, FunctionId callee, std::span<const ExprId> arguments) {
  const Function& function = module[callee];
  const ExprId call = module.add(Op::call, function.return_type, function.return_precision, {},
                                 arguments, index_of(callee));
  module[call].has_side_effects |= function.has_side_effects;
  return call;
}

ExprId make_sequence(Module& module, std::span<const ExprId> steps) {
  if (steps.size() == 1) return steps[0];
  const ExprId left = make_sequence(module, steps.first(steps.size() / 2));
  const ExprId right = make_sequence(module, steps.subspan(steps.size() / 2));
  const Expr& result = module[right];
  return module.add(Op::sequence, result.type, result.precision, result.location, {left, right});
}

ExprId make_chain(Module& module, Op op, std::span<const ExprId> tests) {
  if (tests.size() == 1) return tests[0];
  const std::size_t split = tests.size() > 16 ? tests.size() / 2 : tests.size() - 1;
  const ExprId left = make_chain(module, op, tests.first(split));
  return make_comparison(module, op, left, make_chain(module, op, tests.subspan(split)));
}

ExprId clone(Module& module, ExprId id) {
  Expr copy = module[id];
  if (copy.operand_count != 0) copy.operand_ids = module.arena.copy(copy.operands()).data();
  for (ExprId& operand : copy.operands()) operand = clone(module, operand);
  return module.exprs.add(copy);
}

void set_operands(Module& module, Expr& call, std::span<const ExprId> operands) {
  call.operand_ids = module.arena.copy(operands).data();
  call.operand_count = static_cast<std::uint32_t>(operands.size());
}

void expand_compound_assignment(Module& module, Expr& assignment) {
  const ExprId old_value = clone(module, assignment.operand(0));
  assignment.operand(1) =
      module.add(assignment.compound_op(), assignment.type, assignment.precision,
                 assignment.location, {old_value, assignment.operand(1)});
  assignment.op = Op::assign;
}

ExprId Zeros::of(Type type) {
  static constexpr Scalar few[64];
  if (module_.scalar_count(type) <= std::size(few)) {
    return module_.add_constant(type, Precision::none, {}, few);
  }
  if (values_.size() < module_.scalar_count(type)) {
    values_ = module_.arena.allocate<Scalar>(2 * std::size_t{module_.scalar_count(type)});
    std::ranges::fill(values_, Scalar{});
  }
  return module_.add_constant(type, Precision::none, {}, values_.data());
}

StmtId make_statement(Module& module, ExprId value) {
  return module.stmts.add({.kind = StmtKind::expression, .value = value});
}

StmtId make_declaration(Module& module, VariableId variable) {
  return module.stmts.add({.kind = StmtKind::declaration, .variable = variable});
}

StmtId make_return(Module& module, ExprId value) {
  return module.stmts.add({.kind = StmtKind::return_from, .value = value});
}

StmtId make_if(Module& module, ExprId condition, StmtId body) {
  return module.stmts.add({.kind = StmtKind::if_else, .value = condition, .body = body});
}

StmtId make_loop(Module& module, VariableId index, std::uint32_t count, StmtId body) {
  module[index].initialiser = make_int(module, 0);
  const auto use_index = [&] { return module.add_reference(index); };
  return module.stmts.add(
      {.kind = StmtKind::for_loop,
       .value = make_comparison(module, Op::less, use_index(), make_int(module, count)),
       .step = module.add(Op::pre_increment, int_type, module[index].precision, {}, {use_index()}),
       .init = make_declaration(module, index),
       .body = body});
}

StmtId make_returning_block(Module& module, ExprId value) {
  if (!module[value].type.is_void()) {
    return module.add_block(std::array{make_return(module, value)});
  }
  return module.add_block(
      std::array{make_statement(module, value), make_return(module, ExprId::none)});
}

std::string parameter_name(std::size_t position) { return "esslc_a" + std::to_string(position); }

VariableId make_variable(Module& module, std::string_view name, Type type, Precision precision,
                         Storage storage) {
  return module.variables.add(
      {.name = module.names().intern(name),
       .type = type,
       .storage = storage,
       .precision = precision,
       .is_used = true,
       .is_written = storage != Storage::uniform && storage != Storage::parameter_in,
       .is_active = true});
}

VariableId use_builtin_output(Module& module, BuiltinVariable which, std::string_view name,
                              Type type) {
  return use_builtin(module, which, name, type, Storage::output);
}

VariableId use_builtin(Module& module, BuiltinVariable which, std::string_view name, Type type,
                       Storage storage) {
  VariableId& id = module.builtins[index_of(which)];
  if (id == VariableId::none) {
    const Precision precision = module.stage == Stage::vertex ? Precision::high : Precision::medium;
    id = make_variable(module, name, type, precision, storage);
    module[id].builtin = which;
  }
  module[id].is_active = true;
  return id;
}

void replace_builtin(Module& module, VariableId id, std::string_view name, Storage storage) {
  Variable& variable = module[id];
  module.builtins[index_of(variable.builtin)] = VariableId::none;
  variable.builtin = BuiltinVariable::none;
  variable.name = module.names().intern(name);
  variable.storage = storage;
  declare_first(module, id);
}

void declare_first(Module& module, VariableId global) {
  module.declarations.insert(module.declarations.begin(), Declaration::of(global));
}

void prepend(Module& module, StmtId block, std::span<const StmtId> statements) {
  if (statements.empty()) return;
  List<StmtId>& old = module[block].statements;
  const std::span<StmtId> joined = module.arena.allocate<StmtId>(statements.size() + old.size());
  std::ranges::copy(old, std::ranges::copy(statements, joined.begin()).out);
  old = joined;
}

bool hides_from(const Module& module, StmtId block, StmtId code) {
  std::vector<NameId> names;
  for_each_expr(module, code, [&](const Expr& expr) {
    if (expr.op == Op::variable) names.push_back(module[expr.variable()].name);
    if (expr.op == Op::call) names.push_back(module[expr.function()].name);
  });
  std::ranges::sort(names);
  return std::ranges::any_of(module[block].statements, [&](StmtId id) {
    return module[id].kind == StmtKind::declaration &&
           std::ranges::binary_search(names, module[module[id].variable].name);
  });
}

void run_before_main(Module& module, std::span<const StmtId> statements) {
  if (statements.empty()) return;
  if (is_global_declared_after_main(module)) wrap_main(module, {});
  prepend(module, module[module.main].body, statements);
  module[module.main].has_side_effects = true;
}

void run_after_main(Module& module, std::span<const StmtId> statements) {
  if (!statements.empty()) wrap_main(module, statements);
}

void run_as_main_returns(Module& module, std::span<const StmtId> statements) {
  if (statements.empty()) return;
  Function& main = module[module.main];
  if (is_global_declared_after_main(module) || has_return(module, main.body)) {
    return wrap_main(module, statements);
  }
  // The old body stays a block of its own if its locals would hide something from the statements.
  const StmtId old_body = std::exchange(main.body, module.add_block(statements));
  const bool stays_a_block = hides_from(module, old_body, main.body);
  prepend(module, main.body,
          stays_a_block ? std::span(&old_body, 1)
                        : std::span<const StmtId>(module[old_body].statements));
  main.has_side_effects = true;
}

}  // namespace esslc::passes
