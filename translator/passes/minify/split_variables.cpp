#include "translator/passes/minify/split_variables.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "translator/ir/walk.h"
#include "translator/passes/build.h"
#include "translator/passes/definite_assignment.h"
#include "translator/passes/minify/trees.h"

namespace esslc::passes::minifier {

using namespace ir;

namespace {

constexpr std::uint32_t max_parts = 64;

class Splitter {
 public:
  explicit Splitter(Module& module) : module_(module) {}

  bool run(const Function& function) {
    count_ = 0;
    find_candidates(function.body, false);
    if (count_ == 0) return false;
    rule_out_within(function.body, false);
    if (count_ == 0) return false;

    for_each_expr(module_, function.body, [&](Expr& expr) {
      if (!picks_part(expr)) return;
      const VariableId whole = module_[expr.operand(0)].variable();
      expr = module_[module_.add_reference(part_of(whole, part_picked_by(module_, expr)))];
    });
    for_each_stmt(module_, function.body, [&](Stmt& stmt) { split_statements(stmt); });
    return true;
  }

 private:
  struct Candidate {
    bool can_split = false;
    VariableId first_part = VariableId::none;  // the others have the next ids
  };

  std::uint32_t part_count(Type type) const {
    if (type.is_array()) return type.length();
    return type.is_struct() ? static_cast<std::uint32_t>(module_[type.structure()].fields.size())
                            : 0;
  }

  void find_candidates(StmtId id, bool is_in_header) {
    const Stmt& stmt = module_[id];
    if (stmt.kind == StmtKind::declaration && !is_in_header) {
      const Variable& variable = module_[stmt.variable];
      const std::uint32_t parts = part_count(variable.type);
      if (parts == 0 || parts > max_parts || variable.is_const) return;
      candidates_[stmt.variable].can_split = true;
      ++count_;
    }
    for_each_child(stmt, [&](StmtId child) { find_candidates(child, child == stmt.init); });
  }

  bool can_split(const Expr& expr) {
    return expr.op == Op::variable && !expr.type.is_basic() &&
           candidates_[expr.variable()].can_split;
  }

  bool picks_part(const Expr& expr) {
    return is_access(expr.op) && !is_dynamic_index(module_, expr) &&
           can_split(module_[expr.operand(0)]);
  }

  void rule_out(VariableId id) {
    if (std::exchange(candidates_[id].can_split, false)) --count_;
  }

  // Whether the parts of this value can be assigned one by one to the variable's.
  bool comes_in_parts(ExprId value, VariableId variable) const {
    const Expr& expr = module_[value];
    return expr.op == Op::constant || (expr.op == Op::construct && !expr.has_side_effects &&
                                       !mentions(module_, value, variable));
  }

  void rule_out_within(StmtId id, bool is_in_header) {
    const Stmt& stmt = module_[id];
    for_each_child(stmt, [&](StmtId child) { rule_out_within(child, child == stmt.init); });
    const auto [target, value] = whole_assignment(stmt);
    if (target == VariableId::none) {
      return for_each_root(module_, stmt, [&](ExprId root) { rule_out_whole_uses(root); });
    }
    if (value == ExprId::none) return;
    if (is_in_header || !comes_in_parts(value, target)) rule_out(target);
    rule_out_whole_uses(value);
  }

  void rule_out_whole_uses(ExprId id) {
    const Expr& expr = module_[id];
    if (can_split(expr)) rule_out(expr.variable());
    if (picks_part(expr)) return;
    for (const ExprId operand : expr.operands()) rule_out_whole_uses(operand);
  }

  // The candidate that a statement declares or assigns, and its value.
  std::pair<VariableId, ExprId> whole_assignment(const Stmt& stmt) {
    if (stmt.kind == StmtKind::declaration && candidates_[stmt.variable].can_split) {
      return {stmt.variable, module_[stmt.variable].initialiser};
    }
    if (!assigns_variable(module_, stmt)) return {};
    const Expr& assignment = module_[stmt.value];
    const Expr& target = module_[assignment.operand(0)];
    if (!can_split(target)) return {};
    return {target.variable(), assignment.operand(1)};
  }

  VariableId part_of(VariableId id, std::uint32_t part) {
    if (candidates_[id].first_part == VariableId::none) {
      candidates_[id].first_part = VariableId{module_.variables.id_limit()};
      const Variable& whole = module_[id];
      for (std::uint32_t i = 0; i < part_count(whole.type); ++i) {
        const Field field = whole.type.is_array()
                                ? Field{.type = whole.type.element(), .precision = whole.precision}
                                : module_[whole.type.structure()].fields[i];
        make_variable(module_, "esslc_Part", field.type, field.precision);
      }
    }
    return VariableId{index_of(candidates_[id].first_part) + part};
  }

  ExprId value_of_part(ExprId value, std::uint32_t part, Type type) {
    if (value == ExprId::none) return value;
    const Expr& whole = module_[value];
    if (whole.op == Op::construct) return whole.operand(part);
    const Scalar* values = whole.values + offset_of_part(module_, whole.type, part);
    return module_.add_constant(type, Precision::none, whole.location, values);
  }

  void split_statements(Stmt& block) {
    statements_.clear();
    for (const StmtId id : block.statements) {
      const Stmt& stmt = module_[id];
      const auto [target, value] = whole_assignment(stmt);
      if (target == VariableId::none) statements_.push_back(id);
      if (target == VariableId::none) continue;
      for (std::uint32_t i = 0; i < part_count(module_[target].type); ++i) {
        const VariableId part = part_of(target, i);
        const ExprId own = value_of_part(value, i, module_[part].type);
        if (stmt.kind == StmtKind::declaration) module_[part].initialiser = own;
        statements_.push_back(
            stmt.kind == StmtKind::declaration
                ? make_declaration(module_, part)
                : make_statement(module_,
                                 make_assignment(module_, module_.add_reference(part), own)));
        module_[statements_.back()].location = stmt.location;
      }
    }
    if (!std::ranges::equal(statements_, block.statements)) {
      block.statements = module_.arena.copy(std::span(statements_));
    }
  }

  Module& module_;
  Table<VariableId, Candidate> candidates_;
  std::size_t count_ = 0;  // of the current function's that can still be split
  std::vector<StmtId> statements_;
};

}  // namespace

void split_variables(Module& module, Survey& survey) {
  Splitter splitter(module);
  // Settled functions too, as the passes that settled one may have removed a variable's last copy.
  for (const FunctionId id : survey.functions()) {
    if (splitter.run(module[id])) survey[id].progress = Progress::rewritten;
  }
}

}  // namespace esslc::passes::minifier
