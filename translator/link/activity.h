#pragma once

#include <optional>
#include <vector>

#include "translator/ir/module.h"

namespace esslc::link {

// Which globals count against the limits. A browser first drops plainly dead code:
//
//   if (false) colour = texture2D(map, uv);    // `map` takes no texture unit
//
// Finding that takes a walk of the shader, so it is done only when the first estimate, everything
// that `main` reaches, leads to an error.
class Activity {
 public:
  explicit Activity(const ir::Module& module) : module_(module) {}

  // False for `none`.
  bool contains(ir::VariableId id) const {
    return id != ir::VariableId::none && module_[id].is_active &&
           (!live_ || (*live_)[index_of(id)]);
  }

  void leave_out_dead_code();

 private:
  const ir::Module& module_;
  std::optional<std::vector<bool>> live_;  // by variable id
};

}  // namespace esslc::link
