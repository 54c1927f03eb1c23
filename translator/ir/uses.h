#pragma once

// What a function uses, calls and changes, found by a walk of its body as it is now. The parser
// notes the same on its way, which spares the common shader this walk.

#include <vector>

#include "translator/ir/look_up.h"
#include "translator/ir/module.h"
#include "translator/ir/walk.h"

namespace esslc::ir {

// Each list is sorted and has no repeats. Only `has_side_effects` looks into the callees, and it
// trusts their notes.
struct Uses {
  std::vector<FunctionId> callees;
  std::vector<VariableId> globals;
  std::vector<VariableId> written;  // in whole or in part; locals and parameters too
  Features features;
  bool has_side_effects = false;  // as in Function
};

Uses uses_of(const Module& module, const Function& function);

// Makes the notes on a new or rewritten function exact, and adds to those on its module and on the
// variables that it uses. Its callees' notes must be right already.
void note_uses(Module& module, Function& function);

// Adds one feature to the notes, which spares a pass that knows what it has added a walk.
inline void note_feature(Module& module, Function& function, Feature feature) {
  function.features.insert(feature);
  module.features.insert(feature);
}

// The features that a call of a built-in function gives its caller.
constexpr Features features_of(Builtin builtin, Type first_argument) {
  if (is_sampling(builtin)) {
    const SamplerTraits traits = sampler_traits(first_argument.base());
    Features features;
    if (traits.is_shadow) features.insert(Feature::shadow_look_up);
    if (traits.texel != Base::floating) features.insert(Feature::integer_look_up);
    if (without_projection(builtin) != builtin) features.insert(Feature::projective_look_up);
    return features;
  }
  switch (builtin) {
    case Builtin::asinh:
    case Builtin::acosh:
    case Builtin::atanh: return {Feature::inverse_hyperbolic};
    case Builtin::texel_fetch:
    case Builtin::texel_fetch_offset: return {Feature::texel_fetch};
    case Builtin::modf: return {Feature::modf};
    case Builtin::dfdy: return {Feature::y_derivative};
    case Builtin::interpolate_at_centroid:
    case Builtin::interpolate_at_sample:
    case Builtin::interpolate_at_offset: return {Feature::interpolation_function};
    default: return {};
  }
}

// The features that one node gives its function as a call of a built-in function.
inline Features features_of(const Module& module, const Expr& expr) {
  if (expr.op != Op::builtin) return {};
  return features_of(expr.builtin(), module[expr.operand(0)].type);
}

// Visits each reachable call of a built-in function that has this feature. It walks only the
// functions whose notes have it. `visit` may overwrite the call.
template <class Visit>
void for_each_call_with(Module& module, Feature feature, const Visit& visit) {
  if (!module.features.contains(feature)) return;
  for_each_reachable(module, [&](const Function& function) {
    if (!function.features.contains(feature)) return;
    for_each_expr(module, function.body, [&](Expr& expr) {
      if (features_of(module, expr).contains(feature)) visit(expr);
    });
  });
}

}  // namespace esslc::ir
