#include "translator/passes/shadow_look_ups.h"

#include <algorithm>

#include "translator/ir/uses.h"
#include "translator/rules/target.h"

namespace esslc::passes {

using namespace ir;

namespace {

bool is_constant_zero(const Module& module, const Expr& expr) {
  return expr.is_constant && std::ranges::all_of(module.values_of(expr), [](Scalar value) {
           return value.as_float() == 0;
         });
}

bool can_be_dropped(const Module&, const Expr& expr) { return !expr.has_side_effects; }

}  // namespace

void restrict_shadow_look_ups(Module& module, const TargetRow& target, Diagnostics& diagnostics) {
  for_each_call_with(module, Feature::shadow_look_up, [&](Expr& call) {
    const LookUp look_up = look_up_of(call);
    const ExprId levels[] = {look_up.lod, look_up.gradients[0], look_up.gradients[1], look_up.bias};
    const auto all_levels = [&](const auto& holds) {
      return std::ranges::all_of(
          levels, [&](ExprId id) { return id == ExprId::none || holds(module, module[id]); });
    };
    if (!all_levels(is_constant_zero)) {
      // A level or a bias shows that the texture has mipmaps. Gradients only keep a loop legal.
      if (!target.has(Convention::unmipmapped_shadows) || look_up.gradients[0] == ExprId::none ||
          !all_levels(can_be_dropped)) {
        diagnostics
            .report(rules::not_in_target, call.location,
                    "a shadow look-up whose level, bias or gradients are not the constant 0",
                    target.language)
            .help(fmt::format("{} compares only at level 0, or at the level that `texture` picks",
                              target.is_cross_compiled() ? "shader model 5" : target.api));
        return;
      }
      diagnostics.report(rules::shadow_level_ignored, call.location, target.api);
    }
    if (look_up.bias != ExprId::none) --call.operand_count;
  });
}

}  // namespace esslc::passes
