#include "translator/emit/spirv/types.h"

#include <algorithm>

namespace esslc::spirv {
namespace {

constexpr std::uint32_t scalar_size = 4;
constexpr std::uint32_t row_size = 16;
constexpr Word most_members = 16383;

constexpr std::uint32_t row_start(std::uint32_t offset) { return offset / row_size * row_size; }

}  // namespace

void Types::start(const ir::Module& module, const TargetRow& target) {
  module_ = &module;
  target_ = &target;
  std140_.emplace(module);
  simple_ = {};
  small_integers_ = {};
  structs_.assign(module.structs.id_limit(), {});
  member_indices_.clear();
  aggregate_constants_.clear();
  operands_.clear();
}

Id Types::declare_simple(Type type) {
  Id& id = simple_[slot_of(type)];
  if (type.is_sampler()) return id = builder_.type(Opcode::TypeSampledImage, image_of(type.base()));
  if (type.is_matrix()) {
    return id = builder_.type(Opcode::TypeMatrix, of(type.indexed()), type.columns());
  }
  if (type.is_vector()) {
    return id = builder_.type(Opcode::TypeVector, of(type.indexed()), type.rows());
  }
  switch (type.base()) {
    case Base::boolean: return id = builder_.type(Opcode::TypeBool);
    case Base::integer: return id = builder_.type(Opcode::TypeInt, 32, 1);
    case Base::unsigned_integer: return id = builder_.type(Opcode::TypeInt, 32, 0);
    case Base::floating: return id = builder_.type(Opcode::TypeFloat, 32);
    default: return id = builder_.type(Opcode::TypeVoid);
  }
}

Id Types::image_of(Base sampler) {
  constexpr Dim dimensions[] = {Dim::Dim2D, Dim::Dim3D, Dim::Cube, Dim::Dim2D};
  constexpr Word single_sample = 0;
  constexpr Word with_sampler = 1;
  constexpr Word unknown_format = 0;
  const SamplerTraits traits = sampler_traits(sampler);
  return builder_.type(Opcode::TypeImage, of(Type::scalar(traits.texel)),
                       dimensions[index_of(traits.shape)], traits.is_shadow,
                       traits.shape == SamplerShape::layered, single_sample, with_sampler,
                       unknown_format);
}

Id Types::pointer_to(Id pointee, StorageClass storage) {
  return builder_.type(Opcode::TypePointer, storage, pointee);
}

Id Types::laid_out(Type type, Layout layout) {
  if (type.is_array() || type.holds_struct()) return aggregate(type, layout);
  return of(stored(type, layout));
}

Id Types::aggregate(Type type, Layout layout) {
  if (!type.is_array()) return structure(type.structure(), layout).id;
  const Id element = laid_out(type.element(), layout);
  const Id length = integer(type.length());
  if (layout == Layout::none) return builder_.type(Opcode::TypeArray, element, length);

  // Each has a stride of its own, so these are not shared.
  const Id id = builder_.new_id();
  builder_.globals.add(Opcode::TypeArray, id, element, length);
  builder_.decorate(id, Decoration::ArrayStride,
                    std140_->extent_of(type, layout == Layout::std140_row_major).array_stride);
  return id;
}

const Types::StructEntry& Types::structure(StructId id, Layout layout) {
  StructEntry& entry = structs_[index_of(id)][index_of(layout)];
  if (entry.id != Id::none) return entry;

  const ir::Struct& source = (*module_)[id];
  std::vector<Member> members;
  members.reserve(source.fields.size());
  link::Placer placer;
  for (const ir::Field& field : source.fields) {
    const Layout inner = layout_of_field(field, layout);
    const auto offset =
        placer.place(std140_->extent_of(field.type, inner == Layout::std140_row_major));
    members.push_back({module_->text(field.name), field.type, field.precision, inner,
                       static_cast<std::uint32_t>(offset)});
  }
  entry.id = declare_struct(members, source.is_block);
  builder_.name(entry.id, name_of(source, layout));

  entry.first_index = static_cast<std::uint32_t>(member_indices_.size());
  for (const Member& member : members) member_indices_.push_back(member.index);
  return entry;
}

std::string Types::name_of(const ir::Struct& structure, Layout layout) const {
  std::string name(module_->text(structure.name));
  // SPIRV-Cross takes two structs of one name for the same type, whatever their layouts.
  if (target_->is_cross_compiled() && layout != Layout::none && !structure.is_block &&
      !name.empty()) {
    name += "_std140";
  }
  return name;
}

Id Types::declare_block(std::string_view name, std::span<Member> members) {
  const Id id = declare_struct(members, true);
  builder_.name(id, name);
  return id;
}

Id Types::block_of(StructId block) { return structure(block, Layout::std140).id; }

// HLSL packs tighter than std140, and only a block's own members can be given offsets. So its
// structs get floats in their gaps. In a block, SPIRV-Cross needs them within a member's own row.
Id Types::declare_struct(std::span<Member> members, bool is_block) {
  const Id id = builder_.new_id();
  const bool is_padded =
      target_->has(Convention::tight_buffers) && members.front().layout != Layout::none;
  const std::size_t first = operands_.size();
  std::uint32_t end = 0;
  for (Member& member : members) {
    if (is_padded && (member.type.is_scalar() || member.type.is_vector())) {
      pad(id, first, is_block ? std::max(end, row_start(member.offset)) : end, member.offset);
    }
    const Id type = laid_out(member.type, member.layout);
    member.index = static_cast<Word>(operands_.size() - first);
    operands_.push_back(type);
    describe_member(id, member);
    if (is_padded) end = tight_end_of(member);
  }
  if (is_padded && !is_block) pad(id, first, end, row_start(end + row_size - 1));
  if (operands_.size() - first > most_members) throw OverLimit{"members in a struct", most_members};

  builder_.globals.add_list(Opcode::TypeStruct, std::span(operands_).subspan(first), id);
  operands_.resize(first);
  if (is_block) builder_.decorate(id, Decoration::Block);
  return id;
}

void Types::describe_member(Id structure, const Member& member) {
  builder_.name_member(structure, member.index, member.name);
  if (is_relaxed(member.precision)) {
    builder_.decorate_member(structure, member.index, Decoration::RelaxedPrecision);
  }
  if (member.layout == Layout::none) return;
  builder_.decorate_member(structure, member.index, Decoration::Offset, member.offset);
  if (member.type.columns() == 1) return;
  const bool is_row_major = member.layout == Layout::std140_row_major;
  builder_.decorate_member(structure, member.index,
                           is_row_major ? Decoration::RowMajor : Decoration::ColMajor);
  builder_.decorate_member(structure, member.index, Decoration::MatrixStride, row_size);
}

void Types::pad(Id structure, std::size_t first_operand, std::uint32_t from, std::uint32_t to) {
  for (std::uint32_t offset = from; offset < to; offset += scalar_size) {
    const std::string name = "esslc_pad" + std::to_string(offset);
    const auto index = static_cast<Word>(operands_.size() - first_operand);
    operands_.push_back(of(float_type));
    describe_member(structure, {name, float_type, Precision::none, Layout::std140, offset, index});
  }
}

// HLSL leaves the rest of the last row of an array or a matrix to the next member.
std::uint32_t Types::tight_end_of(const Member& member) {
  const Type type = member.type;
  const bool is_row_major = member.layout == Layout::std140_row_major;
  const auto end =
      static_cast<std::uint32_t>(member.offset + std140_->extent_of(type, is_row_major).size);
  if (type.holds_struct() || type.is_scalar() || type.is_vector()) return end;
  const unsigned last_row = is_row_major && type.columns() > 1 ? type.columns() : type.rows();
  return end - row_size + last_row * scalar_size;
}

Word Types::member_index(StructId structure_id, std::uint32_t field, Layout layout) {
  const std::uint32_t first = structure(structure_id, layout).first_index;
  return member_indices_[first + field];
}

Id Types::scalar(Base base, ir::Scalar value) {
  const Id type = of(Type::scalar(base));
  if (base != Base::boolean) return builder_.constant(Opcode::Constant, type, {}, value.bits);
  return builder_.constant(value.as_bool() ? Opcode::ConstantTrue : Opcode::ConstantFalse, type,
                           {});
}

Id Types::splat(Type type, ir::Scalar value) {
  const ir::Scalar values[] = {value, value, value, value};
  return constant(type, values);
}

Id Types::zero(Type type) {
  if (type.is_scalar() || type.is_vector()) return splat(type, {});
  return builder_.constant(Opcode::ConstantNull, of(type), {});
}

Id Types::constant(Type type, const ir::Scalar* values) {
  if (type.is_basic()) return declare_constant(type, values);
  Id& known = aggregate_constants_[{values, type.bits()}];
  if (known == Id::none) known = declare_constant(type, values);
  return known;
}

Id Types::declare_constant(Type type, const ir::Scalar* values) {
  if (type.is_scalar()) return scalar(type.base(), *values);
  const auto is_zero = [](ir::Scalar value) { return value.bits == 0; };
  if (!type.is_vector() && std::all_of(values, values + module_->scalar_count(type), is_zero)) {
    return zero(type);
  }

  const std::size_t first = operands_.size();
  const auto add_part = [&](Type part) {
    const Id id = declare_constant(part, values);
    operands_.push_back(id);
    values += module_->scalar_count(part);
  };
  if (type.is_struct()) {
    for (const ir::Field& field : (*module_)[type.structure()].fields) add_part(field.type);
  } else {
    for (std::uint32_t i = 0; i < type.index_limit(); ++i) add_part(type.indexed());
  }
  const Id type_id = of(type);
  const Id id =
      builder_.constant(Opcode::ConstantComposite, type_id, std::span(operands_).subspan(first));
  operands_.resize(first);
  return id;
}

}  // namespace esslc::spirv
