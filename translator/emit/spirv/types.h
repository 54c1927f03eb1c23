#pragma once

#include <array>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "translator/emit/spirv/builder.h"
#include "translator/ir/module.h"
#include "translator/link/buffer_layout.h"
#include "translator/target/target.h"

namespace esslc::spirv {

// SPIR-V has a different type for a struct or an array that lies in a uniform block.
enum class Layout : std::uint8_t { none, std140, std140_row_major };

// The ids of one module's types and constants. A bool in a uniform block is a uint.
class Types {
 public:
  explicit Types(Builder& builder) : builder_(builder) {}

  void start(const ir::Module& module, const TargetRow& target);

  // Nearly every instruction asks, and GCC would not inline it by itself.
  [[gnu::always_inline]] Id of(Type type) {
    if (type.is_array() || type.holds_struct()) return aggregate(type, Layout::none);
    const Id id = simple_[slot_of(type)];
    return id != Id::none ? id : declare_simple(type);
  }
  Id image_of(Base sampler);
  Id pointer_to(Id pointee, StorageClass storage);

  // A struct type, and where the indices of its members are kept.
  struct StructEntry {
    Id id = Id::none;
    std::uint32_t first_index = 0;  // in `member_indices_`
  };

  StructEntry declare_buffer(const link::StageLayout::Buffer& buffer);
  Id block_of(StructId block);

  // How a scalar, a vector or a matrix lies in a block.
  static Type stored(Type type, Layout layout) {
    const bool is_bool = layout != Layout::none && type.base() == Base::boolean;
    return is_bool ? type.with_base(Base::unsigned_integer) : type;
  }

  // A field's index among its struct's members, of which padding may be some.
  Word member_index(StructEntry entry, std::size_t field) const {
    return member_indices_[entry.first_index + field];
  }
  Word member_index(StructId id, std::uint32_t field, Layout layout) {
    return member_index(structure(id, layout), field);
  }
  Layout layout_of_field(const ir::Field& field, Layout outer) const {
    return outer != Layout::none && field.is_row_major ? Layout::std140_row_major : outer;
  }

  Id scalar(Base base, ir::Scalar value);
  Id integer(std::uint32_t value) {
    if (value >= small_integers_.size()) return scalar(Base::integer, {value});
    Id& id = small_integers_[value];
    return id != Id::none ? id : id = scalar(Base::integer, {value});
  }
  Id floating(float value) { return scalar(Base::floating, ir::Scalar::of(value)); }
  // A scalar, or a vector whose components are all `value`.
  Id splat(Type type, ir::Scalar value);
  Id zero(Type type);
  Id constant(Type type, const ir::Scalar* values) {
    return type.is_scalar() ? scalar(type.base(), *values) : composite_constant(type, values);
  }

  bool is_relaxed(Precision precision) const {
    return (precision == Precision::low || precision == Precision::medium) &&
           !target_->lacks(Gap::precisions);
  }

 private:
  static constexpr std::size_t slot_of(Type type) {
    return index_of(type.base()) * 16 + (type.columns() - 1) * 4 + type.rows() - 1;
  }

  // The builder must write an instruction out to find it again, so this stands in front of it for
  // pointers and scalar constants. A newer key may push out an older one.
  struct Recent {
    std::uint64_t key = 0;
    Id id = Id::none;
  };
  template <class Declare>
  Id remembered(Word high, Word low, const Declare& declare);

  Id declare_simple(Type type);
  Id composite_constant(Type type, const ir::Scalar* values);
  Id declare_constant(Type type, const ir::Scalar* values);
  Id laid_out(Type type, Layout layout);
  Id aggregate(Type type, Layout layout);
  const StructEntry& structure(StructId id, Layout layout);
  std::string name_of(const ir::Struct& structure, Layout layout) const;
  StructEntry declare_struct(std::span<const link::BufferMember> members, bool is_laid_out);
  void describe_member(Id structure, Word index, const link::BufferMember& member,
                       bool is_laid_out);

  Builder& builder_;
  const ir::Module* module_ = nullptr;
  const TargetRow* target_ = nullptr;
  std::optional<link::BufferLayouts> layouts_;

  std::array<Id, index_of(Base::structure) * 16> simple_{};
  std::array<Id, 32> small_integers_{};
  std::array<Recent, 128> recent_{};
  std::vector<std::array<StructEntry, 3>> structs_;  // by id, then by layout
  std::vector<Word> member_indices_;
  std::vector<link::BufferMember> buffer_members_;
  // Arrays and structs by their values and the bits of their type. They may be large and much used.
  std::map<std::pair<const ir::Scalar*, std::uint64_t>, Id> aggregate_constants_;
  std::vector<Id> operands_;  // a stack
};

}  // namespace esslc::spirv
