// The texture functions.

#include "translator/emit/spirv/writer.h"

namespace esslc::spirv {
namespace {

constexpr Opcode sampling_opcode(bool is_shadow, bool is_explicit) {
  if (is_shadow) {
    return is_explicit ? Opcode::ImageSampleDrefExplicitLod : Opcode::ImageSampleDrefImplicitLod;
  }
  return is_explicit ? Opcode::ImageSampleExplicitLod : Opcode::ImageSampleImplicitLod;
}

}  // namespace

// The sampler is loaded after the other arguments, which may branch: the result of that load cannot
// be used in another block.
Id Writer::call_texture(const ir::Expr& expr) {
  const ir::LookUp look_up = ir::look_up_of(expr);
  const Place sampler = settled_place_of(look_up.sampler);
  if (look_up.coordinates == ir::ExprId::none) {
    builder_.require(Capability::ImageQuery);
    return emit(Opcode::ImageQuerySize, {expr.type}, load_image(sampler));
  }
  const Value coordinates = value_of(look_up.coordinates);
  if (expr.builtin() == Builtin::texture_size) {
    builder_.require(Capability::ImageQuery);
    return emit(Opcode::ImageQuerySizeLod, {expr.type}, load_image(sampler), coordinates.id);
  }

  const std::size_t first = operands_.size();
  if (!ir::is_sampling(expr.builtin())) {
    if (is_multisampled(sampler_traits(sampler.type.base()).shape)) {
      const Id sample = evaluate(look_up.lod);
      push(Id{bit(ImageOperands::Sample)});
      push(sample);
    } else {
      push_image_operands(look_up, Id::none);
    }
    return emit_list(Opcode::ImageFetch, typed(expr), first, load_image(sampler), coordinates.id);
  }

  const bool is_shadow = sampler_traits(sampler.type.base()).is_shadow;
  if (is_shadow) push(extract(coordinates.id, coordinates.type.rows() - 1, {float_type}));
  // A vertex shader has no derivatives to pick a level by, so it reads level 0.
  const bool has_level =
      look_up.lod != ir::ExprId::none || look_up.gradients[0] != ir::ExprId::none;
  push_image_operands(look_up, is_vertex() && !has_level ? types_.floating(0) : Id::none);
  return emit_list(sampling_opcode(is_shadow, has_level || is_vertex()), typed(expr), first,
                   load(sampler), coordinates.id);
}

Id Writer::count_levels(const ir::Expr& expr) {
  builder_.require(Capability::ImageQuery);
  const Id image = load_image(settled_place_of(expr.operand(0)));
  const Value count{emit(Opcode::ImageQueryLevels, {uint_type}, image), uint_type};
  return convert(count, expr.type.base(), expr.precision);
}

// Evaluates the optional arguments. Pushes a mask, then an operand for each of its bits, from the
// lowest.
void Writer::push_image_operands(const ir::LookUp& look_up, Id default_lod) {
  const auto value_or = [&](ir::ExprId id, Id fallback = Id::none) {
    return id == ir::ExprId::none ? fallback : evaluate(id);
  };
  const Id lod = value_or(look_up.lod, default_lod);
  const Id gradients[] = {value_or(look_up.gradients[0]), value_or(look_up.gradients[1])};
  const Id offset = value_or(look_up.offset);
  const Id bias = value_or(look_up.bias);

  const std::size_t mask_position = operands_.size();
  Word mask = 0;
  push(Id::none);
  const auto add = [&](ImageOperands kind, Id operand) {
    if (operand == Id::none) return;
    mask |= bit(kind);
    push(operand);
  };
  add(ImageOperands::Bias, bias);
  add(ImageOperands::Lod, lod);
  for (const Id gradient : gradients) add(ImageOperands::Grad, gradient);
  add(ImageOperands::ConstOffset, offset);
  operands_[mask_position] = Id{mask};
  if (mask == 0) operands_.pop_back();
}

Id Writer::load_image(const Place& sampler) {
  const Id combined = load(sampler);
  const Id image = builder_.new_id();
  body_.add(Opcode::Image, types_.image_of(sampler.type.base()), image, combined);
  return image;
}

}  // namespace esslc::spirv
