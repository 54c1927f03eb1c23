#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "translator/project/file_system.h"

// Paths as strings. A folder's path ends in a slash, or is empty for the current folder, so that a
// name can simply be appended.
namespace esslc::project {

constexpr std::string_view folder_of(std::string_view path) {
  return path.substr(0, path.rfind('/') + 1);
}

constexpr std::string_view file_name(std::string_view path) {
  return path.substr(path.rfind('/') + 1);
}

// "a/b/" gives "a/".
constexpr std::string_view folder_above(std::string_view folder) {
  return folder_of(folder.substr(0, folder.size() - 1));
}

// The spellings of paths on one file system.
class Paths {
 public:
  explicit Paths(FileSystem& system) : system_(system), style_(system.path_style()) {}

  FileSystem& system() const { return system_; }

  // These take a path as a user wrote it. They drop each "./" and "a/../", unless `a` is a symbolic
  // link, and leave only `/` between folders.
  std::string tidy(std::string_view path) const;
  std::string tidy_folder(std::string_view path) const;
  std::string join(std::string_view folder, std::string_view path) const;  // as seen from there

  // The rest take tidy paths.

  std::string_view root_of(std::string_view path) const;  // "/", "C:/", or empty if it is relative
  bool is_absolute(std::string_view path) const { return !root_of(path).empty(); }
  bool leads_outside(std::string_view path) const {
    return path.starts_with("../") || is_absolute(path);
  }

  std::string absolute(std::string_view path) const;
  // It is absolute if the two are on different drives.
  std::string relative(std::string_view path, std::string_view folder = "") const;
  // The inverse of `relative`, as an absolute path.
  std::string resolve(std::string_view relative_path, std::string_view folder) const;
  // `path`, absolute or relative as `model` is.
  std::string spelt_like(std::string_view path, std::string_view model) const;

  // The file that a link names, whether or not it exists.
  std::string follow_links(std::string path) const;
  // The same number for all the paths that name one entry of a folder, whether or not it exists.
  std::uint64_t place_of(const std::string& path) const;

 private:
  const std::string& current_folder() const;
  std::string from_windows(std::string_view path) const;
  bool can_step_back(const std::string& folder) const;

  FileSystem& system_;
  PathStyle style_;
  mutable std::string current_folder_;  // found while planning, before any other thread starts
};

}  // namespace esslc::project
