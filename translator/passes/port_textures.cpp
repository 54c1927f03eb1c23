// Turns the samplers that a target lacks into those of 2D textures, and the look-ups with them.

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "translator/base/format.h"
#include "translator/ir/look_up.h"
#include "translator/passes/build.h"
#include "translator/passes/port.h"
#include "translator/passes/terms.h"
#include "translator/rules/target.h"

namespace esslc::passes {

using namespace ir;

namespace {

class TexturePorter {
 public:
  TexturePorter(Module& module, const TargetRow& target, Diagnostics& diagnostics)
      : module_(module), target_(target), diagnostics_(diagnostics) {}

  void run() {
    for (const FunctionId id : module_.functions.ids()) avoid_overloads(id);
    bool has_new_types = false;
    for (const VariableId id : module_.variables.ids()) {
      Variable& variable = module_[id];
      has_new_types |= port_declared(variable.type, variable.location, variable.is_active);
    }
    for (const StructId id : module_.structs.ids()) {
      for (Field& field : module_[id].fields) {
        has_new_types |= port_declared(field.type, field.location, true);
      }
    }
    // Each call is ported while its sampler still has the old type.
    for (const ExprId id : module_.exprs.ids()) {
      if (module_[id].op == Op::builtin && is_texture_function(module_[id].builtin())) {
        port_call(module_[id]);
      }
    }
    if (!has_new_types) return;
    for (const ExprId id : module_.exprs.ids()) module_[id].type = ported(module_[id].type);
  }

 private:
  // A line becomes a texture one texel high. A rectangle's coordinates are divided by its size.
  Type ported(Type type) const {
    if (!is_desktop_sampler(type.base())) return type;
    const SamplerTraits traits = sampler_traits(type.base());
    const bool is_kept = traits.shape == SamplerShape::rectangle
                             ? target_.is_desktop_glsl()
                             : !target_.lacks(Gap::desktop_textures) &&
                                   !(traits.is_shadow && target_.lacks(Gap::line_shadows));
    if (is_kept || traits.shape > SamplerShape::rectangle) return type;
    const SamplerTraits wanted{
        traits.shape == SamplerShape::layered_line ? SamplerShape::layered : SamplerShape::flat,
        traits.texel, traits.is_shadow};
    auto base = index_of(Base::sampler_2d);
    while (sampler_traits(static_cast<Base>(base)) != wanted) ++base;
    return Type::scalar(static_cast<Base>(base)).array_of(type.length());
  }

  // Returns whether the type has changed.
  bool port_declared(Type& type, Location location, bool is_needed) {
    if (!is_desktop_sampler(type.base())) return false;
    const Type old = std::exchange(type, ported(type));
    // ESSL 1.00 cannot ask a texture for its size.
    const bool lacks_size = target_.dialect == Dialect{100, true} &&
                            sampler_traits(old.base()).shape == SamplerShape::rectangle;
    if (is_needed && (lacks_size || (type == old && target_.lacks(Gap::desktop_textures)))) {
      refuse(fmt::format("the type `{}`", keyword_of(old)), location);
    }
    return type != old;
  }

  // Another overload may take the new type already.
  void avoid_overloads(FunctionId id) {
    Function& function = module_[id];
    const auto changes = [&](VariableId each) {
      return ported(module_[each].type) != module_[each].type;
    };
    if (std::ranges::none_of(function.parameters, changes)) return;
    function.name = module_.names().intern(
        fmt::format("esslc_{}_{}", index_of(id), module_.text(function.name)));
  }

