#include "translator/passes/minify/minify.h"

#include "translator/ir/walk.h"
#include "translator/passes/minify/drop_initial_values.h"
#include "translator/passes/minify/drop_parameters.h"
#include "translator/passes/minify/forward_values.h"
#include "translator/passes/minify/inline_expressions.h"
#include "translator/passes/minify/inline_functions.h"
#include "translator/passes/minify/localise_globals.h"
#include "translator/passes/minify/name_constants.h"
#include "translator/passes/minify/order_declarations.h"
#include "translator/passes/minify/share_variables.h"
#include "translator/passes/minify/shorten_assignments.h"
#include "translator/passes/minify/shorten_names.h"
#include "translator/passes/minify/simplify_statements.h"
#include "translator/passes/minify/split_variables.h"
#include "translator/passes/minify/survey.h"
#include "translator/passes/minify/trees.h"
#include "translator/passes/zero_initialise.h"

namespace esslc::passes {
namespace minifier {

using namespace ir;

namespace {

// Code moves between functions, and nothing reads these notes any more but the verifier.
void overstate_notes(Module& module) {
  module.features.insert(Features{Feature::uninitialised_local, Feature::nested_side_effect});
  for_each_reachable(module, [&](Function& function) {
    function.features = module.features;
    function.has_side_effects = true;
  });
}

// For a target without precisions, so that none stands in a rewrite's way.
void level_precisions(Module& module) {
  const auto level = [](Type type) {
    return type.takes_precision() ? Precision::high : Precision::none;
  };
  for (const ExprId id : module.exprs.ids()) module[id].precision = level(module[id].type);
  for (const VariableId id : module.variables.ids()) module[id].precision = level(module[id].type);
  for (const FunctionId id : module.functions.ids()) {
    module[id].return_precision = level(module[id].return_type);
  }
  for (const StructId id : module.structs.ids()) {
    for (Field& field : module[id].fields) field.precision = level(field.type);
  }
}

// Afterwards no declaration of a constant or a global names another, so any of them can go or move.
void detach_declarations(Module& module) {
  for (const VariableId id : module.variables.ids()) {
    Variable& variable = module[id];
    if (variable.values != nullptr) {
      variable.initialiser = ExprId::none;
      continue;
    }
    variable.is_const = false;  // of a parameter
    if (!variable.is_global() || variable.initialiser == ExprId::none) continue;
    Expr& value = module[variable.initialiser];
    if (value.is_constant) make_constant(value, value.values);
  }
}

// Two shaders that compute an invariant output alike must still do so. What moves and folds in one
// depends on the rest of it, so there nothing does.
bool has_invariant_output(const Module& module) {
  for (const VariableId id : module.variables.ids()) {
    if (module[id].is_invariant && module[id].storage == Storage::output) return true;
  }
  return module.is_invariant_all;
}

void shorten_code(Module& module, Survey& survey, Motion motion) {
  if (motion == Motion::allowed) {
    drop_parameters(module, survey);
    localise_globals(module, survey);
    // First, while each function's calls can still be counted.
    inline_functions(module, survey);
    inline_expressions(module, survey);
  }
  simplify_statements(module, survey);
  split_variables(module, survey);
  forward_values(module, survey, motion);
  simplify_statements(module, survey);
  if (survey.settle()) survey.take();
}

// Drivers demand a write to gl_Position, and an unguarded shader's may have been dead code.
void restore_position(Module& module, Survey& survey, const TargetRow& target) {
  const VariableId position = module.builtin(BuiltinVariable::position);
  if (position == VariableId::none || survey[position].is_written) return;
  module[position].is_written = false;
  zero_initialise(module, target, nullptr);
  survey.take();
}

void run(Module& module, const TargetRow& target) {
  overstate_notes(module);
  if (!target.is_es()) level_precisions(module);
  detach_declarations(module);

  Survey survey(module);
  survey.take();
  const Motion motion =
      survey.is_deep() || has_invariant_output(module) ? Motion::forbidden : Motion::allowed;
  shorten_code(module, survey, motion);
  // Now that little is left for it to follow, and the survey knows who else names each global.
  drop_initial_values(module, survey);
  // Dead calls are gone and arguments have become constants. A third round would gain little.
  shorten_code(module, survey, motion);
  restore_position(module, survey, target);

  // After those passes, which would take these names away again.
  name_constants(module, survey);
  share_variables(module, survey);
  // After sharing, which turns `float b = a * c` into `a = a * c`.
  shorten_assignments(module, survey);
  order_declarations(module, survey);
  shorten_names(module);
}

}  // namespace
}  // namespace minifier

void minify(ir::Module& module, const TargetRow& target) { minifier::run(module, target); }

}  // namespace esslc::passes
