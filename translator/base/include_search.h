#pragma once

#include <span>
#include <string>
#include <string_view>

#include <esslc/options.h>

namespace esslc {

// Asks `look_in` for each folder where an #include may lie, and gives the first find. As in C,
// `#include "a"` tries the includer's own folder first.
template <class LookIn>
auto search_for_include(const IncludeRequest& request, std::string_view includers_folder,
                        std::span<const std::string> folders, const LookIn& look_in) {
  decltype(look_in(includers_folder)) found{};
  if (!request.is_angled) found = look_in(includers_folder);
  for (auto folder = folders.begin(); !found && folder != folders.end(); ++folder) {
    found = look_in(*folder);
  }
  return found;
}

}  // namespace esslc
