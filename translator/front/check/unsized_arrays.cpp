#include "translator/front/check/unsized_arrays.h"

#include <algorithm>
#include <limits>

#include "builtins/language/variables.h"
#include "translator/front/check/sizes.h"
#include "translator/rules/language.h"

namespace esslc::check {
namespace {

// The only built-in one is gl_TexCoord.
std::uint32_t longest_allowed(const ir::Variable& array) {
  return array.builtin != BuiltinVariable::none ? fixed_function_count
                                                : std::numeric_limits<std::int32_t>::max();
}

void give_length(Context& context, ir::Variable& array, std::uint32_t length) {
  array.type = array.type.array_of(length);
  require_size(context, array);
}

}  // namespace

bool grow_to_hold(Context& context, VariableId array, std::uint32_t index) {
  if (index >= longest_allowed(context.module[array])) return false;
  std::uint32_t& needed = context.needed_lengths[array];
  needed = std::max(needed, index + 1);
  return true;
}

bool redeclare_array(Context& context, VariableId id, const ir::Variable& later) {
  ir::Variable& array = context.module[id];
  if (array.type.length() != unknown_length || !later.type.is_array() ||
      later.type.element() != array.type.element() ||
      (later.storage != array.storage && array.builtin != BuiltinVariable::none) ||
      later.initialiser != ExprId::none) {
    return false;
  }
  const std::uint32_t length = later.type.length();
  if (length == unknown_length) return true;
  const std::uint32_t needed = context.needed_lengths[id];
  if (needed > length) {
    context.report(rules::index_out_of_range, later.location, needed - 1,
                   context.spell(later.type));
  } else if (length > longest_allowed(array)) {
    context.report(rules::count_limit, later.location, longest_allowed(array),
                   "texture coordinates");
  }
  give_length(context, array, length);
  return true;
}

void size_arrays_by_their_uses(Context& context) {
  if (context.needed_lengths.empty()) return;
  ir::Module& module = context.module;
  for (const auto& [id, needed] : context.needed_lengths) {
    if (module[id].type.length() != unknown_length) continue;
    give_length(context, module[id], std::max(needed, 1U));
    module.implicitly_sized.push_back(id);
  }
  module.retype_references();
}

}  // namespace esslc::check
