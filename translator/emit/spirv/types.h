#pragma once

#include <array>
#include <map>
#include <utility>
#include <vector>

#include "translator/emit/spirv/builder.h"
#include "translator/ir/module.h"
#include "translator/link/layout.h"

namespace esslc::spirv {

// SPIR-V has a different type for a struct or an array that lies in a uniform block.
enum class Layout : std::uint8_t { none, std140, std140_row_major };

// One member of a struct type that is being declared.
struct Member {
  std::string_view name;
  Type type;
  Precision precision = Precision::none;
  Layout layout = Layout::none;
  std::uint32_t offset = 0;
  Word index = 0;  // set by the declaration, which may add padding
};

// The ids of one module's types and constants. A struct type leaves out its samplers, and a bool in
// a uniform block is a uint.
class Types {
 public:
  explicit Types(Builder& builder) : builder_(builder) {}

  void start(const ir::Module& module, link::Std140& std140, Target target);

  Id of(Type type) {
    if (type.is_array() || type.holds_struct()) return aggregate(type, Layout::none);
    const Id id = simple_[slot_of(type)];
    return id != Id::none ? id : declare_simple(type);
  }
  Id image_of(Base sampler);
  Id pointer_to(Id pointee, StorageClass storage);

  // Declares the type of a uniform block or of the push constants.
  Id declare_block(std::string_view name, std::span<Member> members);
  Id block_of(StructId block);

  // SPIRV-Cross mismeasures row-major matrices, so it is given their transposes.
  bool is_transposed(Layout layout) const {
    return layout == Layout::std140_row_major && target_ != Target::spirv;
  }
  // How a scalar, a vector or a matrix lies in a block.
  Type stored(Type type, Layout layout) const {
    if (layout == Layout::none) return type;
    if (type.base() == Base::boolean) return type.with_base(Base::unsigned_integer);
    return type.is_matrix() && is_transposed(layout) ? Type::matrix(type.rows(), type.columns())
                                                     : type;
  }

  // Whether anything is left of the type without its samplers.
  bool has_data(Type type) const;
  // Of a field that has data.
  Word member_index(StructId structure, std::uint32_t field, Layout layout);
  // Where a struct's samplers are.
  struct SamplerFields {
    std::vector<Type> types;            // of the fields that hold any
    std::vector<std::uint32_t> before;  // how many come before each field, and then the total
  };
  const SamplerFields& sampler_fields(StructId structure);
  std::uint32_t sampler_count(Type type);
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
  Id constant(Type type, const ir::Scalar* values);

  // Precision is a decoration in SPIR-V. HLSL and MSL would ignore it.
  bool is_relaxed(Precision precision) const {
    return (precision == Precision::low || precision == Precision::medium) &&
           target_ == Target::spirv;
  }

 private:
  struct StructEntry {
    Id id = Id::none;
    std::uint32_t first_index = 0;  // in `member_indices_`
  };

  static constexpr std::size_t slot_of(Type type) {
    return index_of(type.base()) * 16 + (type.columns() - 1) * 4 + type.rows() - 1;
  }

  Id declare_simple(Type type);
  Id declare_constant(Type type, const ir::Scalar* values);
  Id laid_out(Type type, Layout layout);
  Id aggregate(Type type, Layout layout);
  const StructEntry& structure(StructId id, Layout layout);
  std::string name_of(const ir::Struct& structure, Layout layout) const;
  Id declare_struct(std::span<Member> members, bool is_block);
  void describe_member(Id structure, const Member& member);
  void pad(Id structure, std::size_t first_operand, std::uint32_t from, std::uint32_t to);
  std::uint32_t hlsl_end_of(const Member& member) const;

  Builder& builder_;
  const ir::Module* module_ = nullptr;
  link::Std140* std140_ = nullptr;
  Target target_ = Target::spirv;

  std::array<Id, index_of(Base::structure) * 16> simple_{};
  std::array<Id, 32> small_integers_{};
  std::vector<std::array<StructEntry, 3>> structs_;  // by id, then by layout
  std::vector<Word> member_indices_;
  std::map<StructId, SamplerFields> sampler_fields_;
  // Arrays and structs by their values and the bits of their type. They may be large and much used.
  std::map<std::pair<const ir::Scalar*, std::uint64_t>, Id> aggregate_constants_;
  std::vector<Id> operands_;  // a stack
};

}  // namespace esslc::spirv
