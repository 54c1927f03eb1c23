#include "translator/link/activity.h"

#include <algorithm>

#include "translator/ir/walk.h"

namespace esslc::link {
namespace {

using ir::ExprId;
using ir::Op;
using ir::StmtId;
using ir::StmtKind;

// Marks the variables that live code names. It goes backwards, so that it knows at a declaration
// whether anything needs the variable.
class LiveCode {
 public:
  explicit LiveCode(const ir::Module& module)
      : module_(module),
        variables_(module.variables.id_limit()),
        functions_(module.functions.id_limit()) {}

  std::vector<bool> variables() && {
    call(module_.main);
    visit_callees();
    for (std::size_t i = module_.declarations.size(); i-- > 0;) {
      const ir::Declaration& line = module_.declarations[i];
      if (line.kind == ir::Declaration::Kind::variable) declare(line.variable());
      visit_callees();
    }
    return std::move(variables_);
  }

 private:
  void call(ir::FunctionId id) {
    if (functions_[index_of(id)]) return;
    functions_[index_of(id)] = true;
    unvisited_.push_back(id);
  }

  void visit_callees() {
    while (!unvisited_.empty()) {
      const ir::FunctionId id = unvisited_.back();
      unvisited_.pop_back();
      visit(module_[id].body);
    }
  }

  void declare(ir::VariableId id) {
    const ExprId initialiser = module_[id].initialiser;
    if (variables_[index_of(id)]) {
      use(initialiser);
    } else {
      discard_value(initialiser);
    }
  }

  void visit(StmtId id) {
    if (id == StmtId::none) return;
    const ir::Stmt& stmt = module_[id];
    if (has_constant_condition(stmt)) return visit(branch_taken(stmt));
    switch (stmt.kind) {
      case StmtKind::block: return visit(stmt.statements, std::nullopt);
      case StmtKind::expression: return discard_value(stmt.value);
      case StmtKind::declaration: return declare(stmt.variable);
      case StmtKind::switch_on:
        visit(module_[stmt.body].statements, label_taken(stmt));
        return use(stmt.value);
      default:
        visit(stmt.body);
        visit(stmt.otherwise);
        use(stmt.step);
        use(stmt.value);
        visit(stmt.init);
    }
  }

  // `entry` is the only label that is jumped to, if that is known.
  void visit(std::span<const StmtId> statements, std::optional<StmtId> entry) {
    std::vector<StmtId> reached;
    bool is_reached = !entry;
    for (const StmtId id : statements) {
      if (ir::is_label(module_[id].kind)) is_reached |= !entry || id == *entry;
      if (!is_reached) continue;
      reached.push_back(id);
      is_reached = !always_jumps(id);
    }
    std::for_each(reached.rbegin(), reached.rend(), [this](StmtId id) { visit(id); });
  }

  void use(ExprId id) {
    if (id == ExprId::none) return;
    const ir::Expr& expr = module_[id];
    if (expr.op == Op::variable) variables_[index_of(expr.variable())] = true;
    if (expr.op == Op::call) call(expr.function());
    if (expr.op == Op::sequence) {
      discard_value(expr.operand(0));
      use(expr.operand(1));
    } else if (expr.op == Op::select && module_[expr.operand(0)].is_constant) {
      use(expr.operand(module_[expr.operand(0)].values->as_bool() ? 1 : 2));
    } else {
      for (const ExprId operand : expr.operands()) use(operand);
    }
  }

  void discard_value(ExprId id) {
    if (id == ExprId::none) return;
    if (module_[id].op == Op::sequence) {
      for (const ExprId operand : module_[id].operands()) discard_value(operand);
    } else if (must_run(id)) {
      use(id);
    }
  }

  // A browser keeps every call of the shader's own functions.
  bool must_run(ExprId id) const {
    return ir::any_node(module_, id, [](const ir::Expr& expr) {
      return expr.has_side_effects || expr.op == Op::call;
    });
  }

  bool always_jumps(StmtId id) const {
    if (id == StmtId::none) return false;
    const ir::Stmt& stmt = module_[id];
    if (has_constant_condition(stmt)) return always_jumps(branch_taken(stmt));
    if (stmt.kind != StmtKind::block) return ir::is_jump(stmt.kind);
    return std::ranges::any_of(stmt.statements, [this](StmtId each) { return always_jumps(each); });
  }

  bool has_constant_condition(const ir::Stmt& stmt) const {
    return stmt.kind == StmtKind::if_else && module_[stmt.value].is_constant;
  }

  StmtId branch_taken(const ir::Stmt& stmt) const {
    return module_[stmt.value].values->as_bool() ? stmt.body : stmt.otherwise;
  }

  // The label that a switch on a constant jumps to, or `none` if no label matches.
  std::optional<StmtId> label_taken(const ir::Stmt& stmt) const {
    if (!module_[stmt.value].is_constant) return std::nullopt;
    StmtId fallback = StmtId::none;
    for (const StmtId id : module_[stmt.body].statements) {
      const ir::Stmt& label = module_[id];
      if (label.kind == StmtKind::default_label) fallback = id;
      if (label.kind == StmtKind::case_label &&
          module_[label.value].values->bits == module_[stmt.value].values->bits) {
        return id;
      }
    }
    return fallback;
  }

  const ir::Module& module_;
  std::vector<bool> variables_;
  std::vector<bool> functions_;
  std::vector<ir::FunctionId> unvisited_;
};

}  // namespace

void Activity::leave_out_dead_code() {
  if (!live_) live_ = LiveCode(module_).variables();
}

}  // namespace esslc::link
