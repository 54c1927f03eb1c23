// One walk of a function from its end to its start. Each read waits in a list until the walk comes
// to an assignment that every path to it passes, which then sees all its reads at once.

#include "translator/passes/minify/forward_values.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "translator/ir/walk.h"
#include "translator/passes/build.h"
#include "translator/passes/minify/precision.h"
#include "translator/passes/minify/trees.h"

namespace esslc::passes::minifier {

using namespace ir;

namespace {

// Counts the steps of the walk, so a higher time is earlier in the code. 0 is never.
using Time = std::uint32_t;

// Where an expression is evaluated.
struct Whereabouts {
  Time time = 0;
  Time branch = 0;  // the `end` of its block, or 0 under `?:`, `&&` or `||`
  std::uint16_t loop_depth = 0;
  std::uint16_t depth = 0;  // within its tree
};

struct WaitingRead {
  Site site;  // its node is null where the read is part of a write
  Whereabouts where;
  Time seen;  // higher than `where.time` if it has moved
  std::uint32_t next;
};

// What the code after the walk's position does with a variable.
struct Future {
  std::uint32_t first_read = 0;  // in `reads_`
  Time last_seen = 0;            // of the read at that list's end
  Time next_write = 0;
  // The nearest statement that assigns all of it, and the `end` of that statement's block.
  Stmt* assignment = nullptr;
  Time assigned = 0;
  Time assigned_in = 0;
  std::uint16_t loop_depth = 0;  // of its declaration
  bool is_mentioned = false;
};

class Forwarder {
 public:
  Forwarder(Module& module, Survey& survey, Motion motion)
      : module_(module), survey_(survey), motion_(motion), futures_(module.variables.id_limit()) {}

  bool run(const Function& function) {
    function_ = &function;
    futures_.clear();
    reads_.resize(1);
    is_changed_ = false;
    note_loop_depths(function.body, 0);
    visit_block(module_[function.body]);
    return is_changed_;
  }

 private:
  // A block, or the statements between two labels.
  struct Run {
    Time end = 0;
    bool returns = false;
  };

  void note_loop_depths(StmtId id, std::uint16_t depth) {
    const Stmt& stmt = module_[id];
    if (stmt.kind == StmtKind::declaration) futures_[stmt.variable].loop_depth = depth;
    if (is_loop(stmt.kind)) ++depth;
    for_each_child(stmt, [&](StmtId child) { note_loop_depths(child, depth); });
  }

  void visit_block(const Stmt& block) {
    const Run outer = std::exchange(run_, {++clock_});
    for (std::size_t i = block.statements.size(); i-- > 0;) visit(module_[block.statements[i]]);
    run_ = outer;
  }

  void visit(Stmt& stmt) {
    switch (stmt.kind) {
      case StmtKind::block: return visit_block(stmt);
      case StmtKind::expression: return visit_expression(stmt);
      case StmtKind::declaration: return visit_declaration(stmt);
      case StmtKind::case_label:
      case StmtKind::default_label: run_ = {++clock_}; return;
      case StmtKind::break_out:
      case StmtKind::continue_loop: next_break_ = next_jump_ = ++clock_; return;
      case StmtKind::return_from: run_.returns = true; [[fallthrough]];
      case StmtKind::discard: next_jump_ = ++clock_; break;
      default: break;
    }
    if (is_loop(stmt.kind)) return visit_loop(stmt);
    if (stmt.otherwise != StmtId::none) visit_block(module_[stmt.otherwise]);
    if (stmt.body != StmtId::none) visit_block(module_[stmt.body]);
    visit_roots(stmt);
  }

  void visit_loop(const Stmt& loop) {
    ++loop_depth_;
    visit_roots(loop);
    visit_block(module_[loop.body]);
    --loop_depth_;
    if (loop.init != StmtId::none) visit_roots(module_[loop.init]);
  }

  void visit_roots(const Stmt& stmt) {
    for_each_root(module_, stmt, [&](ExprId root) {
      visit_value(module_[root], consumer_in(module_, stmt, *function_), here());
    });
  }

  // All the reads of a tree count as later than its writes, whatever order a driver picks.
  Whereabouts here() { return {++clock_, run_.end, loop_depth_}; }

  void visit_value(Expr& value, const Consumer& consumer, Whereabouts where) {
    visit_site({&value, &value, consumer}, where);
  }

  void visit_site(Site site, Whereabouts where) {
    Expr& expr = skip_accesses(*site.node, where);
    site.node = &expr;
    if (expr.op == Op::variable) return add_read(expr.variable(), site, where);
    if (expr.op == Op::call) note_call(survey_[expr.function()]);
    ++where.depth;
    for (std::uint32_t i = 0; i < expr.operand_count; ++i) {
      if (is_conditional(expr.op, i)) where.branch = 0;
      Expr& operand = module_[expr.operand(i)];
      if (operand.op == Op::constant) continue;
      if (expr.has_side_effects && writes_operand(module_, expr, i)) {
        note_write(visit_target(operand, where));
      } else {
        visit_value(operand, {&expr, i}, where);
      }
    }
  }

