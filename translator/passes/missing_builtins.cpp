#include "translator/passes/missing_builtins.h"

#include "translator/ir/uses.h"
#include "translator/ir/walk.h"
#include "translator/rules/bridge.h"
#include "translator/rules/target.h"

namespace esslc::passes {

using namespace ir;

Location first_use(const Module& module, VariableId id) {
  Location first = Location::none;
  for_each_reachable(module, [&](const Function& function) {
    for_each_expr(module, function.body, [&](const Expr& expr) {
      if (expr.op != Op::variable || expr.variable() != id) return;
      if (expr.location == Location::none) return;
      if (first == Location::none || expr.location < first) first = expr.location;
    });
  });
  return first;
}

void report_missing_builtins(Module& module, const TargetRow& target, Diagnostics& diagnostics) {
  const auto report = [&](Gap gap, BuiltinVariable which, const Rule& rule,
                          std::string_view subject) {
    if (!target.lacks(gap) || module.active_builtin(which) == VariableId::none) return;
    const Location use = first_use(module, module.builtin(which));
    if (use != Location::none) diagnostics.report(rule, use, subject, target.language);
  };
  report(Gap::sized_points, BuiltinVariable::point_size, rules::point_size_ignored, target.api);
  report(Gap::sized_points, BuiltinVariable::point_coord, rules::no_point_coord, target.api);
  report(Gap::sample_position, BuiltinVariable::sample_position, rules::no_sample_position,
         target.language);
  report(Gap::cull_distances, BuiltinVariable::cull_distance, rules::not_in_target,
         "gl_CullDistance");
  if (module.stage == Stage::fragment) {
    report(Gap::clip_distance_inputs, BuiltinVariable::clip_distance, rules::not_in_target,
           "gl_ClipDistance in a fragment shader");
  }
  if (!target.lacks(Gap::interpolation_functions)) return;
  for_each_call_with(module, Feature::interpolation_function, [&](const Expr& call) {
    diagnostics.abandon(rules::not_in_target, call.location, name_of(call.builtin()),
                        target.language);
  });
}

void report_defaults(const Module& module, const TargetRow& target, Diagnostics& diagnostics) {
  for (const UniformDefault& each : module.uniform_defaults) {
    const Variable& uniform = module[each.uniform];
    if (!uniform.is_active) continue;
    diagnostics
        .report(rules::default_left_to_host, uniform.location, language_of(target),
                module.text(uniform.name))
        .help("`esslc reflect` lists the value as `default`");
  }
}

}  // namespace esslc::passes
