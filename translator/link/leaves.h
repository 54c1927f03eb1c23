#pragma once

#include <functional>
#include <string_view>

#include "translator/link/layout.h"

namespace esslc::link {

// A part of a variable that WebGL lists on its own: anything but a struct or an array of structs.
struct Leaf {
  std::string_view name;  // "lights[1].colour", "bones[0]", "Block.member"; valid during the call
  Type type;
  Precision precision = Precision::none;
  std::uint64_t offset = 0;  // from the start of the variable or the block, by std140
  Extent extent;
  bool is_row_major = false;  // false unless it is a matrix or an array of them
};

// Visits a variable's leaves in order, for as long as `visit` gives true, and tells whether it did.
// An array of blocks has the leaves of one block. `layout` is for the same module.
bool for_each_leaf(const ir::Module& module, Std140& layout, const ir::Variable& variable,
                   const std::function<bool(const Leaf&)>& visit);

}  // namespace esslc::link
