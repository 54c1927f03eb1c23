#include "translator/passes/aggregate_choices.h"

#include <array>
#include <map>
#include <string>

#include "translator/ir/walk.h"
#include "translator/passes/build.h"
#include "translator/passes/terms.h"
#include "translator/rules/target.h"

namespace esslc::passes {

using namespace ir;

namespace {

FunctionId make_chooser(Module& module, Type type, std::size_t number) {
  HelperFunction function(module);
  const Term test = function.parameter("esslc_c", bool_type);
  const Term if_true = function.parameter("esslc_a", type);
  const Term if_false = function.parameter("esslc_b", type);
  function.add(make_if(module, test.take(), make_returning_block(module, if_true.take())));
  return function.finish("esslc_Choose" + std::to_string(number), if_false);
}

}  // namespace

void lower_aggregate_choices(Module& module, const TargetRow& target, Diagnostics& diagnostics) {
  if (!module.features.contains(Feature::aggregate_choice)) return;
  std::map<std::uint64_t, FunctionId> choosers;  // by type
  for_each_reachable(module, [&](const Function& function) {
    for_each_expr(module, function.body, [&](Expr& expr) {
      if (expr.op != Op::select || expr.type.is_basic() || expr.type.is_void()) return;
      if (module[expr.operand(1)].has_side_effects || module[expr.operand(2)].has_side_effects) {
        diagnostics
            .report(rules::not_in_target, expr.location,
                    "`?:` on structs or arrays with side effects", language_of(target))
            .help("write an `if`");
      }
      FunctionId& chooser = choosers[expr.type.bits()];
      if (chooser == FunctionId::none) chooser = make_chooser(module, expr.type, choosers.size());
      expr = module[make_call(module, chooser, expr.operands())];
    });
  });
}

}  // namespace esslc::passes
