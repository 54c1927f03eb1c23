#include "translator/passes/minify/survey.h"

#include <algorithm>
#include <utility>

#include "translator/ir/walk.h"

namespace esslc::passes::minifier {

using namespace ir;

void Survey::take() {
  variables_.clear();
  functions_.resize(module_.functions.id_limit());
  are_all_unsettled_ = false;
  for (const FunctionId id : module_.functions.ids()) {
    FunctionFacts& facts = (*this)[id];
    facts.calls.clear();
    facts.callees.clear();
    facts = {.calls = std::move(facts.calls),
             .callees = std::move(facts.callees),
             .progress = facts.progress};
    module_[id].is_reachable = false;
  }

  // By a list and not by recursion, as both calls and trees may be 256 deep.
  order_.assign(1, module_.main);
  for (std::size_t next = 0; next != order_.size();) {
    current_ = order_[next++];
    visit(module_[current_].body, 0);
  }
  order_.clear();
  add_to_order(module_.main);

  for (const Declaration line : module_.declarations) {
    if (line.kind != Declaration::Kind::variable) continue;
    Variable& global = module_[line.variable()];
    if (global.storage == Storage::global) {
      global.is_active = (*this)[line.variable()].mentions != 0;
    }
  }
}

bool Survey::needs_neighbours(const Expr& expr) {
  if (expr.op == Op::call) return (*this)[expr.function()].needs_neighbours;
  if (expr.op != Op::builtin || module_.stage != Stage::fragment) return false;
  switch (expr.builtin()) {
    case Builtin::texture:
    case Builtin::texture_proj:
    case Builtin::texture_offset:
    case Builtin::texture_proj_offset: return true;
    default: return expr.builtin() >= Builtin::dfdx && !is_texture_function(expr.builtin());
  }
}

void Survey::unsettle_users(VariableId id) {
  const VariableFacts& facts = (*this)[id];
  (*this)[facts.user].progress = Progress::rewritten;
  if (!facts.has_other_users || std::exchange(are_all_unsettled_, true)) return;
  for (const FunctionId each : order_) (*this)[each].progress = Progress::rewritten;
}

bool Survey::settle() {
  bool was_unsettled = false;
  for (const FunctionId id : order_) {
    was_unsettled |= std::exchange((*this)[id].progress, Progress::settled) != Progress::settled;
  }
  return was_unsettled;
}

void Survey::visit(StmtId id, unsigned block_depth) {
  const Stmt& stmt = module_[id];
  if (stmt.kind == StmtKind::block && ++block_depth > max_block_depth) is_deep_ = true;
  if (stmt.kind == StmtKind::discard) (*this)[current_].discards = true;
  for_each_root(module_, stmt, [&](ExprId root) {
    const Expr& expr = module_[root];
    if (expr.depth > max_expression_depth) is_deep_ = true;
    const bool updates = is_assignment(expr.op) || is_increment(expr.op);
    if (stmt.kind != StmtKind::expression || !updates) return visit(root);
    visit_target(expr.operand(0));
    if (expr.operand_count == 2) visit(expr.operand(1));
  });
  for_each_child(stmt, [&](StmtId child) { visit(child, block_depth); });
}

void Survey::visit(ExprId id) {
  Expr& expr = module_[id];
  if (expr.op == Op::variable) {
    mention(expr.variable()).is_read = true;
    return;
  }
  if (expr.op == Op::call) {
    std::vector<Expr*>& calls = (*this)[expr.function()].calls;
    if (calls.empty()) order_.push_back(expr.function());
    calls.push_back(&expr);
    (*this)[current_].callees.push_back(expr.function());
  } else if (expr.op == Op::builtin && needs_neighbours(expr)) {
    (*this)[current_].needs_neighbours = true;
  }
  for (std::uint32_t i = 0; i < expr.operand_count; ++i) {
    if (expr.has_side_effects && writes_operand(module_, expr, i)) {
      note_write(module_.root_variable(expr.operand(i)));
    }
    if (module_[expr.operand(i)].op != Op::constant) visit(expr.operand(i));
  }
}

void Survey::visit_target(ExprId id) {
  const Expr* expr = &module_[id];
  for (; is_access(expr->op); expr = &module_[expr->operand(0)]) {
    if (expr->op == Op::index) visit(expr->operand(1));
  }
  // The caller, the next stage or the framebuffer reads the other kinds.
  const Variable& target = module_[expr->variable()];
  mention(expr->variable()).is_read |= !is_temporary(target) && target.storage != Storage::global;
  note_write(expr->variable());
}

VariableFacts& Survey::mention(VariableId id) {
  VariableFacts& facts = (*this)[id];
  if (facts.mentions++ == 0) facts.user = current_;
  const Variable& variable = module_[id];
  if (variable.is_global()) {
    facts.has_other_users |= facts.user != current_;
    (*this)[current_].uses_globals |= is_mutable(variable);
  }
  return facts;
}

void Survey::note_write(VariableId id) {
  (*this)[id].is_written = true;
  (*this)[current_].writes_globals |= module_[id].is_global();
}

void Survey::add_to_order(FunctionId id) {
  if (std::exchange(module_[id].is_reachable, true)) return;
  FunctionFacts& facts = (*this)[id];
  for (const FunctionId each : facts.callees) {
    add_to_order(each);
    const FunctionFacts& callee = (*this)[each];
    facts.uses_globals |= callee.uses_globals;
    facts.writes_globals |= callee.writes_globals;
    facts.discards |= callee.discards;
    facts.needs_neighbours |= callee.needs_neighbours;
  }
  facts.has_out_parameters = std::ranges::any_of(
      module_[id].parameters, [&](VariableId each) { return !is_temporary(module_[each]); });
  order_.push_back(id);
}

}  // namespace esslc::passes::minifier
