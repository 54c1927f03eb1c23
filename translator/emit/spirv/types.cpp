#include "translator/emit/spirv/types.h"

#include <algorithm>
#include <string>

namespace esslc::spirv {
namespace {

constexpr Word most_members = 16383;

}  // namespace

void Types::start(const ir::Module& module, const TargetRow& target) {
  module_ = &module;
  target_ = &target;
  layouts_.emplace(module, target);
  simple_ = {};
  small_integers_ = {};
  recent_ = {};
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
  constexpr Dim dimensions[] = {Dim::Dim2D, Dim::Dim3D, Dim::Cube,   Dim::Dim2D, Dim::Dim1D,
                                Dim::Dim1D, Dim::Dim2D, Dim::Buffer, Dim::Dim2D, Dim::Dim2D};
  constexpr Word with_sampler = 1;
  constexpr Word unknown_format = 0;
  const SamplerTraits traits = sampler_traits(sampler);
  const Dim dimension = dimensions[index_of(traits.shape)];
  if (dimension == Dim::Dim1D) builder_.require(Capability::Sampled1D);
  if (dimension == Dim::Buffer) builder_.require(Capability::SampledBuffer);
  return builder_.type(Opcode::TypeImage, of(Type::scalar(traits.texel)), dimension,
                       traits.is_shadow, is_layered(traits.shape), is_multisampled(traits.shape),
                       with_sampler, unknown_format);
}

// `high` is never 0.
template <class Declare>
Id Types::remembered(Word high, Word low, const Declare& declare) {
  const std::uint64_t key = std::uint64_t{high} << 32U | low;
  Recent& recent = recent_[(key * 0x9E3779B97F4A7C15 >> 57U) % recent_.size()];
  if (recent.key != key) recent = {key, declare()};
  return recent.id;
}

Id Types::pointer_to(Id pointee, StorageClass storage) {
  // Above every Base, which the keys of constants start with.
  const Word high = 0x100U + static_cast<Word>(storage);
  return remembered(high, static_cast<Word>(pointee),
                    [&] { return builder_.type(Opcode::TypePointer, storage, pointee); });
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
                    layouts_->stride_of(type, layout == Layout::std140_row_major));
  return id;
}

const Types::StructEntry& Types::structure(StructId id, Layout layout) {
  StructEntry& entry = structs_[index_of(id)][index_of(layout)];
  if (entry.id != Id::none) return entry;

  const ir::Struct& source = (*module_)[id];
  std::vector<link::BufferMember> members;
  members.reserve(source.fields.size());
  if (layout == Layout::none) {
    for (const ir::Field& field : source.fields) {
      members.push_back({field.name, field.type, field.precision});
    }
  } else {
    layouts_->list_fields(id, layout == Layout::std140_row_major, members);
  }
  entry = declare_struct(members, layout != Layout::none);
  if (source.is_block) builder_.decorate(entry.id, Decoration::Block);
  builder_.name(entry.id, name_of(source, layout));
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

Types::StructEntry Types::declare_buffer(const link::StageLayout::Buffer& buffer) {
  layouts_->list_members(buffer, buffer_members_);
  const StructEntry entry = declare_struct(buffer_members_, true);
  builder_.decorate(entry.id, Decoration::Block);
  builder_.name(entry.id, buffer.name);
  return entry;
}

Id Types::block_of(StructId block) { return structure(block, Layout::std140).id; }

Types::StructEntry Types::declare_struct(std::span<const link::BufferMember> members,
                                         bool is_laid_out) {
  if (members.size() > most_members) throw OverLimit{"members in a struct", most_members};
  const StructEntry entry{builder_.new_id(), static_cast<std::uint32_t>(member_indices_.size())};
  for (Word index = 0; index < members.size(); ++index) {
    if (!members[index].is_padding()) member_indices_.push_back(index);
  }

  const std::size_t first = operands_.size();
  for (Word index = 0; index < members.size(); ++index) {
    const link::BufferMember& member = members[index];
    const Layout layout = member.is_row_major ? Layout::std140_row_major : Layout::std140;
    const Id type = laid_out(member.type, is_laid_out ? layout : Layout::none);
    operands_.push_back(type);
    describe_member(entry.id, index, member, is_laid_out);
  }
  builder_.globals.add_list(Opcode::TypeStruct, std::span(operands_).subspan(first), entry.id);
  pop_to(operands_, first);
  return entry;
}

void Types::describe_member(Id structure, Word index, const link::BufferMember& member,
                            bool is_laid_out) {
  if (member.is_padding()) {
    builder_.name_member(structure, index, "esslc_pad" + std::to_string(member.offset));
  } else {
    builder_.name_member(structure, index, module_->text(member.name));
  }
  if (is_relaxed(member.precision)) {
    builder_.decorate_member(structure, index, Decoration::RelaxedPrecision);
  }
  if (!is_laid_out) return;
  builder_.decorate_member(structure, index, Decoration::Offset, member.offset);
  if (member.type.columns() == 1) return;
  builder_.decorate_member(structure, index,
                           member.is_row_major ? Decoration::RowMajor : Decoration::ColMajor);
  builder_.decorate_member(structure, index, Decoration::MatrixStride, link::vec4_size);
}

Id Types::scalar(Base base, ir::Scalar value) {
  return remembered(static_cast<Word>(base), value.bits, [&] {
    const Id type = of(Type::scalar(base));
    if (base != Base::boolean) return builder_.constant(Opcode::Constant, type, {}, value.bits);
    return builder_.constant(value.as_bool() ? Opcode::ConstantTrue : Opcode::ConstantFalse, type,
                             {});
  });
}

Id Types::splat(Type type, ir::Scalar value) {
  const ir::Scalar values[] = {value, value, value, value};
  return constant(type, values);
}

Id Types::zero(Type type) {
  if (type.is_scalar() || type.is_vector()) return splat(type, {});
  return builder_.constant(Opcode::ConstantNull, of(type), {});
}

Id Types::composite_constant(Type type, const ir::Scalar* values) {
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
  pop_to(operands_, first);
  return id;
}

}  // namespace esslc::spirv
