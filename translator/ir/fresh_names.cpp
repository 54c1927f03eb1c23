#include "translator/ir/fresh_names.h"

#include <string>
#include <utility>

namespace esslc::ir {

NameId FreshNames::make(std::string_view wanted) {
  const NameId name = take(wanted);
  return name != NameId::none ? name : make_numbered(std::string(wanted) + '_');
}

NameId FreshNames::make_numbered(std::string_view stem) {
  std::uint32_t& number = last_numbers_[module_.names().intern(stem)];
  NameId name = NameId::none;
  while (name == NameId::none) name = take(std::string(stem) + std::to_string(++number));
  return name;
}

// `none` if it is taken. A spelling that is new to the name table needs no search of the module.
NameId FreshNames::take(std::string_view text) {
  const std::uint32_t first_new = module_.names().id_limit();
  const NameId name = module_.names().intern(text);
  if (index_of(name) < first_new) {
    if (!std::exchange(has_seen_module_, true)) mark_the_modules_names();
    if (index_of(name) < is_taken_.size() && is_taken_[index_of(name)]) return NameId::none;
  }
  mark(name);
  return name;
}

void FreshNames::mark(NameId name) {
  if (index_of(name) >= is_taken_.size()) is_taken_.resize(2 * module_.names().id_limit());
  is_taken_[index_of(name)] = true;
}

void FreshNames::mark_the_modules_names() {
  for (const VariableId id : module_.variables.ids()) mark(module_[id].name);
  for (const FunctionId id : module_.functions.ids()) mark(module_[id].name);
  for (const StructId id : module_.structs.ids()) mark(module_[id].name);
}

}  // namespace esslc::ir
