#include "translator/passes/minify/drop_initial_values.h"

#include <algorithm>
#include <bit>
#include <optional>
#include <utility>
#include <vector>

#include "translator/ir/counted_loop.h"
#include "translator/ir/walk.h"
#include "translator/passes/minify/trees.h"

namespace esslc::passes::minifier {

using namespace ir;

namespace {

// One bit for each scalar of a variable. One with more scalars than bits counts only as a whole.
using Scalars = std::uint64_t;
constexpr std::uint32_t max_told_apart = 64;
// Each call and each `return` looks at the variables that other functions see.
constexpr std::size_t max_exposed = 64;

constexpr Scalars first_scalars(std::uint32_t count) {
  return count >= max_told_apart ? ~Scalars{0} : (Scalars{1} << count) - 1;
}

// What an access chain picks of its variable.
struct Part {
  VariableId variable = VariableId::none;
  Scalars scalars = 0;
  bool is_exact = true;  // else it is somewhere among them
};

class AssignmentAnalysis {
 public:
  AssignmentAnalysis(Module& module, Survey& survey) : module_(module), survey_(survey) {}

  // Returns whether it dropped anything that the other passes may build on.
  bool run(FunctionId function) {
    function_ = function;
    states_.clear();
    initial_values_.clear();
    exposed_.clear();
    changes_.clear();
    is_reachable_ = true;
    undecided_ = 0;
    if (function_ == module_.main) add_global_initialisers();
    visit(module_[function_].body);
    leave_function();

    bool opens_way = false;
    for (const InitialValue& each : initial_values_) {
      const State& state = states_[each.part.variable];
      // A driver wants to see some write to an output, even if the shader always discards.
      const bool is_only_write =
          module_[each.part.variable].storage == Storage::output && state.overwritten == 0;
      if ((each.part.scalars & state.needed) != 0 || is_only_write) continue;
      // Once nothing fills an array by a loop, it may be split.
      opens_way |= !module_[each.part.variable].type.is_basic();
      if (each.stmt == nullptr) {
        module_[each.part.variable].initialiser = ExprId::none;
      } else {
        *each.stmt = {};
      }
    }
    return opens_way;
  }

 private:
  struct State {
    Scalars initial = 0;      // have an initial value that might be dropped
    Scalars overwritten = 0;  // by some other write so far
    Scalars assigned = 0;     // by other writes, on every path to here
    Scalars needed = 0;       // were read while not assigned
  };

  struct InitialValue {
    Part part;
    Stmt* stmt;  // null for an initialiser
  };

  struct Change {
    VariableId variable;
    Scalars scalars;
  };

  void add_global_initialisers() {
    for (const Declaration line : module_.declarations) {
      if (line.kind != Declaration::Kind::variable) continue;
      // Only a write can make the value needless.
      if (survey_[line.variable()].is_written) add_initialiser(line.variable());
    }
  }

  bool add_initialiser(VariableId id) {
    const Variable& variable = module_[id];
    return !variable.is_const && variable.initialiser != ExprId::none &&
           module_[variable.initialiser].is_constant && add_initial_value(whole(id), nullptr);
  }

  bool add_initial_value(const Part& part, Stmt* stmt) {
    const Variable& variable = module_[part.variable];
    State& state = states_[part.variable];
    if (!part.is_exact || ((state.initial | state.overwritten) & part.scalars) != 0) return false;
    if (variable.is_global() && function_ != module_.main) return false;
    // In a loop, a read that the walk has passed may yet follow.
    if (stmt != nullptr && loop_depth_ != 0) return false;
    if (!is_temporary(variable) && state.initial == 0) {
      if (exposed_.size() == max_exposed) return false;
      exposed_.push_back(part.variable);
    }
    state.initial |= part.scalars;
    undecided_ += std::popcount(part.scalars);
    initial_values_.push_back({part, stmt});
    return true;
  }

  Part whole(VariableId id) const {
    return {id, first_scalars(module_.scalar_count(module_[id].type))};
  }

