#include "translator/passes/minify/simplify_statements.h"

#include <algorithm>
#include <optional>
#include <utility>
#include <vector>

#include "translator/ir/walk.h"
#include "translator/passes/build.h"
#include "translator/passes/minify/fold_constants.h"
#include "translator/passes/minify/simplify_expressions.h"
#include "translator/passes/minify/trees.h"

namespace esslc::passes::minifier {

using namespace ir;

namespace {

// The jump that reaching a block's end amounts to.
using Ending = std::optional<StmtKind>;

bool is_empty(const Module& module, StmtId block) {
  return block == StmtId::none || module[block].statements.empty();
}

// By `return`, or by a `break` that no inner statement takes for itself.
bool can_leave_loop(const Module& module, StmtId id, bool counts_break = true) {
  const Stmt& stmt = module[id];
  bool can_leave =
      stmt.kind == StmtKind::return_from || (counts_break && stmt.kind == StmtKind::break_out);
  counts_break &= !is_loop(stmt.kind) && stmt.kind != StmtKind::switch_on;
  for_each_child(stmt, [&](StmtId child) {
    can_leave = can_leave || can_leave_loop(module, child, counts_break);
  });
  return can_leave;
}

class StatementSimplifier {
 public:
  StatementSimplifier(Module& module, Survey& survey) : module_(module), survey_(survey) {}

  void simplify(const Function& function) {
    return_precision_ = function.return_precision;
    simplify_block(function.body,
                   function.return_type.is_void() ? Ending(StmtKind::return_from) : std::nullopt);
  }

 private:
  // The block that is being rebuilt. Its statements are those of `kept_` from `start` on.
  struct Open {
    std::size_t start = 0;
    unsigned depth = 0;
    bool is_switch = false;
    bool has_ended = false;  // by a jump
  };

  void simplify_block(StmtId id, Ending ending, bool is_switch = false) {
    const Open outer = std::exchange(open_, {kept_.size(), open_.depth + 1, is_switch});
    add_all(module_[id], ending);
    if (ending) drop_final_jumps(*ending);
    store(module_[id], open_.start);
    open_ = outer;
  }

  // Moves the statements from `start` on into a block.
  void store(Stmt& block, std::size_t start) {
    const std::span<const StmtId> statements = std::span(kept_).subspan(start);
    if (statements.size() > block.statements.size()) {
      block.statements = module_.arena.copy(statements);
    } else {
      std::ranges::copy(statements, block.statements.begin());
      block.statements = std::span(block.statements).first(statements.size());
    }
    kept_.resize(start);
  }

  void add_all(const Stmt& block, Ending ending) {
    for (const StmtId& id : block.statements) {
      add(id, &id == &block.statements.back() ? ending : std::nullopt);
    }
  }

  void add(StmtId id, Ending ending) {
    Stmt& stmt = module_[id];
    if (is_label(stmt.kind)) open_.has_ended = false;
    // A constant that is declared after a jump may still be named after the next label.
    if (open_.has_ended && !(open_.is_switch && stmt.kind == StmtKind::declaration)) return;
    simplify_roots(stmt);

    if (stmt.kind == StmtKind::block) return add_block(id, ending);
    if (stmt.kind == StmtKind::expression) return add_expression(id);
    if (stmt.kind == StmtKind::if_else) return add_branch(id, ending);
    if (is_loop(stmt.kind)) return add_loop(id);
    if (stmt.kind == StmtKind::switch_on) simplify_block(stmt.body, std::nullopt, true);
    keep(id);
  }

  void simplify_roots(const Stmt& stmt) {
    for_each_root(module_, stmt, [&](ExprId root) {
      simplify_expression(module_, survey_, root, root == stmt.step ? Form::fixed : Form::free);
    });
  }

  void add_block(StmtId id, Ending ending) {
    if (!open_.is_switch) return add_all(module_[id], ending);
    simplify_block(id, std::nullopt);
    keep_contents(id);
  }

