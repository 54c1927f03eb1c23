#include "translator/cli/base/paths.h"

#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <climits>

#include "translator/cli/base/problem.h"
#include "translator/cli/base/text.h"

namespace esslc::cli {
namespace {

const std::string& current_folder() {
  static const std::string folder = [] {
    std::array<char, PATH_MAX> buffer;
    if (!getcwd(buffer.data(), buffer.size())) {
      fail(Problem::unreadable_file, "", "the current folder cannot be found");
    }
    return tidy_folder(buffer.data());
  }();
  return folder;
}

// Whether "../" after `folder` just undoes its last part.
bool can_step_back(const std::string& folder) {
  if (folder.empty()) return false;
  const std::string path = folder.substr(0, folder.size() - 1);
  struct stat status{};
  return file_name(path) != ".." && !(lstat(path.c_str(), &status) == 0 && S_ISLNK(status.st_mode));
}

}  // namespace

std::string tidy_folder(std::string_view path) {
  std::string folder = is_absolute(path) ? "/" : "";
  folder.reserve(path.size() + 1);
  while (!path.empty()) {
    const std::string_view part = take_until(path, '/');
    if (part.empty() || part == "." || (part == ".." && folder == "/")) continue;
    if (part == ".." && can_step_back(folder)) {
      folder.pop_back();
      folder.resize(folder_of(folder).size());
    } else {
      folder.append(part).push_back('/');
    }
  }
  return folder;
}

std::string tidy(std::string_view path) {
  std::string tidied = tidy_folder(path);
  if (tidied.size() > 1) tidied.pop_back();
  return tidied;
}

std::string join(std::string_view folder, std::string_view path) {
  return is_absolute(path) ? tidy(path) : tidy(std::string(folder).append(path));
}

std::string absolute(std::string_view path) {
  if (is_absolute(path)) return std::string(path);
  std::string whole = current_folder();
  whole += path;
  if (!path.starts_with("..")) return whole;
  return path.ends_with('/') ? tidy_folder(whole) : tidy(whole);
}

std::string relative(std::string_view path, std::string_view folder) {
  const std::string to = absolute(path);
  const std::string from = absolute(folder);
  const auto alike = static_cast<std::size_t>(std::ranges::mismatch(to, from).in1 - to.begin());
  const std::size_t shared = folder_of(std::string_view(to).substr(0, alike)).size();
  std::string way;
  for (const char c : std::string_view(from).substr(shared)) {
    if (c == '/') way += "../";
  }
  return way.append(to, shared);
}

std::string spelt_like(std::string_view path, std::string_view model) {
  return is_absolute(model) ? absolute(path) : relative(path);
}

}  // namespace esslc::cli
