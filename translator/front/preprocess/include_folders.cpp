#include "translator/front/preprocess/include_folders.h"

#include <algorithm>
#include <fstream>

#include "translator/base/include_search.h"
#include "translator/base/utf8_path.h"

namespace esslc::pp {
namespace {

namespace fs = std::filesystem;

// Empty if there is no such thing.
fs::path real_path(const fs::path& path) {
  std::error_code error;
  return fs::canonical(path.empty() ? "." : path, error);
}

bool is_file_in(const fs::path& path, std::span<const std::string> folders) {
  const fs::path file = real_path(path);
  const auto holds_file = [&](const std::string& name) {
    const fs::path folder = real_path(path_from_utf8(name));
    return !folder.empty() &&
           std::mismatch(folder.begin(), folder.end(), file.begin(), file.end()).first ==
               folder.end();
  };
  std::error_code error;
  return fs::is_regular_file(file, error) && std::ranges::any_of(folders, holds_file);
}

// Merely to look at a path such as \\host\share makes Windows log in there.
bool names_another_host(const fs::path& path) { return path.root_name().native().size() > 2; }

}  // namespace

std::optional<std::string> find_in_folders(const IncludeRequest& request,
                                           std::span<const std::string> folders) try {
  if (folders.empty()) return {};
  if (names_another_host(path_from_utf8(request.name))) return {};
  const std::string own_folder = utf8_of(path_from_utf8(request.includer).parent_path());
  for (const auto& [folder, name] : places_of_include(request, own_folder, folders)) {
    std::string path = normal_path(utf8_of(path_from_utf8(folder) / path_from_utf8(name)));
    if (is_file_in(path_from_utf8(path), folders)) return path;
  }
  return {};
} catch (const std::system_error&) {
  return {};
}

std::string normal_path(std::string_view path) try {
  const fs::path given = path_from_utf8(path);
  const fs::path normal = given.lexically_normal();
  if (path.find("..") == path.npos) return utf8_of(normal);
  // After a symbolic link, ".." is not the folder that the path shows.
  std::error_code error;
  return utf8_of(fs::equivalent(given, normal, error) ? normal
                                                      : fs::weakly_canonical(given, error));
} catch (const std::system_error&) {
  return std::string(path);
}

std::optional<std::string> read_at_most(const std::string& path, std::size_t size) {
  const fs::path file = path_from_utf8(path);
  std::error_code error;
  const std::uintmax_t whole_size = fs::file_size(file, error);
  if (error) return {};
  std::string text(static_cast<std::size_t>(std::min<std::uintmax_t>(whole_size, size)), '\0');
  std::ifstream stream(file, std::ios::binary);
  if (!stream.read(text.data(), static_cast<std::streamsize>(text.size()))) return {};
  return text;
}

}  // namespace esslc::pp