  // Visits their indices.
  Expr& skip_accesses(Expr& outermost, Whereabouts& where) {
    Expr* expr = &outermost;
    for (; is_access(expr->op); expr = &module_[expr->operand(0)]) {
      ++where.depth;
      if (expr->op == Op::index) visit_value(module_[expr->operand(1)], {expr, 1}, where);
    }
    return *expr;
  }

  // For a write that may leave some of the old value, or that happens only sometimes.
  VariableId visit_target(Expr& target, Whereabouts where) {
    const VariableId id = skip_accesses(target, where).variable();
    add_read(id, {}, where);
    return id;
  }

  void add_read(VariableId id, const Site& site, Whereabouts where) {
    const Variable& variable = module_[id];
    if (variable.is_global() && !is_mutable(variable)) return;
    Future& future = futures_[id];
    future.is_mentioned = true;
    if (future.first_read == 0) future.last_seen = clock_;
    reads_.push_back({site, where, clock_, future.first_read});
    future.first_read = static_cast<std::uint32_t>(reads_.size() - 1);
  }

  void note_write(VariableId id) {
    Future& future = futures_[id];
    future.is_mentioned = true;
    future.next_write = ++clock_;
    if (module_[id].is_global()) next_global_write_ = clock_;
  }

  void note_call(const FunctionFacts& callee) {
    if (callee.uses_globals) next_call_with_globals_ = ++clock_;
    if (callee.writes_globals) next_global_write_ = next_call_that_writes_ = ++clock_;
    if (callee.discards) next_jump_ = ++clock_;
  }

  void visit_declaration(Stmt& stmt) {
    Variable& variable = module_[stmt.variable];
    if (variable.is_const) {
      if (!futures_[stmt.variable].is_mentioned) remove(stmt);
      return;
    }
    if (variable.initialiser != ExprId::none) {
      const ExprId value = variable.initialiser;
      if (module_[value].has_side_effects && !futures_[stmt.variable].is_mentioned) {
        return keep_effects(stmt, value);
      }
      if (module_[value].has_side_effects || !give_away(stmt.variable, value)) {
        return visit_roots(stmt);
      }
      variable.initialiser = ExprId::none;
    }
    sink(stmt);
  }

  // Moves a declaration that has no initialiser to the assignment that first mentions it.
  void sink(Stmt& declaration) {
    const Future& future = futures_[declaration.variable];
    if (future.first_read != 0) return;
    if (future.next_write != 0) {
      if (future.assigned_in != run_.end || future.next_write != future.assigned) return;
      Stmt& assignment = *future.assignment;
      module_[declaration.variable].initialiser = module_[assignment.value].operand(1);
      assignment = {.kind = StmtKind::declaration,
                    .location = assignment.location,
                    .variable = declaration.variable};
    }
    remove(declaration);
  }

  void visit_expression(Stmt& stmt) {
    Expr& expr = module_[stmt.value];
    if (!is_assignment(expr.op) && !is_increment(expr.op)) return visit_roots(stmt);
    Expr& target = module_[expr.operand(0)];
    if (target.has_side_effects) return visit_roots(stmt);
    const VariableId id = module_.root_variable(expr.operand(0));
    const ExprId value = is_assignment(expr.op) ? expr.operand(1) : ExprId::none;
    const bool has_effects = value != ExprId::none && module_[value].has_side_effects;
    if (survey_[id].is_only_written() || (!has_read_in_run(id) && !outlives_run(id))) {
      return has_effects ? keep_effects(stmt, value) : remove(stmt);
    }

    if (expr.op == Op::compound_assign && target.op == Op::variable && !has_effects &&
        motion_ == Motion::allowed) {
      spell_out(expr);
    }
    if (expr.op == Op::assign && target.op == Op::variable) {
      if (!has_effects && give_away(id, expr.operand(1))) return remove(stmt);
      take_reads(id);
      note_write(id);
      Future& future = futures_[id];
      future.assignment = &stmt;
      future.assigned = clock_;
      future.assigned_in = run_.end;
      return visit_value(module_[expr.operand(1)], {&expr, 1}, here());
    }
    note_write(id);
    const Whereabouts where = here();
    visit_target(target, where);
    if (value != ExprId::none) visit_value(module_[value], {&expr, 1}, where);
  }

  // `x += a` becomes `x = x + a`, so that a value can take the place of the second `x`.
  void spell_out(Expr& compound) {
    const ExprId old = clone(module_, compound.operand(0));
    const ExprId amount = compound.operand(1);
    const Op op = compound.compound_op();
    const bool is_shift = op == Op::shift_left || op == Op::shift_right;
    const Precision precision = std::max<Precision>(
        compound.precision, is_shift ? Precision::none : module_[amount].precision);
    compound.operand(1) =
        module_.add(op, compound.type, precision, compound.location, {old, amount});
    compound.op = Op::assign;
    compound.detail = 0;
  }

  void remove(Stmt& stmt) {
    stmt = {};
    is_changed_ = true;
  }

  void keep_effects(Stmt& stmt, ExprId value) {
    stmt = {.kind = StmtKind::expression, .location = stmt.location, .value = value};
    is_changed_ = true;
    visit_expression(stmt);
  }

