#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"

namespace esslc::link {

// How the two stages differ about one thing.
struct Mismatch {
  struct Side {
    Location location;
    std::string text;  // "`vec3`", "highp"
  };

  const Rule* rule;  // its text takes the name, the fragment's side and the vertex's
  Side vertex;
  Side fragment;
  std::string path;  // from the variable to the member that differs: ".colour"
};

enum class Precisions : std::uint8_t { ignored, compared };

// Compares a type of the vertex shader with one of the fragment shader.
class Comparison {
 public:
  Comparison(const ir::Module& vertex, const ir::Module& fragment)
      : vertex_(vertex), fragment_(fragment) {}

  std::optional<Mismatch> of(const ir::Variable& vertex, const ir::Variable& fragment,
                             Precisions precisions);
  std::optional<Mismatch> of_members(StructId vertex, StructId fragment, Precisions precisions);

 private:
  std::optional<Mismatch> of(const ir::Field& vertex, const ir::Field& fragment,
                             Precisions precisions);

  const ir::Module& vertex_;
  const ir::Module& fragment_;
  // By the vertex shader's struct and by `Precisions`: the fragment shader's that it equals.
  // Without this, a struct that doubles at each level would take exponential time.
  std::vector<std::array<StructId, 2>> equal_structs_;
};

}  // namespace esslc::link
