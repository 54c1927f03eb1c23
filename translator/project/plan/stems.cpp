#include "translator/project/plan/stems.h"

#include <esslc/enums.h>

#include "translator/project/base/name_folding.h"

namespace esslc::project {

std::optional<std::string> stem_key(const Paths& paths, const std::string& path) {
  const auto named = stage_in_name(file_name(path));
  if (!named) return std::nullopt;
  return paths.absolute(folder_of(path)) + fold_name(named->stem);
}

bool are_stages_of_one_stem(const Paths& paths, const std::string& a, const std::string& b) {
  const auto first = stage_in_name(file_name(a));
  const auto second = stage_in_name(file_name(b));
  return first && second && first->stage != second->stage &&
         stem_key(paths, a) == stem_key(paths, b);
}

}  // namespace esslc::project