  // Visits what the chain reads on its way: its indices, and a base that is no variable.
  Part follow(const Expr& expr) {
    if (expr.op == Op::variable) return whole(expr.variable());
    if (!is_access(expr.op)) {
      visit_operands(expr, false);
      return {};
    }
    const Expr& base = module_[expr.operand(0)];
    Part part = follow(base);
    if (expr.op == Op::index) read(module_[expr.operand(1)]);
    if (part.variable == VariableId::none) return part;
    part.is_exact &= !is_dynamic_index(module_, expr) && base.op != Op::swizzle &&
                     module_.scalar_count(base.type) <= max_told_apart;
    if (!part.is_exact) return part;

    Scalars picked = 0;
    if (expr.op == Op::swizzle) {
      for (unsigned i = 0; i < expr.type.rows(); ++i) {
        picked |= Scalars{1} << expr.swizzle_component(i);
      }
    } else {
      picked = first_scalars(module_.scalar_count(expr.type))
               << offset_of_part(module_, base.type, part_picked_by(module_, expr));
    }
    part.scalars = picked << std::countr_zero(part.scalars);
    return part;
  }

  void read(const Expr& expr) {
    if (expr.op != Op::constant) need(follow(expr));
  }

  void need(const Part& part) {
    State& state = states_[part.variable];
    const Scalars newly = part.scalars & state.initial & ~state.assigned & ~state.needed;
    if (newly == 0) return;
    state.needed |= newly;
    undecided_ -= std::popcount(newly);
  }

  void assign(const Part& part, bool is_certain) {
    State& state = states_[part.variable];
    state.overwritten |= part.scalars;
    if (is_certain && part.is_exact) add_assigned({part.variable, part.scalars});
  }

  void add_assigned(Change change) {
    State& state = states_[change.variable];
    change.scalars &= ~state.assigned;
    if (change.scalars == 0 || state.initial == 0) return;
    state.assigned |= change.scalars;
    changes_.push_back(change);
  }

  // Only the writes at a tree's root count as certain, which spares this walk the order of
  // operands.
  void visit_operands(const Expr& expr, bool is_root) {
    const std::size_t start = targets_.size();
    for (std::uint32_t i = 0; i < expr.operand_count; ++i) {
      const Expr& operand = module_[expr.operand(i)];
      if (expr.has_side_effects && writes_operand(module_, expr, i)) {
        const Part target = follow(operand);
        targets_.push_back(target);
        if (reads_target(expr, i)) need(target);
      } else if (is_root && expr.op == Op::assign) {
        visit_root(operand);
      } else {
        read(operand);
      }
    }
    if (expr.op == Op::call && survey_[expr.function()].uses_globals) need_shared_globals();
    for (std::size_t i = start; i < targets_.size(); ++i) assign(targets_[i], is_root);
    targets_.resize(start);
  }

  bool reads_target(const Expr& expr, std::uint32_t index) const {
    if (expr.op != Op::call) return expr.op != Op::assign && expr.op != Op::builtin;
    return module_[module_[expr.function()].parameters[index]].storage == Storage::parameter_inout;
  }

  void visit_root(const Expr& expr) {
    if (expr.op > Op::index) return visit_operands(expr, true);
    read(expr);
  }

  void need_shared_globals() {
    for (const VariableId id : exposed_) {
      const VariableFacts& facts = survey_[id];
      if (module_[id].is_global() && (facts.has_other_users || facts.user != function_)) {
        need(whole(id));
      }
    }
  }

  void leave_function() {
    for (const VariableId id : exposed_) {
      if (is_reachable_ && module_[id].storage != Storage::global) need(whole(id));
    }
    is_reachable_ = false;
  }

  void visit(StmtId id) {
    Stmt& stmt = module_[id];
    if (stmt.kind == StmtKind::declaration && add_initialiser(stmt.variable)) return;
    if (is_initial_value(stmt)) return;
    if (stmt.kind == StmtKind::switch_on || is_loop(stmt.kind)) return visit_loop_or_switch(stmt);
    visit_roots(stmt);
    if (stmt.kind == StmtKind::if_else) return visit_branches(stmt);
    if (stmt.kind == StmtKind::declaration && module_[stmt.variable].initialiser != ExprId::none) {
      assign(whole(stmt.variable), true);
    }
    for (const StmtId each : stmt.statements) visit(each);
    if (stmt.kind == StmtKind::return_from) leave_function();
    if (is_jump(stmt.kind)) is_reachable_ = false;
  }