  void port_call(Expr& call) {
    const Type sampler = module_[call.operand(0)].type;
    const SamplerTraits traits = sampler_traits(sampler.base());
    const bool gives_colour = call.has_old_name() && traits.is_shadow;
    call.detail = index_of(call.builtin());
    if (gives_colour) call.type = float_type;
    if (ported(sampler) != sampler) {
      traits.shape == SamplerShape::rectangle ? port_rectangle(call) : port_line(call, traits);
    } else if (is_desktop_sampler(sampler.base()) && traits.texel != Base::floating &&
               is_sampling(call.builtin()) && target_.lacks(Gap::integer_sampling)) {
      refuse(fmt::format("`{}` on `{}`", name_of(call.builtin()), keyword_of(sampler)),
             call.location);
    }
    if (!gives_colour) return;
    // The comparison's result is a luminance, as it is by default in OpenGL.
    const Term result(module_, module_.exprs.add(call));
    const Term with_alpha =
        result.apply(Op::construct, Type::vector(Base::floating, 2), {result.term_of(1.0F)});
    call = module_[make_swizzle(module_, with_alpha.take(), 4, 0b01'00'00'00)];
  }

  // `vector` with a zero for its y. The components from there on move up.
  ExprId with_zero_row(ExprId vector) {
    const Expr& given = module_[vector];
    const Type type = Type::vector(given.type.base(), given.type.rows() + 1);
    if (given.is_constant && type.rows() == 2) {
      const std::array values{given.values[0], Scalar{}};
      return module_.add_constant(type, given.precision, given.location,
                                  module_.arena.copy(std::span<const Scalar>(values)).data());
    }
    const ExprId zero = module_.add_scalar(Type::scalar(type.base()), {});
    const ExprId padded = module_.add(Op::construct, type, Precision::high, {}, {vector, zero});
    if (type.rows() == 2) return padded;
    return make_swizzle(module_, padded, type.rows(),
                        type.rows() == 3 ? 0b01'10'00 : 0b10'01'11'00);
  }

  void port_line(Expr& call, SamplerTraits traits) {
    const bool has_layers = is_layered(traits.shape);
    if (call.builtin() == Builtin::texture_size) {
      Expr whole = call;
      whole.type = Type::vector(Base::integer, has_layers ? 3 : 2);
      call = module_[make_swizzle(module_, module_.exprs.add(whole), call.type.rows(),
                                  has_layers ? 0b10'00 : 0)];
      return;
    }
    const LookUp look_up = look_up_of(call);
    const bool has_gradients = look_up.gradients[0] != ExprId::none;
    if (has_layers && traits.is_shadow && call.operand_count > 2 && !has_gradients) {
      refuse("this look-up in a `sampler1DArrayShadow`", call.location);
    }
    for (ExprId& operand : call.operands().subspan(1)) {
      if (operand == look_up.lod || operand == look_up.bias) continue;
      const Type type = module_[operand].type;
      // These have a y, which the look-up ignores.
      if (type.rows() == 4 || (type.rows() == 3 && !has_layers)) {
        static constexpr Scalar mask[] = {Scalar::of(1.0F), {}, Scalar::of(1.0F), Scalar::of(1.0F)};
        operand = (Term(module_, operand) *
                   Term(module_, module_.add_constant(type, Precision::none, {}, mask)))
                      .take();
      } else {
        operand = with_zero_row(operand);
      }
    }
  }

  void port_rectangle(Expr& call) {
    if (!is_sampling(call.builtin())) {
      std::vector<ExprId> operands(call.operands().begin(), call.operands().end());
      operands.insert(operands.begin() + (call.builtin() == Builtin::texture_size ? 1 : 2),
                      make_int(module_, 0));
      return set_operands(module_, call, operands);
    }
    if (module_[call.operand(0)].has_side_effects) {
      return refuse("a side effect in the choice of a `sampler2DRect`", call.location);
    }
    const LookUp look_up = look_up_of(call);
    for (ExprId& operand : call.operands().subspan(1)) {
      if (operand == look_up.offset) continue;
      const Term place(module_, operand);
      const Term size = Term(module_, clone(module_, look_up.sampler))
                            .call(Type::vector(Base::integer, 2), Builtin::texture_size, 0);
      const unsigned others = place.type().rows() - 2;
      const Term ones = others == 2 ? size.filled_with(1) : size.term_of(1);
      operand = (place / (others == 0 ? size.as(Base::floating)
                                      : size.apply(Op::construct, place.type(), {ones})))
                    .take();
    }
  }

  void refuse(std::string_view what, Location location) {
    diagnostics_.report(rules::not_in_target, location, what, language_of(target_));
  }

  Module& module_;
  const TargetRow& target_;
  Diagnostics& diagnostics_;
};

}  // namespace

void port_textures(Module& module, const TargetRow& target, Diagnostics& diagnostics) {
  TexturePorter(module, target, diagnostics).run();
}

}  // namespace esslc::passes
