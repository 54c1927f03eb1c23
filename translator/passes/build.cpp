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

StmtId make_statement(Module& module, ExprId value) {
  return module.stmts.add({.kind = StmtKind::expression, .value = value});
}

StmtId make_declaration(Module& module, VariableId variable) {
  return module.stmts.add({.kind = StmtKind::declaration, .variable = variable});
}

StmtId make_return(Module& module, ExprId value) {
  return module.stmts.add({.kind = StmtKind::return_from, .value = value});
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
  return module.variables.add({.name = module.names().intern(name),
                               .type = type,
                               .storage = storage,
                               .precision = precision,
                               .is_used = true,
                               .is_written = storage != Storage::uniform,
                               .is_active = true});
}

VariableId use_builtin_output(Module& module, BuiltinVariable which, std::string_view name,
                              Type type) {
  VariableId& id = module.builtins[index_of(which)];
  if (id == VariableId::none) {
    const Precision precision = module.stage == Stage::vertex ? Precision::high : Precision::medium;
    id = make_variable(module, name, type, precision, Storage::output);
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
  // The old body stays a block of its own, so that its locals hide nothing from the statements.
  const StmtId old_body = std::exchange(main.body, module.add_block(statements));
  prepend(module, main.body, {&old_body, 1});
  main.has_side_effects = true;
}

}  // namespace esslc::passes
