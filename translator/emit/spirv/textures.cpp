// The texture functions.

#include <utility>

#include "translator/emit/spirv/writer.h"
#include "translator/rules/bridge.h"

namespace esslc::spirv {
namespace {

// What follows the sampler and the coordinates, in this order. A bias may come last.
enum class Part : std::uint8_t { projection, lod, gradients, offset };

constexpr EnumSet<Part> parts_of(Builtin builtin) {
  using enum Part;
  switch (builtin) {
    case Builtin::texture_proj: return {projection};
    case Builtin::texture_lod:
    case Builtin::texel_fetch: return {lod};
    case Builtin::texture_offset: return {offset};
    case Builtin::texel_fetch_offset:
    case Builtin::texture_lod_offset: return {lod, offset};
    case Builtin::texture_proj_offset: return {projection, offset};
    case Builtin::texture_proj_lod: return {projection, lod};
    case Builtin::texture_proj_lod_offset: return {projection, lod, offset};
    case Builtin::texture_grad: return {gradients};
    case Builtin::texture_grad_offset: return {gradients, offset};
    case Builtin::texture_proj_grad: return {projection, gradients};
    case Builtin::texture_proj_grad_offset: return {projection, gradients, offset};
    default: return {};
  }
}

constexpr Word bit(ImageOperands operand) { return 1U << index_of(operand); }

constexpr Opcode sampling_opcode(bool is_shadow, bool is_explicit) {
  if (is_shadow)
    return is_explicit ? Opcode::ImageSampleDrefExplicitLod : Opcode::ImageSampleDrefImplicitLod;
  return is_explicit ? Opcode::ImageSampleExplicitLod : Opcode::ImageSampleImplicitLod;
}

}  // namespace

Id Writer::call_texture(const ir::Expr& expr) {
  const Builtin builtin = expr.builtin();
  const Place sampler = walk(expr.operand(0));
  const SamplerTraits traits = sampler_traits(sampler.type.base());
  const EnumSet<Part> parts = parts_of(builtin);
  std::uint32_t next = 1;
  const auto next_argument = [&] { return evaluate(expr.operand(next++)); };

  // The first operand, the image, is loaded last: it may not be used in another block.
  const std::size_t first = operands_.size();
  Value coordinates = value_of(expr.operand(next++));
  if (parts.contains(Part::projection)) {
    const unsigned rows = traits.is_shadow || traits.shape == SamplerShape::volume ? 3 : 2;
    coordinates = {project(coordinates, rows), Type::vector(Base::floating, rows)};
  }
  push(coordinates.id);
  if (traits.is_shadow && builtin != Builtin::texture_size)
    push(extract(coordinates.id, coordinates.type.rows() - 1, {float_type}));

  const std::size_t mask_position = operands_.size();
  push(Id::none);
  Word mask = 0;
  if (parts.contains(Part::gradients)) {
    mask = bit(ImageOperands::Grad);
    push(next_argument());
    push(next_argument());
  } else if (parts.contains(Part::lod) || (is_vertex() && builtin != Builtin::texture_size)) {
    mask = bit(ImageOperands::Lod);
    push(parts.contains(Part::lod) ? next_argument() : types_.floating(0));
  }
  const bool is_explicit = mask != 0;
  const Id offset = parts.contains(Part::offset) ? next_argument() : Id::none;
  if (next < expr.operand_count) {
    mask |= bit(ImageOperands::Bias);
    push(next_argument());
  }
  if (offset != Id::none) {
    mask |= bit(ImageOperands::ConstOffset);
    push(offset);
  }
  operands_[mask_position] = Id{mask};
  if (mask == 0) operands_.pop_back();

  const Id combined =
      emit(Opcode::Load, {sampler.type}, sampler_pointer(sampler.first_sampler, sampler.type));
  const bool is_fetch = builtin == Builtin::texel_fetch || builtin == Builtin::texel_fetch_offset;
  const bool is_sampled = !is_fetch && builtin != Builtin::texture_size;
  // Shader model 5 cannot sample integers.
  const bool is_emulated = is_sampled && options_->target == Target::hlsl &&
                           traits.texel != Base::floating && traits.shape != SamplerShape::cube;
  if (is_sampled && !is_emulated)
    return emit_list(sampling_opcode(traits.is_shadow, is_explicit), typed(expr), first, combined);

  const Id image = builder_.new_id();
  body_.add(Opcode::Image, types_.image_of(sampler.type.base()), image, combined);
  if (is_fetch) return emit_list(Opcode::ImageFetch, typed(expr), first, image);
  builder_.require(Capability::ImageQuery);
  if (!is_emulated) return emit_list(Opcode::ImageQuerySizeLod, {expr.type}, first, image);

  const Id lod = parts.contains(Part::lod) ? operands_[mask_position + 1] : Id::none;
  operands_.resize(first);
  return fetch_nearest(expr, image, coordinates, lod, offset);
}

// Integer textures are never filtered, so only the sampler's wrapping and its choice of level are
// lost. The last two may be `none`.
Id Writer::fetch_nearest(const ir::Expr& expr, Id image, Value coordinates, Id lod, Id offset) {
  if (!std::exchange(has_fetched_nearest_, true))
    diagnostics_->report(rules::integer_texture_clamped, expr.location);
  const bool is_layered =
      sampler_traits((*module_)[expr.operand(0)].type.base()).shape == SamplerShape::layered;
  const Typed floats{coordinates.type};
  const Typed integers{coordinates.type.with_base(Base::integer)};
  Id level = types_.integer(0);
  if (lod != Id::none) {
    const Id rounded =
        emit(Opcode::ConvertFToS, {int_type}, extended(GlslFunction::Round, {float_type}, lod));
    level = extended(GlslFunction::SMax, {int_type}, rounded, level);
  }

  const Id size = emit(Opcode::ImageQuerySizeLod, integers, image, level);
  Id scaled = emit(Opcode::FMul, floats, coordinates.id, emit(Opcode::ConvertSToF, floats, size));
  if (is_layered) {
    const Id layer =
        extended(GlslFunction::Round, {float_type}, extract(coordinates.id, 2, {float_type}));
    scaled = emit(Opcode::CompositeInsert, floats, layer, scaled, 2);
  }
  Id texel = emit(Opcode::ConvertFToS, integers, extended(GlslFunction::Floor, floats, scaled));
  if (offset != Id::none) {
    if (is_layered) offset = emit(Opcode::CompositeConstruct, integers, offset, types_.integer(0));
    texel = emit(Opcode::IAdd, integers, texel, offset);
  }
  const Id last = emit(Opcode::ISub, integers, size, types_.splat(integers.type, {1}));
  texel = extended(GlslFunction::SClamp, integers, texel, types_.zero(integers.type), last);
  return emit(Opcode::ImageFetch, typed(expr), image, texel, bit(ImageOperands::Lod), level);
}

// The first `rows` coordinates, divided by the last.
Id Writer::project(Value coordinates, unsigned rows) {
  const Type type = Type::vector(Base::floating, rows);
  const Value divisor{extract(coordinates.id, coordinates.type.rows() - 1, {float_type}),
                      float_type};
  return componentwise(Opcode::FDiv, {truncate(coordinates, rows), type}, divisor, {type});
}

}  // namespace esslc::spirv
