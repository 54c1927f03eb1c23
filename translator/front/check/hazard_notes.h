#pragma once

#include <bit>
#include <cstdint>
#include <vector>

#include "translator/ir/nodes.h"

namespace esslc::check {

// Whether a float becomes zero or infinite in 16 bits, which is what phones give `mediump`.
constexpr bool is_outside_half(ir::Scalar value) {
  constexpr auto last_zero = std::bit_cast<std::uint32_t>(0x1p-25F);
  constexpr auto first_infinite = std::bit_cast<std::uint32_t>(65520.0F);
  const std::uint32_t size = value.bits & 0x7FFF'FFFFU;
  return size != 0 && (size <= last_zero || size >= first_infinite);
}

// The places that hazards.h looks at, noted while parsing so that it need not search for them.
struct HazardNotes {
  struct Site {
    ir::ExprId expr;
    ir::FunctionId function;  // `none` in a global's initialiser
    bool is_conditional = false;
  };

  void clear() {
    calls.clear();
    with_wide_literal.clear();
    with_conditional_look_up.clear();
    last_look_up = ir::ExprId::none;
  }

  void note_float(ir::Scalar value, ir::FunctionId function) {
    if (is_outside_half(value)) [[unlikely]] {
      add(with_wide_literal, function);
    }
  }

  void note_call(Builtin builtin, Site site, std::uint32_t tree_depth) {
    // A function's own statements are at 3, and the expressions of its `if` or `return` at 4.
    constexpr std::uint32_t depth_of_a_body = 5;
    site.is_conditional = tree_depth >= depth_of_a_body;
    if (builtin == Builtin::pow || builtin == Builtin::smoothstep) calls.push_back(site);
    if (!has_implicit_derivatives(builtin)) return;
    last_look_up = site.expr;
    if (site.is_conditional) add(with_conditional_look_up, site.function);
  }

  // After the operands of a `?:`, whose nodes were all made after its condition's.
  void note_choice(ir::ExprId condition, ir::FunctionId function) {
    if (last_look_up > condition) add(with_conditional_look_up, function);
    for (auto site = calls.rbegin(); site != calls.rend() && site->expr > condition; ++site) {
      site->is_conditional = true;
    }
  }

  static constexpr bool has_implicit_derivatives(Builtin builtin) {
    return builtin == Builtin::texture || builtin == Builtin::texture_proj ||
           builtin == Builtin::texture_offset || builtin == Builtin::texture_proj_offset;
  }

  std::vector<Site> calls;  // of `pow` and `smoothstep`
  std::vector<ir::FunctionId> with_wide_literal;
  std::vector<ir::FunctionId> with_conditional_look_up;
  ir::ExprId last_look_up = ir::ExprId::none;

 private:
  [[gnu::noinline]] static void add(std::vector<ir::FunctionId>& functions,
                                    ir::FunctionId function) {
    if (functions.empty() || functions.back() != function) functions.push_back(function);
  }
};

}  // namespace esslc::check
