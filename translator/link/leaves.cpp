#include "translator/link/leaves.h"

#include <string>

namespace esslc::link {
namespace {

struct LeafWalk {
  const ir::Module& module;
  Std140& layout;
  const std::function<bool(const Leaf&)>& visit;
  std::string path;

  bool value(Type type, Precision precision, std::uint64_t offset, bool is_row_major) {
    if (type.is_struct()) return fields(type.structure(), offset, is_row_major);
    const Extent extent = layout.extent_of(type, is_row_major);
    if (!type.holds_struct()) {
      if (type.is_array()) path += "[0]";
      return visit({path, type, precision, offset, extent, is_row_major && type.columns() > 1});
    }
    const std::size_t stem = path.size();
    for (std::uint32_t i = 0; i < type.length(); ++i) {
      path.resize(stem);
      path += '[' + std::to_string(i) + ']';
      if (!fields(type.structure(), offset + i * extent.array_stride, is_row_major)) return false;
    }
    return true;
  }

  bool fields(StructId id, std::uint64_t offset, bool is_inside_row_major) {
    if (!path.empty()) path += '.';
    const std::size_t stem = path.size();
    Placer placer;
    for (const ir::Field& field : module[id].fields) {
      path.resize(stem);
      path += module.text(field.name);
      const bool is_row_major = is_inside_row_major || field.is_row_major;
      const std::uint64_t inside = placer.place(layout.extent_of(field.type, is_row_major));
      if (!value(field.type, field.precision, offset + inside, is_row_major)) return false;
    }
    return true;
  }
};

}  // namespace

bool for_each_leaf(const ir::Module& module, Std140& layout, const ir::Variable& variable,
                   const std::function<bool(const Leaf&)>& visit) {
  LeafWalk walk{module, layout, visit};
  if (!module.is_block(variable.type)) {
    walk.path = module.text(variable.name);
    return walk.value(variable.type, variable.precision, 0, false);
  }
  // Members go by the block's name, not the instance's.
  if (variable.name != NameId::none) {
    walk.path = module.text(module[variable.type.structure()].name);
  }
  return walk.fields(variable.type.structure(), 0, false);
}

}  // namespace esslc::link
