// The look-ups that shader model 5 lacks. It cannot sample integers, and it compares depths only at
// level 0 or at the level that it picks itself.

#include <algorithm>
#include <utility>

#include "translator/emit/spirv/writer.h"
#include "translator/rules/bridge.h"
#include "translator/rules/target.h"

namespace esslc::spirv {
namespace {

constexpr Type state_type = link::SamplerStates::type;
constexpr Word filter_component = 3;

// A sampler's state holds OpenGL's own numbers.
constexpr std::uint32_t gl_nearest = 0x2600;
constexpr std::uint32_t gl_nearest_mipmap_nearest = 0x2700;
constexpr std::uint32_t gl_repeat = 0x2901;
constexpr std::uint32_t gl_mirrored_repeat = 0x8370;

}  // namespace

// Refuses a look-up that SPIRV-Cross would silently make at another level. Drops a bias of 0.
void Writer::require_level_zero(const ir::Expr& expr, LookUp& look_up) {
  const auto chooses_level = [&](ir::ExprId id) {
    const ir::Expr& argument = (*module_)[id];
    if (argument.type.holds_integer()) return false;  // the offset
    return !argument.is_constant ||
           std::any_of(argument.values, argument.values + argument.type.components(),
                       [](ir::Scalar value) { return value.as_float() != 0; });
  };
  if (std::ranges::any_of(expr.operands().subspan(2), chooses_level)) {
    diagnostics_
        ->report(rules::not_in_target, expr.location,
                 "a shadow look-up whose level, bias or gradients are not the constant 0", "HLSL")
        .help("shader model 5 compares only at level 0, or at the level that `texture` picks");
  }
  look_up.bias = Id::none;
}

// Integer textures are never filtered, so a look-up is one texel of one level.
Id Writer::fetch_nearest(const ir::Expr& expr, const Place& sampler, const LookUp& look_up) {
  if (!link::has_state(sampler.type)) {
    diagnostics_->abandon(rules::not_in_target, expr.location, "a look-up in a cube of integers",
                          "HLSL");
  }
  if (!std::exchange(has_fetched_nearest_, true)) {
    diagnostics_->report(rules::integer_texture_clamped, expr.location);
  }

  Place state = place_of(sampler_states_, state_type.array_of(bindings_->sampler_states.count));
  step(state, samplers_[sampler.first_sampler].state, state_type);
  const bool is_layered = sampler_traits(sampler.type.base()).shape == SamplerShape::layered;
  const unsigned axes = is_layered ? 2 : look_up.coordinates.type.rows();
  const IntegerTexture texture{
      .state = load(state),
      .image = load_image(sampler),
      .size_type = look_up.coordinates.type.with_base(Base::integer),
      .place = {truncate(look_up.coordinates, axes), Type::vector(Base::floating, axes)}};

  const Id level = nearest_level(texture, look_up);
  const Value size{size_of(texture.image, level, texture.size_type), texture.size_type};
  Id texel = nearest_texel(texture, size, look_up.offset);
  if (is_layered) {
    const Id rounded =
        emit(Opcode::FAdd, {float_type}, extract(look_up.coordinates.id, axes, {float_type}),
             types_.floating(0.5F));
    const Id layer = clamped_index({rounded, float_type}, extract(size.id, axes, {int_type}));
    texel = emit(Opcode::CompositeConstruct, {size.type}, texel, layer);
  }
  return emit(Opcode::ImageFetch, typed(expr), texture.image, texel, bit(ImageOperands::Lod),
              level);
}

// With no filter in the state, a level that the shader gives is taken, and otherwise level 0.
Id Writer::nearest_level(const IntegerTexture& texture, const LookUp& look_up) {
  const Id filter = extract(texture.state, filter_component, {int_type});
  const bool is_given = look_up.lod != Id::none;
  const Id has_mipmaps =
      is_given
          ? emit(Opcode::INotEqual, {bool_type}, filter, types_.integer(gl_nearest))
          : emit(Opcode::IEqual, {bool_type}, filter, types_.integer(gl_nearest_mipmap_nearest));
  const Id lod = is_given ? look_up.lod : level_of_detail(texture, look_up);

  // A half rounds down.
  const Id lowered = emit(Opcode::FSub, {float_type}, lod, types_.floating(0.5F));
  const Value rounded{extended(GlslFunction::Ceil, {float_type}, lowered), float_type};
  const Value count{emit(Opcode::ImageQueryLevels, {uint_type}, texture.image), uint_type};
  const Id level = clamped_index(rounded, convert(count, Base::integer, Precision::none));
  return emit(Opcode::Select, {int_type}, has_mipmaps, level, types_.integer(0));
}

// The logarithm of how many texels of level 0 a pixel spans, along its longer side.
Id Writer::level_of_detail(const IntegerTexture& texture, const LookUp& look_up) {
  const Typed floats{texture.place.type};
  const Value size{size_of(texture.image, types_.integer(0), texture.size_type), texture.size_type};
  const Id scale = extent_of(texture, size);
  const auto span = [&](Id gradient, Opcode derivative) {
    if (gradient == Id::none) gradient = emit(derivative, floats, texture.place.id);
    return extended(GlslFunction::Length, {float_type},
                    emit(Opcode::FMul, floats, gradient, scale));
  };
  const Id across = span(look_up.gradients[0], Opcode::DPdx);
  const Id longer =
      extended(GlslFunction::FMax, {float_type}, across, span(look_up.gradients[1], Opcode::DPdy));
  const Id lod = extended(GlslFunction::Log2, {float_type}, longer);
  return look_up.bias == Id::none ? lod : emit(Opcode::FAdd, {float_type}, lod, look_up.bias);
}

// Works on the centres of texels, which no rounding in the division can carry over an edge.
Id Writer::nearest_texel(const IntegerTexture& texture, Value size, Id offset) {
  const Typed floats{texture.place.type};
  const Type integers = floats.type.with_base(Base::integer);
  const Typed bools{floats.type.with_base(Base::boolean)};
  const Id extent = extent_of(texture, size);
  const Id corner =
      extended(GlslFunction::Floor, floats, emit(Opcode::FMul, floats, texture.place.id, extent));
  Id centre = emit(Opcode::FAdd, floats, corner, types_.splat(floats.type, ir::Scalar::of(0.5F)));
  if (offset != Id::none) {
    centre = emit(Opcode::FAdd, floats, centre, emit(Opcode::ConvertSToF, floats, offset));
  }

  const Id modes = truncate({texture.state, state_type}, integers.rows());
  const Id repeats = emit(Opcode::IEqual, bools, modes, types_.splat(integers, {gl_repeat}));
  const Id mirrors =
      emit(Opcode::IEqual, bools, modes, types_.splat(integers, {gl_mirrored_repeat}));
  const Id repeated = emit(Opcode::FMod, floats, centre, extent);
  const Id in_pair = emit(Opcode::FMod, floats, centre, emit(Opcode::FAdd, floats, extent, extent));
  const Id from_fold =
      extended(GlslFunction::FAbs, floats, emit(Opcode::FSub, floats, in_pair, extent));
  const Id mirrored = emit(Opcode::FSub, floats, extent, from_fold);
  const Id wrapped = emit(Opcode::Select, floats, repeats, repeated,
                          emit(Opcode::Select, floats, mirrors, mirrored, centre));
  return clamped_index({wrapped, floats.type}, truncate(size, integers.rows()));
}

// A level's size along the axes of the place, as floats.
Id Writer::extent_of(const IntegerTexture& texture, Value size) {
  const Type type = texture.place.type;
  return emit(Opcode::ConvertSToF, {type}, truncate(size, type.rows()));
}

// The whole part of floats, kept from 0 to just below the ints `count`.
Id Writer::clamped_index(Value position, Id count) {
  const Typed floats{position.type};
  const Type integers = position.type.with_base(Base::integer);
  const Id last = emit(Opcode::ISub, {integers}, count, types_.splat(integers, {1}));
  const Id limit = emit(Opcode::ConvertSToF, floats, last);
  return emit(Opcode::ConvertFToS, {integers},
              extended(GlslFunction::FClamp, floats, position.id, types_.zero(floats.type), limit));
}

}  // namespace esslc::spirv