  // For a block that is simplified already. A label must not skip a declaration.
  void keep_contents(StmtId block) {
    const auto declares = [&](StmtId id) { return module_[id].kind == StmtKind::declaration; };
    if (open_.is_switch && std::ranges::any_of(module_[block].statements, declares)) {
      return keep(block);
    }
    for (const StmtId id : module_[block].statements) keep(id);
  }

  void add_expression(StmtId id) {
    const Stmt& stmt = module_[id];
    const Expr& expr = module_[stmt.value];
    if (!expr.has_side_effects) return;
    if (expr.op == Op::sequence) {
      for (const ExprId step : expr.operands()) add_effects(step, stmt.location);
    } else if (expr.op != Op::assign ||
               !same_value(module_, module_[expr.operand(0)], module_[expr.operand(1)])) {
      keep(id);
    }
  }

  void add_effects(ExprId value, Location location) {
    const StmtId id = make_statement(module_, value);
    module_[id].location = location;
    add_expression(id);
  }

  void add_loop(StmtId id) {
    Stmt& loop = module_[id];
    if (loop.init != StmtId::none) simplify_roots(module_[loop.init]);
    simplify_block(loop.body, StmtKind::continue_loop);
    if (only_counts(loop)) return;
    const bool is_endless = loop.value == ExprId::none || (module_[loop.value].is_constant &&
                                                           module_[loop.value].values->as_bool());
    if (is_endless && !can_leave_loop(module_, loop.body)) {
      // WebGL 2 refuses a loop that plainly has no exit, and the source's had one or hid it.
      const ExprId one = make_int(module_, 1);
      module_[one].precision = Precision::medium;
      hide_constant(module_, module_[one]);
      loop.value = make_comparison(module_, Op::greater, one, make_int(module_, 0));
    }
    keep(id);
  }

  bool only_counts(const Stmt& loop) const {
    if (!is_empty(module_, loop.body) || loop.init == StmtId::none) return false;
    const Stmt& init = module_[loop.init];
    bool has_other_effects = init.kind != StmtKind::declaration;
    const auto check = [&](ExprId root) {
      has_other_effects |= any_node(module_, root, [&](const Expr& expr) {
        const bool steps = is_assignment(expr.op) || is_increment(expr.op);
        return expr.has_side_effects && !(steps && names(module_[expr.operand(0)], init.variable));
      });
    };
    for_each_root(module_, init, check);
    for_each_root(module_, loop, check);
    return !has_other_effects;
  }

  void add_branch(StmtId id, Ending ending) {
    Stmt& branch = module_[id];
    if (const Expr& condition = module_[branch.value]; condition.is_constant) {
      const StmtId taken = condition.values->as_bool() ? branch.body : branch.otherwise;
      if (taken != StmtId::none) add_block(taken, ending);
      return;
    }
    simplify_block(branch.body, ending);
    if (branch.otherwise != StmtId::none) simplify_block(branch.otherwise, ending);
    keep_branch(id);
  }

  // For an `if` whose parts are simplified already.
  void keep_branch(StmtId id) {
    Stmt& branch = module_[id];
    if (is_empty(module_, branch.otherwise)) branch.otherwise = StmtId::none;
    if (is_empty(module_, branch.body) && branch.otherwise == StmtId::none) {
      return add_effects(branch.value, branch.location);
    }
    const Expr& condition = module_[branch.value];
    if (branch.otherwise != StmtId::none &&
        (condition.op == Op::logical_not || is_empty(module_, branch.body)) &&
        survey_.allows_expression_depth(condition.depth + 1U)) {
      branch.value = negation_of(module_, branch.value);
      std::swap(branch.body, branch.otherwise);
      if (is_empty(module_, branch.otherwise)) branch.otherwise = StmtId::none;
    }

    if (branch.otherwise == StmtId::none) {
      join_inner_branch(branch);
      if (!join_previous_branch(branch) && !select_against_previous(branch)) keep(id);
      return;
    }
    const bool jumps =
        always_jumps(module_, branch.body) || lone(branch.body, StmtKind::discard) != nullptr;
    if (select_assignment(branch) || !jumps) return keep(id);
    const StmtId rest = std::exchange(branch.otherwise, StmtId::none);
    keep(id);
    keep_contents(rest);
  }

