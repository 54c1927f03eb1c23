#include "translator/passes/minify/drop_initial_values.h"

#include <vector>

#include "translator/passes/definite_assignment.h"
#include "translator/passes/minify/trees.h"

namespace esslc::passes::minifier {

using namespace ir;

namespace {

// Only a write can make a global's first value needless.
std::vector<VariableId> written_globals(const Module& module, Survey& survey) {
  std::vector<VariableId> globals;
  for (const VariableId id : module.variables.ids()) {
    if (module[id].is_global() && survey[id].is_written) globals.push_back(id);
  }
  return globals;
}

// Analyses the shader as if it had no initial values, and drops those that are then not missed.
class InitialValueDropper {
 public:
  InitialValueDropper(Module& module, Survey& survey)
      : module_(module),
        survey_(survey),
        globals_(written_globals(module, survey)),
        analysis_(module, globals_, DefiniteAssignment::Discard::ends_shader,
                  [this](StmtId id) { return add_if_initial_value(id); }) {}

  void run(FunctionId function) {
    is_in_main_ = function == module_.main;
    initial_values_.clear();
    if (is_in_main_) {
      for (const VariableId id : globals_) add_initialiser(id);
    }
    analysis_.analyse(function, survey_[function].uses_globals);

    for (const auto& [part, stmt] : initial_values_) {
      Variable& variable = module_[part.variable];
      if ((analysis_.read_unassigned(part.variable) & part.scalars) != 0) continue;
      // A driver wants to see some write to an output, even if the shader always discards.
      if (variable.storage == Storage::output && !analysis_.has_returned()) continue;
      if (stmt == StmtId::none) {
        variable.initialiser = ExprId::none;
      } else {
        module_[stmt] = {};
      }
    }
  }

 private:
  using Part = DefiniteAssignment::Part;

  struct InitialValue {
    Part part;
    StmtId stmt;  // `none` for an initialiser
  };

  bool add_if_initial_value(StmtId id) {
    const Stmt& stmt = module_[id];
    if (stmt.kind == StmtKind::declaration) return add_initialiser(stmt.variable);
    const Expr& expr = module_[stmt.value];
    if (expr.op != Op::assign || !module_[expr.operand(1)].is_constant) return false;
    const Expr& target = module_[expr.operand(0)];
    if (!is_path(module_, target)) return false;
    const Part part = analysis_.unassigned_part(target);
    return part.variable != VariableId::none &&
           (is_in_main_ || !module_[part.variable].is_global()) && add(part, id);
  }

  bool add_initialiser(VariableId id) {
    const Variable& variable = module_[id];
    return !variable.is_const && variable.initialiser != ExprId::none &&
           module_[variable.initialiser].is_constant && add({id}, StmtId::none);
  }

  // A scalar's second constant counts as an ordinary write.
  bool add(const Part& part, StmtId stmt) {
    ScalarSet& taken = has_initial_value_[part.variable];
    if ((taken & part.scalars) != 0) return false;
    taken |= part.scalars;
    initial_values_.push_back({part, stmt});
    return true;
  }

  Module& module_;
  Survey& survey_;
  std::vector<VariableId> globals_;
  DefiniteAssignment analysis_;
  bool is_in_main_ = false;
  Table<VariableId, ScalarSet> has_initial_value_;
  std::vector<InitialValue> initial_values_;
};

}  // namespace

void drop_initial_values(Module& module, Survey& survey) {
  InitialValueDropper dropper(module, survey);
  for (const FunctionId id : survey.functions()) dropper.run(id);
}

}  // namespace esslc::passes::minifier
