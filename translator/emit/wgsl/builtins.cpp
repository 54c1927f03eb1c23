#include "translator/emit/wgsl/printer.h"
#include "translator/ir/look_up.h"

namespace esslc::wgsl {

using namespace ir;

namespace {

std::string_view wgsl_name_of(const Module& module, const Expr& call) {
  switch (call.builtin()) {
    case Builtin::atan: return call.operand_count == 2 ? "atan2" : "atan";
    case Builtin::inversesqrt: return "inverseSqrt";
    case Builtin::round_even: return "round";
    case Builtin::mix:
      return module[call.operand(2)].type.base() == Base::boolean ? "select" : "mix";
    case Builtin::pack_snorm_2x16: return "pack2x16snorm";
    case Builtin::unpack_snorm_2x16: return "unpack2x16snorm";
    case Builtin::pack_unorm_2x16: return "pack2x16unorm";
    case Builtin::unpack_unorm_2x16: return "unpack2x16unorm";
    case Builtin::pack_half_2x16: return "pack2x16float";
    case Builtin::unpack_half_2x16: return "unpack2x16float";
    case Builtin::faceforward: return "faceForward";
    case Builtin::dfdx: return "dpdx";
    case Builtin::dfdy: return "dpdy";
    default: return name_of(call.builtin());
  }
}

// A vertex shader has no derivatives to pick a level by, so it reads level 0. A shadow look-up
// names no other level (passes/shadow_look_ups.h).
std::string_view sampling_function(const LookUp& look_up, bool is_shadow, bool picks_level) {
  if (is_shadow) return picks_level ? "textureSampleCompare" : "textureSampleCompareLevel";
  if (look_up.gradients[0] != ExprId::none) return "textureSampleGrad";
  if (look_up.bias != ExprId::none) return "textureSampleBias";
  return picks_level ? "textureSample" : "textureSampleLevel";
}

}  // namespace

void Printer::builtin_call(const Expr& call) {
  const Builtin builtin = call.builtin();
  if (builtin == Builtin::texture_size) return texture_size(call);
  if (is_texture_function(builtin)) return look_up(call);
  takes_derivatives_ |= builtin >= Builtin::dfdx;
  if (builtin >= Builtin::float_bits_to_int && builtin <= Builtin::uint_bits_to_float) {
    text_.put("bitcast<");
    type_name(call.type);
    text_.put('>');
  } else {
    text_.put(wgsl_name_of(module_, call));
  }
  arguments(call.operands());
}

void Printer::texture_size(const Expr& call) {
  const ExprId sampler = call.operand(0);
  const bool is_layered =
      sampler_traits(module_[sampler].type.base()).shape == SamplerShape::layered;
  type_name(call.type);
  text_.put(is_layered ? "(vec3u(textureDimensions(" : "(textureDimensions(");
  texture(sampler, false);
  text_.comma();
  expression(call.operand(1));
  text_.put(')');
  if (is_layered) {
    text_.lines(", textureNumLayers(");
    texture(sampler, false);
    text_.put("))");
  }
  text_.put(')');
}

void Printer::look_up(const Expr& call) {
  const LookUp parts = look_up_of(call);
  const SamplerTraits traits = sampler_traits(module_[parts.sampler].type.base());
  const bool samples = is_sampling(call.builtin());
  const bool names_level = parts.lod != ExprId::none || parts.gradients[0] != ExprId::none;
  const bool picks_level = !names_level && module_.stage == Stage::fragment;
  takes_derivatives_ |= picks_level;
  const auto then = [&](ExprId id) {
    if (id == ExprId::none) return;
    text_.comma();
    expression(id);
  };

  // The IR takes a fetched depth for a texel like any other. Only a pass can fetch one.
  const bool loads_depth = traits.is_shadow && !samples;
  if (loads_depth) text_.put("vec4f(");
  text_.put(samples ? sampling_function(parts, traits.is_shadow, picks_level) : "textureLoad");
  text_.put('(');
  texture(parts.sampler, samples);
  text_.comma();

  const unsigned extra = extra_coordinates(traits) - (loads_depth ? 1 : 0);
  const bool adds_offset = !samples && parts.offset != ExprId::none;
  coordinates(parts.coordinates, extra, 0, adds_offset ? Precedence::sum : Precedence::any);
  if (adds_offset) {
    text_.infix("+");
    expression(parts.offset);
  }
  for (unsigned part = 1; part <= extra; ++part) {
    text_.comma();
    if (samples && part == 1 && traits.shape == SamplerShape::layered) {
      nearest_layer(parts.coordinates, extra);
    } else {
      coordinates(parts.coordinates, extra, part, Precedence::any);
    }
  }

  if (!traits.is_shadow || loads_depth) {
    if (!names_level && !picks_level) text_.lines(", 0.0");
    for (const ExprId id : {parts.lod, parts.gradients[0], parts.gradients[1], parts.bias}) {
      then(id);
    }
  }
  if (samples) then(parts.offset);
  text_.put(')');
  if (loads_depth) text_.put(')');
}

// An int that was converted only to be a coordinate is the layer as it stands.
void Printer::nearest_layer(ExprId id, unsigned extra) {
  if (is_spelled_in_parts(module_, module_[id], extra)) {
    const Expr& layer = module_[module_[id].operand(1)];
    if (layer.op == Op::construct && module_[layer.operand(0)].type == int_type) {
      return expression(layer.operand(0));
    }
  }
  text_.put("i32(");
  coordinates(id, extra, 1, Precedence::sum);
  text_.lines(" + 0.5)");
}

// Part 0 is the place in the texture. The `extra` parts that follow are a layer and a depth.
void Printer::coordinates(ExprId id, unsigned extra, unsigned part, Precedence context) {
  const Expr& whole = module_[id];
  if (extra == 0) return expression(id, context);
  if (is_spelled_in_parts(module_, whole, extra)) return expression(whole.operand(part), context);
  const bool is_swizzle = whole.op == Op::swizzle;
  expression(is_swizzle ? whole.operand(0) : id, Precedence::postfix);
  text_.put('.');
  const unsigned end = whole.type.rows() - extra + part;
  for (unsigned i = part == 0 ? 0 : end - 1; i < end; ++i) {
    text_.put("xyzw"[is_swizzle ? whole.swizzle_component(i) : i]);
  }
}

}  // namespace esslc::wgsl