  void keep(StmtId id) {
    Stmt& stmt = module_[id];
    if (stmt.kind == StmtKind::return_from && stmt.value != ExprId::none) select_result(stmt);
    kept_.push_back(id);
    if (always_jumps(module_, id)) open_.has_ended = true;
  }

  Stmt* previous() { return kept_.size() > open_.start ? &module_[kept_.back()] : nullptr; }

  // The only statement of a block, if it is of this kind.
  Stmt* lone(StmtId block, StmtKind kind) {
    const List<StmtId>& statements = module_[block].statements;
    return statements.size() == 1 && module_[statements[0]].kind == kind ? &module_[statements[0]]
                                                                         : nullptr;
  }

  static bool is_plain_branch(const Stmt* stmt) {
    return stmt != nullptr && stmt->kind == StmtKind::if_else && stmt->otherwise == StmtId::none;
  }

  // `none` if the new node would be too deep, or would skip side effects, which some drivers get
  // wrong.
  ExprId combine(Op op, Type type, Precision precision, std::initializer_list<ExprId> operands) {
    for (const ExprId& id : operands) {
      const Expr& operand = module_[id];
      if (operand.has_side_effects && &id != operands.begin()) return ExprId::none;
      if (!survey_.allows_expression_depth(operand.depth + 2U)) return ExprId::none;
    }
    const ExprId id = module_.add(op, type, precision, {}, operands);
    simplify_node(module_, module_[id]);
    return id;
  }

  // `none` also if a value that took its precision from the receiver would get a lower one.
  ExprId select(ExprId condition, ExprId if_true, ExprId if_false, Precision of_receiver) {
    const Expr& a = module_[if_true];
    const Expr& b = module_[if_false];
    const Precision precision = std::max<Precision>(a.precision, b.precision);
    const bool is_mixed = (a.precision == Precision::none) != (b.precision == Precision::none);
    if (!a.type.is_basic() || (is_mixed && precision < of_receiver)) return ExprId::none;
    return combine(Op::select, a.type, precision, {condition, if_true, if_false});
  }

  void join_inner_branch(Stmt& branch) {
    const Stmt* inner = lone(branch.body, StmtKind::if_else);
    if (!is_plain_branch(inner)) return;
    const ExprId both = combine(Op::logical_and, bool_type, {}, {branch.value, inner->value});
    if (both == ExprId::none) return;
    branch.value = both;
    branch.body = inner->body;
  }

  // For two conditions in a row that lead to the same jump.
  bool join_previous_branch(const Stmt& branch) {
    Stmt* before = previous();
    if (!is_plain_branch(before) || module_[branch.body].statements.size() != 1) return false;
    const Stmt& jump = module_[module_[branch.body].statements[0]];
    const Stmt* twin = lone(before->body, jump.kind);
    if (!is_jump(jump.kind) || twin == nullptr) return false;
    if (jump.value != ExprId::none &&
        !same_value(module_, module_[jump.value], module_[twin->value])) {
      return false;
    }
    // Fragments that have discarded may still help their neighbours, and those that skip do not.
    const auto needs_neighbours = [&](const Expr& expr) { return survey_.needs_neighbours(expr); };
    if (any_node(module_, branch.value, needs_neighbours)) return false;
    const ExprId either = combine(Op::logical_or, bool_type, {}, {before->value, branch.value});
    if (either != ExprId::none) before->value = either;
    return either != ExprId::none;
  }

  Expr* lone_assignment(StmtId block) {
    const Stmt* stmt = lone(block, StmtKind::expression);
    return stmt != nullptr && is_assignment(module_[stmt->value].op) ? &module_[stmt->value]
                                                                     : nullptr;
  }

