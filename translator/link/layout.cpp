#include "translator/link/layout.h"

namespace esslc::link {
namespace {

constexpr std::uint64_t unmeasured = ~std::uint64_t{0};

std::uint64_t round_up(std::uint64_t size, std::uint32_t alignment) {
  return (size + alignment - 1) / alignment * alignment;
}

Extent basic_extent(Type type, bool is_row_major) {
  if (type.is_matrix()) {
    const std::uint32_t vectors = is_row_major ? type.rows() : type.columns();
    return {.size = vectors * vec4_size, .alignment = vec4_size, .matrix_stride = vec4_size};
  }
  const std::uint32_t size = type.rows() * scalar_size;
  return {.size = size, .alignment = type.rows() == 3 ? vec4_size : size};
}

}  // namespace

std::uint64_t Placer::place(const Extent& extent) {
  if (extent.size == 0) return end_;
  const std::uint64_t offset = round_up(end_, extent.alignment);
  end_ = offset + extent.size;
  return offset;
}

std::uint64_t Placer::size() const { return round_up(end_, vec4_size); }

Extent Std140::extent_of(Type type, bool is_row_major) {
  if (type.holds_sampler()) return {};
  Extent extent = type.holds_struct() ? Extent{size_of(type.structure(), is_row_major), vec4_size}
                                      : basic_extent(type.element(), is_row_major);
  if (type.is_array()) {
    extent.alignment = vec4_size;
    extent.array_stride = round_up(extent.size, vec4_size);
    extent.size = extent.array_stride * type.length();
  }
  return extent;
}

Placer Std140::place_fields(StructId id, bool is_row_major) {
  Placer placer;
  for (const ir::Field& field : module_[id].fields) {
    placer.place(extent_of(field.type, is_row_major || field.is_row_major));
  }
  return placer;
}

std::uint64_t Std140::size_of(StructId id, bool is_row_major) {
  if (index_of(id) >= struct_sizes_.size()) {
    struct_sizes_.resize(module_.structs.id_limit(), {unmeasured, unmeasured});
  }
  std::uint64_t& size = struct_sizes_[index_of(id)][is_row_major ? 1 : 0];
  if (size == unmeasured) size = place_fields(id, is_row_major).size();
  return size;
}

}  // namespace esslc::link
