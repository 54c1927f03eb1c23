#include "translator/link/footprint.h"

namespace esslc::link {

Footprint& Footprint::operator+=(const Footprint& other) {
  vectors += other.vectors;
  samplers += other.samplers;
  has_matrix |= other.has_matrix;
  return *this;
}

Footprint Footprints::of(Type type) {
  Footprint each;
  if (type.holds_struct()) {
    each = of(type.structure());
  } else if (type.holds_sampler()) {
    each.samplers = 1;
  } else {
    each = {.vectors = type.columns(), .has_matrix = type.columns() > 1};
  }
  const std::uint32_t count = type.element_count();
  return {each.vectors * count, each.samplers * count, each.has_matrix};
}

Footprint Footprints::of(StructId id) {
  structs_.resize(module_.structs.id_limit());
  std::optional<Footprint>& known = structs_[index_of(id)];
  if (!known) {
    Footprint sum;
    for (const ir::Field& field : module_[id].fields) sum += of(field.type);
    known = sum;
  }
  return *known;
}

}  // namespace esslc::link
