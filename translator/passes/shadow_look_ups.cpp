#include "translator/passes/shadow_look_ups.h"

#include <algorithm>

#include "translator/ir/uses.h"
#include "translator/rules/target.h"

namespace esslc::passes {

using namespace ir;

namespace {

bool is_absent_or_zero(const Module& module, ExprId id) {
  if (id == ExprId::none) return true;
  return module[id].is_constant &&
         std::ranges::all_of(module.values_of(module[id]),
                             [](Scalar value) { return value.as_float() == 0; });
}

}  // namespace

void restrict_shadow_look_ups(Module& module, const TargetRow& target, Diagnostics& diagnostics) {
  for_each_call_with(module, Feature::shadow_look_up, [&](Expr& call) {
    const LookUp look_up = look_up_of(call);
    const ExprId levels[] = {look_up.lod, look_up.gradients[0], look_up.gradients[1], look_up.bias};
    if (!std::ranges::all_of(levels, [&](ExprId id) { return is_absent_or_zero(module, id); })) {
      diagnostics
          .report(rules::not_in_target, call.location,
                  "a shadow look-up whose level, bias or gradients are not the constant 0",
                  target.language)
          .help(fmt::format("{} compares only at level 0, or at the level that `texture` picks",
                            target.is_cross_compiled() ? "shader model 5" : target.api));
    } else if (look_up.bias != ExprId::none) {
      --call.operand_count;
    }
  });
}

}  // namespace esslc::passes
