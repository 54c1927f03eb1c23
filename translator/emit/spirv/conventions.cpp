// Makes Vulkan, Direct3D and Metal put the same bytes in the framebuffer as OpenGL.
//
// In OpenGL and Vulkan the first row in memory is at y = -1; in Direct3D and Metal it is at y = 1.
// All four count gl_FragCoord from that row. `flip_y` turns the picture over in memory, and then
// everything that the fragment shader measures along y must be turned back.

#include "translator/emit/spirv/writer.h"

namespace esslc::spirv {
namespace {

constexpr Type vec4_type = Type::vector(Base::floating, 4);
constexpr Word y = 1;
constexpr Word z = 2;
constexpr Word w = 3;

}  // namespace

// What a built-in input is in OpenGL, or `none` if that is what it holds.
Id Writer::corrected_input(const ir::Variable& variable, Id pointer) {
  const auto held = [&] {
    return Value{emit(Opcode::Load, {variable.type}, pointer), variable.type};
  };
  const bool is_hlsl = options_->target == Target::hlsl;
  switch (variable.builtin) {
    case BuiltinVariable::frag_coord: {
      if (!options_->flip_y) return Id::none;
      const Id height = load(place_of(height_, float_type));
      return replace_y(held(), height);
    }
    case BuiltinVariable::sample_position:
    case BuiltinVariable::point_coord: {
      // Only OpenGL counts a point's t against the rows.
      const bool is_point = variable.builtin == BuiltinVariable::point_coord;
      if (is_point == options_->flip_y) return Id::none;
      const Id one = types_.floating(1);
      return replace_y(held(), one);
    }
    case BuiltinVariable::vertex_id: {
      if (!is_hlsl) return Id::none;
      const Id first = load(place_of(first_vertex_, int_type));
      return emit(Opcode::IAdd, {int_type}, held().id, first);
    }
    case BuiltinVariable::instance_id: {
      if (is_hlsl) return Id::none;
      builder_.require(Capability::DrawParameters);
      const Id base = emit(Opcode::Load, {int_type},
                           declare_builtin(BuiltIn::BaseInstance, StorageClass::Input, {int_type},
                                           "gl_BaseInstance"));
      return emit(Opcode::ISub, {int_type}, held().id, base);
    }
    default: return Id::none;
  }
}

// Of interpolateAtOffset. HLSL counts it in whole sixteenths of a pixel.
Id Writer::corrected_offset(Value offset) {
  if (options_->flip_y) offset.id = replace_y(offset, types_.floating(0));
  if (options_->target != Target::hlsl) return offset.id;
  const Id sixteenths =
      emit(Opcode::VectorTimesScalar, {offset.type}, offset.id, types_.floating(16));
  return extended(GlslFunction::Floor, {offset.type}, sixteenths);
}

// The vector with `minuend - y` for its y.
Id Writer::replace_y(Value vector, Id minuend) {
  const Id turned = emit(Opcode::FSub, {float_type}, minuend, extract(vector.id, y, {float_type}));
  return emit(Opcode::CompositeInsert, {vector.type}, turned, vector.id, y);
}

void Writer::enter_main() {
  if (is_vertex()) return;
  for (SplitVarying varying : split_varyings_) {
    body_.add(Opcode::Store, varying.whole, join_parts(varying.type, varying.first_part));
  }
}

void Writer::leave_main() {
  if (!is_vertex()) {
    broadcast_colour();
    clamp_depth();
    return;
  }
  for (SplitVarying varying : split_varyings_) {
    store_parts({emit(Opcode::Load, {varying.type}, varying.whole), varying.type},
                varying.first_part);
  }
  correct_position();
}

// Depth goes from 0 to w, where OpenGL's goes from -w.
void Writer::correct_position() {
  const Id pointer = written_builtin(BuiltinVariable::position);
  if (pointer == Id::none) return;
  const Place position{.base = pointer, .storage = StorageClass::Output, .type = vec4_type};
  const auto component = [&](Word index) {
    Place place = position;
    step_to_part(place, index, {float_type});
    return settle(place);
  };
  const Place depth = component(z);
  const Id old_depth = load(depth);
  const Id sum = emit(Opcode::FAdd, {float_type}, old_depth, load(component(w)));
  store(depth, emit(Opcode::FMul, {float_type}, sum, types_.floating(0.5F)));
  if (options_->flip_y == (options_->target == Target::spirv)) {
    const Place height = component(y);
    store(height, emit(Opcode::FNegate, {float_type}, load(height)));
  }
}

void Writer::broadcast_colour() {
  for (const Id copy : colour_copies_) {
    body_.add(Opcode::Store, copy,
              emit(Opcode::Load, {vec4_type}, written_builtin(BuiltinVariable::frag_color)));
  }
}

// OpenGL clamps a depth that the shader writes. Vulkan leaves one out of range undefined.
void Writer::clamp_depth() {
  const Id pointer = written_builtin(BuiltinVariable::frag_depth);
  if (pointer == Id::none) return;
  const Id depth = emit(Opcode::Load, {float_type}, pointer);
  const Id near = types_.floating(0);
  const Id far = types_.floating(1);
  body_.add(Opcode::Store, pointer, extended(GlslFunction::FClamp, {float_type}, depth, near, far));
}

Id Writer::join_parts(Type type, std::size_t& next_part) {
  if (type.is_scalar() || type.is_vector()) {
    return emit(Opcode::Load, {type}, interface_[next_part++]);
  }
  const std::size_t first = operands_.size();
  for (std::uint32_t i = 0; i < part_count(type); ++i) {
    push(join_parts(part_of(type, i), next_part));
  }
  return compose({type}, first);
}

void Writer::store_parts(Value value, std::size_t& next_part) {
  if (value.type.is_scalar() || value.type.is_vector()) {
    return body_.add(Opcode::Store, interface_[next_part++], value.id);
  }
  for (std::uint32_t i = 0; i < part_count(value.type); ++i) {
    const Type part = part_of(value.type, i);
    store_parts({extract(value.id, i, {part}), part}, next_part);
  }
}

// The pointer to a built-in output, or `none` if the shader has no such output.
Id Writer::written_builtin(BuiltinVariable which) const {
  return homes_[index_of(module_->builtin(which))].id;
}

}  // namespace esslc::spirv
