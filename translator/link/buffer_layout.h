#pragma once

// The members that a target must declare for a buffer, so that each lies at its std140 offset.
//
// HLSL packs more tightly than std140, and only a buffer's own members can be given offsets. So
// with Convention::tight_buffers, floats fill the gaps:
//
//   struct Fade { mat2 turn; float speed; };   =>   turn at 0, padding at 24 and 28,
//                                                   speed at 32, padding at 36, 40 and 44

#include <cstdint>
#include <vector>

#include "translator/ir/module.h"
#include "translator/link/layout.h"
#include "translator/link/stage_layout.h"
#include "translator/target/target.h"

namespace esslc::link {

// A member of a buffer, or of a struct that lies in one.
struct BufferMember {
  NameId name = NameId::none;
  Type type = float_type;
  Precision precision = Precision::none;
  bool is_row_major = false;
  std::uint32_t offset = 0;

  bool is_padding() const { return name == NameId::none; }
};

class BufferLayouts {
 public:
  BufferLayouts(const ir::Module& module, const TargetRow& target)
      : module_(module), std140_(module), is_tight_(target.has(Convention::tight_buffers)) {}

  // These two replace what `members` holds.
  void list_members(const StageLayout::Buffer& buffer, std::vector<BufferMember>& members);
  void list_fields(StructId id, bool is_row_major, std::vector<BufferMember>& members);

  std::uint64_t stride_of(Type array, bool is_row_major) {
    return std140_.extent_of(array, is_row_major).array_stride;
  }

 private:
  enum class Owner : std::uint8_t { buffer, structure };

  void add(const BufferMember& member, Owner owner, std::vector<BufferMember>& members);
  std::uint32_t tight_end_of(const BufferMember& member);

  const ir::Module& module_;
  Std140 std140_;
  bool is_tight_;
};

}  // namespace esslc::link
