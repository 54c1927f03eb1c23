#pragma once

#include <optional>
#include <string_view>

#include "translator/ir/look_up.h"
#include "translator/passes/terms.h"

namespace esslc::passes {

// A sampler's state is an ivec4 of OpenGL's own numbers: two wrap modes, a third or the comparison,
// and the minification filter.
inline constexpr unsigned comparison_component = 2;
inline constexpr unsigned filter_component = 3;

// The whole part of `position`, kept from 0 to just below `count`.
Term clamped_index(const Term& position, const Term& count);
// The texel whose centre is `centre`, once wrapped. Centres are used since no rounding in the
// division can carry one over an edge.
Term wrapped_texel(const Term& centre, const Term& extent, const Term& state);

// What the functions that stand in for look-ups have in common. Each takes the sampler, its state
// if it has one, and then the look-up's other arguments.
class LookUpFunction {
 protected:
  LookUpFunction(ir::Module& module, const ir::Expr& call, bool has_state);

  // Whether the level comes from the derivatives of the coordinates.
  bool has_implicit_level() const { return !lod_ && !gradients_[0]; }
  // How `place` changes from one pixel to the next: along x for `axis` 0, along y for 1.
  Term change_of(const Term& place, unsigned axis) const;
  // The level of detail, given how many texels of level 0 a pixel spans along x and along y.
  Term level_for_spans(const Term& along_x, const Term& along_y) const;
  // The same in a texture that is no cube, and whose level 0 has `size` texels.
  Term level_at(const Term& place, const Term& size) const;
  Term level_count() const;

  ir::Module& module_;
  ir::LookUp look_up_;
  HelperFunction function_;
  // The parameters, in their order.
  Term sampler_;
  std::optional<Term> state_;
  Term coordinates_;
  std::optional<Term> lod_;
  std::optional<Term> gradients_[2];
  std::optional<Term> offset_;
  std::optional<Term> bias_;

 private:
  std::optional<Term> parameter_for(ir::ExprId argument, std::string_view name);
};

}  // namespace esslc::passes
