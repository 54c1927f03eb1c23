#pragma once

#include <string>
#include <string_view>

// Paths as strings. A folder's path ends in a slash, or is empty for the current folder, so that a
// name can simply be appended.
namespace esslc::cli {

constexpr bool is_absolute(std::string_view path) { return path.starts_with('/'); }

constexpr std::string_view folder_of(std::string_view path) {
  return path.substr(0, path.rfind('/') + 1);
}

constexpr std::string_view file_name(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

// Drops each "./" and "a/../", unless `a` is a symbolic link.
std::string tidy(std::string_view path);
std::string tidy_folder(std::string_view path);

// `path` as seen from `folder`, tidied.
std::string join(std::string_view folder, std::string_view path);

// These take tidy paths.
std::string absolute(std::string_view path);
std::string relative(std::string_view path, std::string_view folder = "");

// `path`, absolute or relative as `model` is.
std::string spelt_like(std::string_view path, std::string_view model);

}  // namespace esslc::cli
