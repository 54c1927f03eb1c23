#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "translator/ir/module.h"

namespace esslc::link {

// What a value takes of the resources that have limits.
struct Footprint {
  std::uint64_t vectors = 0;  // one for each scalar, vector and column
  std::uint64_t samplers = 0;
  bool has_matrix = false;

  Footprint& operator+=(const Footprint& other);
};

// Measures the types of one module, each struct once.
class Footprints {
 public:
  explicit Footprints(const ir::Module& module) : module_(module) {}

  Footprint of(Type type);

 private:
  Footprint of(StructId id);

  const ir::Module& module_;
  std::vector<std::optional<Footprint>> structs_;
};

}  // namespace esslc::link