  bool has_read_in_run(VariableId id) {
    const std::uint32_t first = futures_[id].first_read;
    return first != 0 && reads_[first].seen > run_.end;
  }

  // Moves the reads in the current run to `taken_`.
  void take_reads(VariableId id) {
    taken_.clear();
    while (has_read_in_run(id)) {
      std::uint32_t& first = futures_[id].first_read;
      taken_.push_back(first);
      first = reads_[first].next;
    }
  }

  // Whether a value that the variable gets here may be read anywhere but later in this run.
  bool outlives_run(VariableId id) {
    const Variable& variable = module_[id];
    const Future& future = futures_[id];
    const bool is_assigned_again = future.assigned_in == run_.end;
    if (!is_temporary(variable)) {
      return !is_assigned_again || next_jump_ > future.assigned ||
             (variable.is_global() && next_call_with_globals_ > future.assigned);
    }
    if (is_assigned_again && next_break_ < future.assigned) return false;
    if (run_.returns && next_break_ < run_.end) return false;
    return loop_depth_ > future.loop_depth ||
           (future.first_read != 0 && future.last_seen <= run_.end);
  }

  // Puts a value without side effects in place of all the reads that it reaches, if it can.
  bool give_away(VariableId id, ExprId value) {
    if (outlives_run(id)) return false;
    take_reads(id);
    if (!taken_.empty() && !can_move(id, value)) return false;
    is_changed_ = true;
    for (const std::uint32_t index : taken_) {
      const WaitingRead read = reads_[index];
      const ExprId copy = taken_.size() > 1 ? clone(module_, value) : value;
      read.site.replace(module_, module_[copy]);
      visit_site(read.site, read.where);
    }
    return true;
  }

  bool can_move(VariableId id, ExprId value) {
    const Expr& expr = module_[value];
    if (motion_ == Motion::forbidden || !is_plain_value(module_, expr.type)) return false;
    if (taken_.size() > 1 && !pays_to_copy(module_[id], expr)) return false;

    Time last = clock_;
    bool enters_loop = false;
    bool enters_branch = false;
    for (const std::uint32_t index : taken_) {
      const WaitingRead& read = reads_[index];
      if (read.site.node == nullptr || !read.site.accepts(module_, expr)) return false;
      if (!survey_.allows_expression_depth(read.where.depth + expr.depth)) return false;
      last = std::min(last, read.where.time);
      enters_loop |= read.where.loop_depth != loop_depth_;
      enters_branch |= read.where.branch != run_.end;
    }
    const Future future = futures_[id];
    if (future.next_write > last) return false;
    if (enters_loop) {
      // A write anywhere in that loop may come before the read.
      const bool is_assigned_after =
          future.assigned_in == run_.end && future.next_write == future.assigned;
      if (future.next_write > run_.end && !is_assigned_after) return false;
      if (expr.op != Op::constant && !is_path(module_, expr)) return false;
      last = run_.end;
    }
    const bool leaves_flow = enters_branch || next_jump_ > last;
    return !any_node(module_, value, [&](const Expr& node) {
      return changes_before(node, last) || (leaves_flow && survey_.needs_neighbours(node));
    });
  }

  // name_constants.h names a long constant again.
  bool pays_to_copy(const Variable& variable, const Expr& value) const {
    if (value.op == Op::constant) return true;
    // In a chain of copies each read moves once for each link, so their number must be bounded.
    constexpr std::size_t max_reads = 32;
    if (taken_.size() > max_reads) return false;
    if (!is_path(module_, value) || value.precision != variable.precision) return false;
    constexpr int declarator = 3;  // `,a=`
    const int size = printed_size(module_, value);
    return static_cast<int>(taken_.size()) * (size - 1) <= size + declarator;
  }

  bool changes_before(const Expr& node, Time time) {
    if (node.op == Op::call) {
      return survey_[node.function()].uses_globals && next_global_write_ > time;
    }
    if (node.op != Op::variable) return false;
    const Variable& variable = module_[node.variable()];
    if (!is_mutable(variable)) return false;
    return futures_[node.variable()].next_write > time ||
           (variable.is_global() && next_call_that_writes_ > time);
  }

  Module& module_;
  Survey& survey_;
  Motion motion_;
  const Function* function_ = nullptr;
  Table<VariableId, Future> futures_;
  std::vector<WaitingRead> reads_;  // a list for each variable; 0 ends it
  std::vector<std::uint32_t> taken_;
  Run run_;
  std::uint16_t loop_depth_ = 0;
  Time clock_ = 0;
  Time next_break_ = 0;  // or `continue`
  Time next_jump_ = 0;   // of any kind
  Time next_global_write_ = 0;
  Time next_call_with_globals_ = 0;
  Time next_call_that_writes_ = 0;
  bool is_changed_ = false;
};

}  // namespace

void forward_values(Module& module, Survey& survey, Motion motion) {
  Forwarder forwarder(module, survey, motion);
  survey.rewrite_unsettled([&](FunctionId id) { return forwarder.run(module[id]); });
}

}  // namespace esslc::passes::minifier
