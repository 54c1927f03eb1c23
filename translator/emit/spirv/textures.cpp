// The texture functions.

#include "translator/emit/spirv/writer.h"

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

constexpr Opcode sampling_opcode(bool is_shadow, bool is_explicit) {
  if (is_shadow) {
    return is_explicit ? Opcode::ImageSampleDrefExplicitLod : Opcode::ImageSampleDrefImplicitLod;
  }
  return is_explicit ? Opcode::ImageSampleExplicitLod : Opcode::ImageSampleImplicitLod;
}

}  // namespace

Id Writer::call_texture(const ir::Expr& expr) {
  const Place sampler = walk(expr.operand(0));
  const SamplerTraits traits = sampler_traits(sampler.type.base());
  LookUp look_up = evaluate_look_up(expr, traits);
  if (!link::uses_sampler_state(expr.builtin())) {
    const Id image = load_image(sampler);
    if (expr.builtin() == Builtin::texture_size) {
      return size_of(image, look_up.coordinates.id, expr.type);
    }
    const std::size_t first = operands_.size();
    push_image_operands(look_up);
    return emit_list(Opcode::ImageFetch, typed(expr), first, image, look_up.coordinates.id);
  }

  // A vertex shader has no derivatives to pick a level by.
  if (is_vertex() && !look_up.is_explicit()) look_up.lod = types_.floating(0);
  if (options_->target == Target::hlsl) {
    if (traits.texel != Base::floating) return fetch_nearest(expr, sampler, look_up);
    if (traits.is_shadow) require_level_zero(expr, look_up);
  }
  const std::size_t first = operands_.size();
  const Value coordinates = look_up.coordinates;
  if (traits.is_shadow) push(extract(coordinates.id, coordinates.type.rows() - 1, {float_type}));
  push_image_operands(look_up);
  return emit_list(sampling_opcode(traits.is_shadow, look_up.is_explicit()), typed(expr), first,
                   load_sampler(sampler), coordinates.id);
}

Writer::LookUp Writer::evaluate_look_up(const ir::Expr& expr, SamplerTraits traits) {
  const EnumSet<Part> parts = parts_of(expr.builtin());
  std::uint32_t next = 1;
  const auto next_argument = [&] { return evaluate(expr.operand(next++)); };
  LookUp look_up{value_of(expr.operand(next++))};
  if (parts.contains(Part::projection)) {
    const unsigned rows = traits.is_shadow || traits.shape == SamplerShape::volume ? 3 : 2;
    look_up.coordinates = {project(look_up.coordinates, rows), Type::vector(Base::floating, rows)};
  }
  if (parts.contains(Part::lod)) look_up.lod = next_argument();
  if (parts.contains(Part::gradients)) {
    for (Id& gradient : look_up.gradients) gradient = next_argument();
  }
  if (parts.contains(Part::offset)) look_up.offset = next_argument();
  if (next < expr.operand_count) look_up.bias = next_argument();
  return look_up;
}

// A mask, then an operand for each of its bits, from the lowest.
void Writer::push_image_operands(const LookUp& look_up) {
  const std::size_t mask_position = operands_.size();
  Word mask = 0;
  push(Id::none);
  const auto add = [&](ImageOperands kind, Id operand) {
    if (operand == Id::none) return;
    mask |= bit(kind);
    push(operand);
  };
  add(ImageOperands::Bias, look_up.bias);
  add(ImageOperands::Lod, look_up.lod);
  for (const Id gradient : look_up.gradients) add(ImageOperands::Grad, gradient);
  add(ImageOperands::ConstOffset, look_up.offset);
  operands_[mask_position] = Id{mask};
  if (mask == 0) operands_.pop_back();
}

// This comes after the other arguments, which may branch: it cannot be used in another block.
Id Writer::load_sampler(const Place& sampler) {
  return emit(Opcode::Load, {sampler.type}, sampler_pointer(sampler.first_sampler, sampler.type));
}

Id Writer::load_image(const Place& sampler) {
  const Id combined = load_sampler(sampler);
  const Id image = builder_.new_id();
  body_.add(Opcode::Image, types_.image_of(sampler.type.base()), image, combined);
  return image;
}

Id Writer::size_of(Id image, Id level, Type size) {
  builder_.require(Capability::ImageQuery);
  return emit(Opcode::ImageQuerySizeLod, {size}, image, level);
}

// The first `rows` coordinates, divided by the last.
Id Writer::project(Value coordinates, unsigned rows) {
  const Type type = Type::vector(Base::floating, rows);
  const Value divisor{extract(coordinates.id, coordinates.type.rows() - 1, {float_type}),
                      float_type};
  return componentwise(Opcode::FDiv, {truncate(coordinates, rows), type}, divisor, {type});
}

}  // namespace esslc::spirv
