#include "translator/ir/look_up.h"

namespace esslc::ir {
namespace {

// What follows the sampler and the coordinates, in this order. A bias may come last.
enum class Part : std::uint8_t { lod, gradients, offset };

constexpr EnumSet<Part> parts_of(Builtin builtin) {
  using enum Part;
  switch (without_projection(builtin)) {
    case Builtin::texture_lod:
    case Builtin::texel_fetch: return {lod};
    case Builtin::texture_offset: return {offset};
    case Builtin::texel_fetch_offset:
    case Builtin::texture_lod_offset: return {lod, offset};
    case Builtin::texture_grad: return {gradients};
    case Builtin::texture_grad_offset: return {gradients, offset};
    default: return {};
  }
}

}  // namespace

LookUp look_up_of(const Expr& call) {
  const EnumSet<Part> parts = parts_of(call.builtin());
  // A texture without mipmaps takes no level.
  const std::uint32_t count = call.operand_count;
  const bool lacks_level =
      !is_sampling(call.builtin()) && count == (parts.contains(Part::offset) ? 3 : 2);
  LookUp look_up{call.operand(0), count == 1 ? ExprId::none : call.operand(1)};
  std::uint32_t next = 2;
  if (parts.contains(Part::lod) && !lacks_level) look_up.lod = call.operand(next++);
  if (parts.contains(Part::gradients)) {
    for (ExprId& gradient : look_up.gradients) gradient = call.operand(next++);
  }
  if (parts.contains(Part::offset)) look_up.offset = call.operand(next++);
  if (next < call.operand_count) look_up.bias = call.operand(next);
  return look_up;
}

bool is_spelled_in_parts(const Module& module, const Expr& coordinates, unsigned extra) {
  if (coordinates.op != Op::construct || coordinates.operand_count != extra + 1) return false;
  const Type place = module[coordinates.operand(0)].type;
  return place.is_vector() && place.rows() + extra == coordinates.type.rows() &&
         std::ranges::all_of(coordinates.operands().subspan(1),
                             [&](ExprId id) { return module[id].type.is_scalar(); });
}

}  // namespace esslc::ir
