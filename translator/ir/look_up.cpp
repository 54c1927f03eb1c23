#include "translator/ir/look_up.h"

namespace esslc::ir {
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

}  // namespace

LookUp look_up_of(const Module& module, const Expr& call) {
  const EnumSet<Part> parts = parts_of(call.builtin());
  LookUp look_up{call.operand(0), call.operand(1)};
  if (parts.contains(Part::projection)) {
    const SamplerTraits traits = sampler_traits(module[look_up.sampler].type.base());
    look_up.projected_rows = traits.is_shadow || traits.shape == SamplerShape::volume ? 3 : 2;
  }
  std::uint32_t next = 2;
  if (parts.contains(Part::lod)) look_up.lod = call.operand(next++);
  if (parts.contains(Part::gradients)) {
    for (ExprId& gradient : look_up.gradients) gradient = call.operand(next++);
  }
  if (parts.contains(Part::offset)) look_up.offset = call.operand(next++);
  if (next < call.operand_count) look_up.bias = call.operand(next);
  return look_up;
}

}  // namespace esslc::ir
