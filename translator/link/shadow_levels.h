#pragma once

// Which shadow look-ups need more than a target has that compares depths only at level 0, or at the
// level that `texture` picks.

#include <algorithm>
#include <array>

#include "translator/ir/uses.h"

namespace esslc::link {

// Whether a shadow look-up has a level, a bias or gradients that are not the constant 0.
inline bool chooses_level(const ir::Module& module, const ir::Expr& call) {
  const auto is_zero = [&](ir::ExprId id) {
    return id == ir::ExprId::none ||
           (module[id].is_constant &&
            std::ranges::all_of(module.values_of(module[id]),
                                [](ir::Scalar value) { return value.as_float() == 0; }));
  };
  const ir::LookUp look_up = ir::look_up_of(call);
  return !std::ranges::all_of(
      std::array{look_up.lod, look_up.gradients[0], look_up.gradients[1], look_up.bias}, is_zero);
}

// Shader model 5 can fetch the texels of these depth textures, but not those of a cube.
constexpr bool is_fetchable_shadow(Type sampler) {
  return sampler.base() == Base::sampler_2d_shadow ||
         sampler.base() == Base::sampler_2d_array_shadow;
}

// Whether, with Convention::shadow_levels_by_fetch, the node becomes fetches and comparisons.
inline bool is_shadow_by_fetch(const ir::Module& module, const ir::Expr& expr) {
  return ir::features_of(module, expr).contains(ir::Feature::shadow_look_up) &&
         is_fetchable_shadow(module[expr.operand(0)].type) && chooses_level(module, expr);
}

inline bool has_shadow_by_fetch(const ir::Module& module) {
  bool is_found = false;
  ir::for_each_reachable(module, [&](const ir::Function& function) {
    if (!function.features.contains(ir::Feature::shadow_look_up)) return;
    ir::for_each_expr(module, function.body,
                      [&](const ir::Expr& expr) { is_found |= is_shadow_by_fetch(module, expr); });
  });
  return is_found;
}

}  // namespace esslc::link
