#include "translator/link/buffer_layout.h"

#include <algorithm>

namespace esslc::link {
namespace {

constexpr std::uint32_t row_start(std::uint32_t offset) { return offset / vec4_size * vec4_size; }

void pad(std::uint32_t from, std::uint32_t to, std::vector<BufferMember>& members) {
  for (std::uint32_t offset = from; offset < to; offset += scalar_size) {
    members.push_back({.offset = offset});
  }
}

}  // namespace

void BufferLayouts::list_members(const StageLayout::Buffer& buffer,
                                 std::vector<BufferMember>& members) {
  members.clear();
  for (const auto& [id, offset] : buffer.members) {
    const ir::Variable& uniform = module_[id];
    add({uniform.name, uniform.type, uniform.precision, false, offset}, Owner::buffer, members);
  }
}

void BufferLayouts::list_fields(StructId id, bool is_row_major,
                                std::vector<BufferMember>& members) {
  members.clear();
  const Owner owner = module_[id].is_block ? Owner::buffer : Owner::structure;
  Placer placer;
  for (const ir::Field& field : module_[id].fields) {
    BufferMember member{field.name, field.type, field.precision,
                        is_row_major || field.is_row_major};
    member.offset = static_cast<std::uint32_t>(
        placer.place(std140_.extent_of(field.type, member.is_row_major)));
    add(member, owner, members);
  }
  if (is_tight_ && owner == Owner::structure) {
    pad(tight_end_of(members.back()), static_cast<std::uint32_t>(placer.size()), members);
  }
}

// Only a scalar or a vector would move up into a gap. In a buffer, SPIRV-Cross gives a member's
// row by `packoffset`, and needs padding only within that row.
void BufferLayouts::add(const BufferMember& member, Owner owner,
                        std::vector<BufferMember>& members) {
  if (is_tight_ && (member.type.is_scalar() || member.type.is_vector())) {
    const std::uint32_t end = members.empty() ? 0 : tight_end_of(members.back());
    pad(owner == Owner::buffer ? std::max(end, row_start(member.offset)) : end, member.offset,
        members);
  }
  members.push_back(member);
}

// Tight packing leaves the rest of the last row of an array or a matrix to the next member.
std::uint32_t BufferLayouts::tight_end_of(const BufferMember& member) {
  const Type type = member.type;
  const auto end =
      static_cast<std::uint32_t>(member.offset + std140_.extent_of(type, member.is_row_major).size);
  if (type.holds_struct() || type.is_scalar() || type.is_vector()) return end;
  const unsigned last_row =
      member.is_row_major && type.columns() > 1 ? type.columns() : type.rows();
  return end - vec4_size + last_row * scalar_size;
}

}  // namespace esslc::link
