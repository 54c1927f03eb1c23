#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <system_error>

#include "translator/base/utf8_path.h"

namespace esslc {

// What an output calls a source file. A path from the main file keeps it the same in every
// checkout.
inline std::string portable_name(std::string_view file_name, std::string_view main_name) try {
  const std::filesystem::path file = path_from_utf8(file_name).lexically_normal();
  const std::filesystem::path relative =
      file.lexically_relative(path_from_utf8(main_name).lexically_normal().parent_path());
  return utf8_of(relative.empty() ? file.filename() : relative);
} catch (const std::system_error&) {
  return "?";
}

}  // namespace esslc
