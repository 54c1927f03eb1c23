#include "translator/passes/definite_assignment.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>

#include "translator/ir/counted_loop.h"
#include "translator/ir/walk.h"

namespace esslc::passes {

using namespace ir;

namespace {

constexpr std::uint32_t most_scalars_told_apart = 64;
// Each call looks at the globals, and each jump at what its join holds. These keep that linear.
constexpr std::size_t most_followed_globals = 128;
constexpr std::size_t most_joined_changes = 512;

constexpr ScalarSet first_scalars(std::uint32_t count) {
  return count >= most_scalars_told_apart ? all_scalars : (ScalarSet{1} << count) - 1;
}

bool counts_from_zero_to(const CountedLoop& loop, std::uint32_t limit) {
  return loop.start.as_int() == 0 && loop.comparison == Op::less && loop.limit.as_uint() == limit &&
         !loop.steps_down && loop.step.as_int() == 1;
}

bool reads_target(const Module& module, const Expr& expr, std::uint32_t index) {
  if (expr.op != Op::call) return expr.op != Op::assign && expr.op != Op::builtin;
  return module[module[expr.function()].parameters[index]].storage == Storage::parameter_inout;
}

}  // namespace

ScalarSet scalars_of_part(const Module& module, Type whole, std::uint32_t offset, Type part) {
  if (module.scalar_count(whole) > most_scalars_told_apart) return all_scalars;
  return first_scalars(module.scalar_count(part)) << offset;
}

std::uint32_t offset_of_part(const Module& module, Type whole, std::uint32_t part) {
  if (!whole.is_struct()) return part * module.scalar_count(whole.indexed());
  std::uint32_t offset = 0;
  for (std::uint32_t i = 0; i < part; ++i) {
    offset += module.scalar_count(module[whole.structure()].fields[i].type);
  }
  return offset;
}

std::uint32_t part_picked_by(const Module& module, const Expr& access) {
  return access.op == Op::field ? access.field_index()
                                : module[access.operand(1)].values->as_uint();
}

DefiniteAssignment::DefiniteAssignment(const Module& module, std::span<const VariableId> globals,
                                       Discard discard, Omission is_omitted)
    : module_(module),
      discard_(discard),
      is_omitted_(std::move(is_omitted)),
      states_(module.variables.id_limit()),
      effects_(module.functions.id_limit()) {
  globals = globals.first(std::min(globals.size(), most_followed_globals));
  globals_.assign(globals.begin(), globals.end());
  for (const VariableId id : globals_) state_of(id).is_followed = true;
  changes_.reserve(64);
}

void DefiniteAssignment::analyse(FunctionId id, bool uses_globals) {
  const Function& function = module_[id];
  is_in_main_ = id == module_.main;
  const std::span<const VariableId> globals(globals_.data(),
                                            is_in_main_ || uses_globals ? globals_.size() : 0);
  for (const VariableId global : globals) declare(global);
  for (const VariableId parameter : function.parameters) {
    if (module_[parameter].storage == Storage::parameter_out) declare(parameter);
  }
  is_reachable_ = true;
  exit_.start = changes_.size();
  exit_.is_reached = false;
  exit_.assigned.clear();

  if (is_in_main_) {
    for (const Declaration line : module_.declarations) {
      if (line.kind != Declaration::Kind::variable) continue;
      if (const Variable& global = module_[line.variable()]; global.is_active) {
        evaluate_root(global.initialiser);
      }
    }
  }
  visit(function.body);
  arrive(exit_);
  continue_from(exit_);

  if (is_reachable_) {
    for (const VariableId parameter : function.parameters) note_read({parameter});
  }
  for (const VariableId global : globals) {
    State& state = state_of(global);
    if (is_in_main_) {
      if (is_reachable_ && module_[global].storage == Storage::output) note_read({global});
      continue;
    }
    const ScalarSet assigned =
        first_scalars(module_.scalar_count(module_[global].type)) & ~state.unassigned;
    if ((state.read | assigned) == 0) continue;
    effects_[index_of(id)].push_back({global, state.read, assigned});
    update(state, state.unassigned, 0);
  }
  undo_to(0);
}

ScalarSet DefiniteAssignment::read_unassigned(VariableId id) const {
  return index_of(id) < states_.size() && follows(id) ? state_of(id).read : all_scalars;
}

DefiniteAssignment::Part DefiniteAssignment::unassigned_part(const Expr& path) {
  const Part part = follow(path);
  if (part.variable == VariableId::none || !part.is_exact || after_loop_ != nullptr) return {};
  const ScalarSet scalars =
      part.scalars & first_scalars(module_.scalar_count(module_[part.variable].type));
  return (scalars & ~state_of(part.variable).unassigned) == 0 ? Part{part.variable, scalars}
                                                              : Part{};
}

void DefiniteAssignment::update(State& state, ScalarSet unassigned, ScalarSet read) {
  undecided_ -= state.is_undecided() ? 1 : 0;
  state.unassigned = unassigned;
  state.read = read;
  undecided_ += state.is_undecided() ? 1 : 0;
}

void DefiniteAssignment::declare(VariableId id) {
  State& state = state_of(id);
  state.is_followed = true;
  update(state, first_scalars(module_.scalar_count(module_[id].type)), 0);
  changes_.push_back({id, state.unassigned});
}

void DefiniteAssignment::note_read(const Part& part) {
  State& state = state_of(part.variable);
  if (const ScalarSet scalars = part.scalars & state.unassigned) {
    update(state, state.unassigned, state.read | scalars);
  }
}

void DefiniteAssignment::note_write(const Part& part) {
  State& state = state_of(part.variable);
  const ScalarSet scalars = part.scalars & state.unassigned;
  if (scalars == 0 || !part.is_exact) return;
  update(state, state.unassigned ^ scalars, state.read);
  changes_.push_back({part.variable, scalars});
}

void DefiniteAssignment::undo_to(std::size_t start) {
  for (const Change change : std::span(changes_).subspan(start)) {
    State& state = state_of(change.variable);
    update(state, state.unassigned ^ change.scalars, state.read);
  }
  changes_.resize(start);
}

// The current path ends at the join.
void DefiniteAssignment::arrive(Join& join) {
  if (!std::exchange(is_reachable_, false)) return;
  if (!std::exchange(join.is_reached, true)) {
    const std::span<const Change> changes = std::span(changes_).subspan(join.start);
    const std::span<const Change> kept =
        changes.last(std::min(changes.size(), most_joined_changes));
    join.assigned.assign(kept.begin(), kept.end());
  }
  for (Change& change : join.assigned) change.scalars &= ~state_of(change.variable).unassigned;
}

// A variable that was declared on the way is out of scope, and has nothing left to assign.
void DefiniteAssignment::continue_from(const Join& join) {
  undo_to(join.start);
  is_reachable_ = join.is_reached;
  for (const Change change : join.assigned) note_write({change.variable, change.scalars});
}

// Evaluates what the chain reads on its way: its indices, and a base that is no variable.
DefiniteAssignment::Part DefiniteAssignment::follow(const Expr& expr) {
  if (expr.op == Op::variable) return {expr.variable()};
  if (!is_access(expr.op)) {
    evaluate(expr);
    return {};
  }
  const Expr& base = module_[expr.operand(0)];
  Part part = follow(base);
  if (expr.op == Op::index) evaluate(module_[expr.operand(1)]);
  if (state_of(part.variable).unassigned == 0) return {};
  part.is_exact &= !is_dynamic_index(module_, expr) && base.op != Op::swizzle &&
                   module_.scalar_count(base.type) <= most_scalars_told_apart;
  if (!part.is_exact) return part;

  ScalarSet picked = 0;
  if (expr.op == Op::swizzle) {
    for (unsigned i = 0; i < expr.type.rows(); ++i) {
      picked |= ScalarSet{1} << expr.swizzle_component(i);
    }
  } else {
    const std::uint32_t offset = offset_of_part(module_, base.type, part_picked_by(module_, expr));
    picked = scalars_of_part(module_, base.type, offset, expr.type);
  }
  part.scalars = picked << std::countr_zero(part.scalars);
  return part;
}

void DefiniteAssignment::evaluate(const Expr& expr) {
  if (expr.op <= Op::index) {
    if (expr.op != Op::constant) note_read(follow(expr));
  } else if (!expr.has_side_effects) {
    for (const ExprId operand : expr.operands()) evaluate(module_[operand]);
    if (expr.op == Op::call) evaluate_call(expr);
  } else if (expr.op == Op::logical_and || expr.op == Op::logical_or || expr.op == Op::select) {
    evaluate_choice(expr);
  } else {
    evaluate_with_writes(expr);
  }
}

void DefiniteAssignment::evaluate_choice(const Expr& expr) {
  evaluate(module_[expr.operand(0)]);
  const bool was_reachable = is_reachable_;
  Join after{changes_.size()};
  for (const std::uint32_t side : {1, 2}) {
    undo_to(after.start);
    is_reachable_ = was_reachable;
    if (side < expr.operand_count) evaluate(module_[expr.operand(side)]);
    arrive(after);
  }
  continue_from(after);
}

void DefiniteAssignment::evaluate_with_writes(const Expr& expr) {
  const std::size_t start = targets_.size();
  for (std::uint32_t i = 0; i < expr.operand_count; ++i) {
    const Expr& operand = module_[expr.operand(i)];
    if (!writes_operand(module_, expr, i)) {
      evaluate(operand);
      continue;
    }
    const Part target = follow(operand);
    if (reads_target(module_, expr, i)) note_read(target);
    targets_.push_back(target);
  }
  if (expr.op == Op::call) evaluate_call(expr);
  for (const Part& target : std::span(targets_).subspan(start)) note_write(target);
  targets_.resize(start);
}

void DefiniteAssignment::evaluate_call(const Expr& call) {
  for (const Effect& effect : effects_[index_of(call.function())]) {
    note_read({effect.global, effect.read});
    if (call.has_side_effects) note_write({effect.global, effect.assigned});
  }
}

void DefiniteAssignment::evaluate_root(ExprId root) {
  if (undecided_ != 0 && root != ExprId::none) evaluate(module_[root]);
}

void DefiniteAssignment::visit(StmtId id) {
  const Stmt& stmt = module_[id];
  switch (stmt.kind) {
    case StmtKind::block:
      for (const StmtId each : stmt.statements) visit(each);
      return;
    case StmtKind::expression:
      if (!is_omitted_ || !is_omitted_(id)) evaluate_root(stmt.value);
      return;
    case StmtKind::declaration: return visit_declaration(id);
    case StmtKind::if_else: return visit_branches(stmt);
    case StmtKind::for_loop:
    case StmtKind::while_loop:
    case StmtKind::do_loop: return visit_loop(stmt);
    case StmtKind::switch_on: return visit_switch(stmt);
    case StmtKind::case_label:
    case StmtKind::default_label: return;
    case StmtKind::break_out: return arrive(*after_break_);
    // The loop's condition may then end it.
    case StmtKind::continue_loop: return arrive(*after_loop_);
    case StmtKind::return_from: evaluate_root(stmt.value); return arrive(exit_);
    case StmtKind::discard:
      if (discard_ == Discard::returns && !is_in_main_) arrive(exit_);
      is_reachable_ = false;
      return;
  }
}

void DefiniteAssignment::visit_declaration(StmtId id) {
  const VariableId variable = module_[id].variable;
  const ExprId initialiser = module_[variable].initialiser;
  if (initialiser == ExprId::none || (is_omitted_ && is_omitted_(id))) return declare(variable);
  evaluate_root(initialiser);
}

void DefiniteAssignment::visit_branches(const Stmt& branch) {
  evaluate_root(branch.value);
  const bool was_reachable = is_reachable_;
  Join after{changes_.size()};
  // Without an `else` this side has no changes, and the join then has none to copy.
  for (const StmtId side : {branch.otherwise, branch.body}) {
    undo_to(after.start);
    is_reachable_ = was_reachable;
    if (side != StmtId::none) visit(side);
    arrive(after);
  }
  continue_from(after);
}

void DefiniteAssignment::visit_switch(const Stmt& stmt) {
  evaluate_root(stmt.value);
  const bool was_reachable = is_reachable_;
  Join after{changes_.size()};
  Join* const outer = std::exchange(after_break_, &after);
  const auto enter = [&] {
    undo_to(after.start);
    is_reachable_ = was_reachable;
  };
  bool has_default = false;
  for (const StmtId id : module_[stmt.body].statements) {
    const Stmt& each = module_[id];
    has_default |= each.kind == StmtKind::default_label;
    if (is_label(each.kind)) enter();
    visit(id);
    // A later label may jump into its scope.
    if (each.kind == StmtKind::declaration) state_of(each.variable).is_followed = false;
  }
  arrive(after);
  if (!has_default) {
    enter();
    arrive(after);
  }
  after_break_ = outer;
  continue_from(after);
}

// A later turn has no less assigned than the first, so one walk finds every read.
void DefiniteAssignment::visit_loop(const Stmt& loop) {
  if (loop.init != StmtId::none) visit(loop.init);
  const bool tests_first = loop.kind != StmtKind::do_loop;
  if (tests_first) evaluate_root(loop.value);
  const bool was_reachable = is_reachable_;
  Join after{changes_.size()};
  Join* const outer_break = std::exchange(after_break_, &after);
  Join* const outer_loop = std::exchange(after_loop_, &after);
  visit(loop.body);
  const bool has_jump = after.is_reached;
  arrive(after);
  after_break_ = outer_break;
  after_loop_ = outer_loop;

  continue_from(after);
  const std::size_t before_step = changes_.size();
  evaluate_root(tests_first ? loop.step : loop.value);
  // A `break` skips that, and a first test that fails skips the body too.
  undo_to(tests_first ? after.start : before_step);
  if (!tests_first) return;
  is_reachable_ = was_reachable;
  if (!has_jump && undecided_ != 0) note_filled_arrays(loop);
}

// Assigns `a` where the body has `a[i] = ...;` and the loop takes `i` through all of its indices.
void DefiniteAssignment::note_filled_arrays(const Stmt& loop) {
  std::optional<CountedLoop> counted;
  for (const StmtId id : module_[loop.body].statements) {
    const Stmt& stmt = module_[id];
    if (stmt.kind != StmtKind::expression || module_[stmt.value].op != Op::assign) continue;
    const Expr& element = module_[module_[stmt.value].operand(0)];
    if (element.op != Op::index) continue;
    const Expr& array = module_[element.operand(0)];
    const Expr& index = module_[element.operand(1)];
    if (array.op != Op::variable || index.op != Op::variable || index.type != int_type) continue;

    // Asked once, and only now, since it walks the body.
    if (!counted) counted = as_counted_loop(module_, loop);
    if (!counted) return;
    if (counted->index == index.variable() &&
        counts_from_zero_to(*counted, array.type.index_limit())) {
      note_write({array.variable()});
    }
  }
}

}  // namespace esslc::passes