  // Turns the branch into the assignment, with `?:` for its value.
  bool become_assignment(Stmt& branch, Expr& assignment, ExprId if_false) {
    if (module_[branch.value].has_side_effects) return false;
    const ExprId value =
        select(branch.value, assignment.operand(1), if_false, assignment.precision);
    if (value == ExprId::none) return false;
    assignment.operand(1) = value;
    refresh(module_, assignment);
    branch = {.kind = StmtKind::expression,
              .location = branch.location,
              .value = module_.exprs.add(assignment)};
    return true;
  }

  bool select_assignment(Stmt& branch) {
    Expr* a = lone_assignment(branch.body);
    const Expr* b = lone_assignment(branch.otherwise);
    if (a == nullptr || b == nullptr || a->op != b->op || a->detail != b->detail) return false;
    return same_value(module_, module_[a->operand(0)], module_[b->operand(0)]) &&
           module_[a->operand(1)].type == module_[b->operand(1)].type &&
           become_assignment(branch, *a, b->operand(1));
  }

  // `x = a; if (c) x = b;` becomes `x = a; x = c ? b : x;`, into which `a` can then move.
  bool select_against_previous(Stmt& branch) {
    const Stmt* before = previous();
    Expr* assignment = lone_assignment(branch.body);
    if (before == nullptr || assignment == nullptr || assignment->op != Op::assign) return false;
    VariableId target = VariableId::none;
    if (assigns_variable(module_, *before)) {
      target = module_.root_variable(module_[before->value].operand(0));
    } else if (before->kind == StmtKind::declaration &&
               module_[before->variable].initialiser != ExprId::none) {
      target = before->variable;
    }
    if (!names(module_[assignment->operand(0)], target) || !is_temporary(module_[target]) ||
        mentions(module_, branch.value, target) ||
        mentions(module_, assignment->operand(1), target) ||
        !become_assignment(branch, *assignment, module_.add_reference(target))) {
      return false;
    }
    keep(module_.stmts.add(branch));
    return true;
  }

  void select_result(Stmt& result) {
    for (const Stmt* before = previous(); is_plain_branch(before); before = previous()) {
      const Stmt* early = lone(before->body, StmtKind::return_from);
      if (early == nullptr) return;
      const ExprId value = select(before->value, early->value, result.value, return_precision_);
      if (value == ExprId::none) return;
      result.value = value;
      result.location = before->location;
      kept_.pop_back();
    }
  }

  // Drops a `return;` or a `continue;` at the block's end, and the last one in a branch before it,
  // for which the rest of the block becomes an `else`.
  void drop_final_jumps(StmtKind jump) {
    if (previous() != nullptr && previous()->kind == jump) kept_.pop_back();
    for (std::size_t i = kept_.size(); i-- > open_.start;) {
      const StmtId id = kept_[i];
      Stmt& branch = module_[id];
      if (!is_plain_branch(&branch)) continue;
      List<StmtId>& body = module_[branch.body].statements;
      if (body.empty() || module_[body[body.size() - 1]].kind != jump) continue;

      unsigned depth = 0;
      for (const StmtId each : std::span(kept_).subspan(i + 1)) {
        depth = std::max(depth, block_depth(module_, each));
      }
      if (!survey_.allows_block_depth(open_.depth + depth + 1)) return;
      body = std::span(body).first(body.size() - 1);
      branch.otherwise = module_.add_block({});
      store(module_[branch.otherwise], i + 1);
      kept_.pop_back();
      keep_branch(id);
      i = std::min(i, kept_.size());
    }
  }

  Module& module_;
  Survey& survey_;
  Precision return_precision_ = Precision::none;
  std::vector<StmtId> kept_;
  Open open_;
};

}  // namespace

void simplify_statements(Module& module, Survey& survey) {
  StatementSimplifier simplifier(module, survey);
  for (const FunctionId id : survey.functions()) {
    if (survey[id].progress != Progress::rewritten) continue;
    simplifier.simplify(module[id]);
    survey[id].progress = Progress::simplified;
  }
}

}  // namespace esslc::passes::minifier
