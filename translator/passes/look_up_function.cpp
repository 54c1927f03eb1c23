#include "translator/passes/look_up_function.h"

#include "translator/link/bindings.h"

namespace esslc::passes {

using namespace ir;

LookUpFunction::LookUpFunction(Module& module, const Expr& call, bool has_state)
    : module_(module),
      look_up_(look_up_of(call)),
      function_(module),
      sampler_(*parameter_for(look_up_.sampler, "image")),
      state_(has_state ? std::optional(function_.parameter("state", link::SamplerStates::type))
                       : std::nullopt),
      coordinates_(*parameter_for(look_up_.coordinates, "coordinates")),
      lod_(parameter_for(look_up_.lod, "lod")),
      gradients_{parameter_for(look_up_.gradients[0], "gradient_x"),
                 parameter_for(look_up_.gradients[1], "gradient_y")},
      offset_(parameter_for(look_up_.offset, "offset")),
      bias_(parameter_for(look_up_.bias, "bias")) {}

std::optional<Term> LookUpFunction::parameter_for(ExprId argument, std::string_view name) {
  if (argument == ExprId::none) return std::nullopt;
  return function_.parameter(name, module_[argument].type);
}

Term clamped_index(const Term& position, const Term& count) {
  return position.call(Builtin::clamp, position.filled_with(0.0F), count - 1.0F).as(Base::integer);
}

Term wrapped_texel(const Term& centre, const Term& extent, const Term& state) {
  constexpr int gl_repeat = 0x2901;
  constexpr int gl_mirrored_repeat = 0x8370;
  const unsigned axes = centre.type().rows();
  const auto has_mode = [&](int mode) {
    const Term modes = state.first(axes);
    return modes.call(Type::vector(Base::boolean, axes), Builtin::equal, modes.filled_with(mode));
  };
  const Term repeated = centre.call(Builtin::mod, extent);
  const Term from_fold = (centre.call(Builtin::mod, extent + extent) - extent).call(Builtin::abs);
  const Term wrapped = centre.call(Builtin::mix, extent - from_fold, has_mode(gl_mirrored_repeat))
                           .call(Builtin::mix, repeated, has_mode(gl_repeat));
  return clamped_index(wrapped, extent);
}

Term LookUpFunction::change_of(const Term& place, unsigned axis) const {
  return gradients_[axis] ? *gradients_[axis]
                          : place.call(axis == 0 ? Builtin::dfdx : Builtin::dfdy);
}

Term LookUpFunction::level_for_spans(const Term& along_x, const Term& along_y) const {
  const Term lod = along_x.call(Builtin::max, along_y).call(Builtin::log2);
  return bias_ ? lod + *bias_ : lod;
}

Term LookUpFunction::level_at(const Term& place, const Term& size) const {
  const auto span = [&](unsigned axis) {
    return (change_of(place, axis) * size).call(float_type, Builtin::length);
  };
  return level_for_spans(span(0), span(1));
}

Term LookUpFunction::level_count() const {
  return sampler_.apply(Op::level_count, int_type).as(Base::floating);
}

}  // namespace esslc::passes