  void visit_roots(const Stmt& stmt) {
    if (undecided_ == 0) return;
    for_each_root(module_, stmt, [&](ExprId root) { visit_root(module_[root]); });
  }

  // The target of `target = constant;`, or null.
  const Expr* target_of_constant(const Stmt& stmt) const {
    if (stmt.kind != StmtKind::expression) return nullptr;
    const Expr& expr = module_[stmt.value];
    const bool matches = expr.op == Op::assign && module_[expr.operand(1)].is_constant &&
                         !module_[expr.operand(0)].has_side_effects;
    return matches ? &module_[expr.operand(0)] : nullptr;
  }

  bool is_initial_value(Stmt& stmt) {
    if (const Expr* target = target_of_constant(stmt)) {
      return is_path(module_, *target) && add_initial_value(follow(*target), &stmt);
    }
    // A loop that fills an array.
    if (stmt.kind != StmtKind::for_loop) return false;
    const List<StmtId>& body = module_[stmt.body].statements;
    const Expr* element = body.size() == 1 ? target_of_constant(module_[body[0]]) : nullptr;
    return element != nullptr && element->op == Op::index &&
           is_path(module_, module_[element->operand(0)]) &&
           names(module_[element->operand(1)], index_of_loop(stmt)) &&
           add_initial_value(follow(module_[element->operand(0)]), &stmt);
  }

  VariableId index_of_loop(const Stmt& loop) const {
    const std::optional<CountedLoop> counted = as_counted_loop(module_, loop);
    return counted ? counted->index : VariableId::none;
  }

  void undo_changes(std::size_t start) {
    for (const Change change : std::span(changes_).subspan(start)) {
      states_[change.variable].assigned &= ~change.scalars;
    }
    changes_.resize(start);
  }

  void visit_branches(const Stmt& branch) {
    const std::size_t start = changes_.size();
    const bool was_reachable = is_reachable_;
    visit(branch.body);
    const bool body_goes_on = std::exchange(is_reachable_, was_reachable);
    std::vector<Change> of_body;
    if (body_goes_on && branch.otherwise != StmtId::none) {
      of_body.assign(changes_.begin() + static_cast<std::ptrdiff_t>(start), changes_.end());
    }
    undo_changes(start);
    if (branch.otherwise != StmtId::none) visit(branch.otherwise);
    if (!body_goes_on) return;

    if (std::exchange(is_reachable_, true)) {
      for (Change& change : of_body) change.scalars &= states_[change.variable].assigned;
    }
    undo_changes(start);
    for (const Change change : of_body) add_assigned(change);
  }

  // Any part of the body may be skipped, so nothing that it assigns counts afterwards.
  void visit_loop_or_switch(const Stmt& stmt) {
    if (stmt.init != StmtId::none) visit_roots(module_[stmt.init]);
    const std::size_t start = changes_.size();
    const bool was_reachable = is_reachable_;
    const auto start_again = [&] {
      undo_changes(start);
      is_reachable_ = was_reachable;
    };
    if (undecided_ != 0) for_each_root(module_, stmt, [&](ExprId root) { read(module_[root]); });
    ++loop_depth_;
    for (const StmtId id : module_[stmt.body].statements) {
      if (is_label(module_[id].kind)) start_again();
      visit(id);
    }
    --loop_depth_;
    start_again();
  }

  Module& module_;
  Survey& survey_;
  FunctionId function_ = FunctionId::none;
  Table<VariableId, State> states_;
  std::vector<InitialValue> initial_values_;
  std::vector<VariableId> exposed_;  // of their variables, the globals and `out` parameters
  std::vector<Change> changes_;      // to `assigned`, so that a branch's can be undone
  std::vector<Part> targets_;
  // The scalars whose initial value nothing has needed yet. Without any, no tree is worth a walk.
  std::int64_t undecided_ = 0;
  unsigned loop_depth_ = 0;
  bool is_reachable_ = true;
};

}  // namespace

void drop_initial_values(Module& module, Survey& survey) {
  AssignmentAnalysis analysis(module, survey);
  for (const FunctionId id : survey.functions()) {
    if (analysis.run(id)) survey[id].progress = Progress::rewritten;
  }
}

}  // namespace esslc::passes::minifier
