#pragma once

#include <string_view>
#include <unordered_map>
#include <vector>

#include "translator/ir/module.h"

namespace esslc::ir {

// Makes names that nothing else in a module has, in any scope, so that they need no prefix.
// It does not see a name that something is given meanwhile by other means.
class FreshNames {
 public:
  explicit FreshNames(Module& module) : module_(module) {}

  // `wanted` itself if that is free, else the first that is of `wanted_1`, `wanted_2` and so on.
  NameId make(std::string_view wanted);
  // The next that is free of `stem1`, `stem2` and so on.
  NameId make_numbered(std::string_view stem);

 private:
  NameId take(std::string_view text);
  void mark(NameId name);
  void mark_the_modules_names();

  Module& module_;
  bool has_seen_module_ = false;
  std::vector<bool> is_taken_;                              // by NameId
  std::unordered_map<NameId, std::uint32_t> last_numbers_;  // by stem
};

}  // namespace esslc::ir
