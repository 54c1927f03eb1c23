#include "translator/project/base/paths.h"

#include <algorithm>
#include <system_error>

#include "translator/project/base/digest.h"
#include "translator/project/base/problem.h"
#include "translator/project/base/text.h"

namespace esslc::project {
namespace {

constexpr int most_links_followed = 40;

bool has_drive(std::string_view path) {
  return path.size() >= 2 && is_letter(path[0]) && path[1] == ':';
}

}  // namespace

const std::string& Paths::current_folder() const {
  try {
    if (current_folder_.empty()) current_folder_ = tidy_folder(system_.current_folder());
  } catch (const std::system_error&) {
    fail(Problem::unreadable_file, "", "the current folder cannot be found");
  }
  return current_folder_;
}

// Gives a path that is relative, or starts with "C:/" or "//server/share/".
std::string Paths::from_windows(std::string_view path) const {
  std::string plain(path);
  std::ranges::replace(plain, '\\', '/');
  if (plain.starts_with("//?/UNC/")) plain.erase(2, 6);
  if (plain.starts_with("//?/")) plain.erase(0, 4);
  if (plain.starts_with("//")) return plain + '/';
  if (plain.starts_with('/')) return plain.replace(0, 1, root_of(current_folder()));
  if (!has_drive(plain)) return plain;
  plain[0] = static_cast<char>(to_lower(plain[0]) - 'a' + 'A');
  if (plain[2] == '/') return plain;
  // "C:a" starts from the current folder if that is on the drive.
  return current_folder()[0] == plain[0] ? plain.replace(0, 2, current_folder())
                                         : plain.insert(2, 1, '/');
}

std::string_view Paths::root_of(std::string_view path) const {
  if (style_ == PathStyle::windows && has_drive(path)) return path.substr(0, 3);
  if (style_ == PathStyle::windows && path.starts_with("//")) {
    std::string_view rest = path.substr(2);
    take_until(rest, '/');  // the server
    take_until(rest, '/');  // the share
    return path.substr(0, path.size() - rest.size());
  }
  return path.substr(0, path.starts_with('/') ? 1 : 0);
}

// Whether "../" after `folder` just undoes its last part.
bool Paths::can_step_back(const std::string& folder) const {
  if (folder.empty()) return false;
  const std::string path = folder.substr(0, folder.size() - 1);
  return file_name(path) != ".." && !system_.link_target(path);
}

std::string Paths::tidy_folder(std::string_view path) const {
  std::string plain;
  if (style_ == PathStyle::windows) path = plain = from_windows(path);
  const std::string_view root = root_of(path);
  std::string folder(root);
  folder.reserve(path.size() + 1);
  path.remove_prefix(root.size());
  while (!path.empty()) {
    const std::string_view part = take_until(path, '/');
    if (part.empty() || part == "." || (part == ".." && !root.empty() && folder == root)) continue;
    if (part == ".." && can_step_back(folder)) {
      folder.resize(folder_above(folder).size());
    } else {
      folder.append(part).push_back('/');
    }
  }
  return folder;
}

std::string Paths::tidy(std::string_view path) const {
  std::string tidied = tidy_folder(path);
  if (tidied.size() > root_of(tidied).size()) tidied.pop_back();
  return tidied;
}

std::string Paths::join(std::string_view folder, std::string_view path) const {
  const bool has_root =
      is_absolute(path) || (style_ == PathStyle::windows && path.starts_with('\\'));
  return has_root ? tidy(path) : tidy(std::string(folder).append(path));
}

std::string Paths::absolute(std::string_view path) const {
  if (is_absolute(path)) return std::string(path);
  std::string whole = current_folder();
  whole += path;
  if (!path.starts_with("..")) return whole;
  return path.ends_with('/') ? tidy_folder(whole) : tidy(whole);
}

std::string Paths::relative(std::string_view path, std::string_view folder) const {
  std::string to = absolute(path);
  const std::string from = absolute(folder);
  if (root_of(to) != root_of(from)) return to;
  const auto alike = static_cast<std::size_t>(std::ranges::mismatch(to, from).in1 - to.begin());
  const std::size_t shared = folder_of(std::string_view(to).substr(0, alike)).size();
  std::string way;
  for (const char c : std::string_view(from).substr(shared)) {
    if (c == '/') way += "../";
  }
  return way.append(to, shared);
}

std::string Paths::resolve(std::string_view relative_path, std::string_view folder) const {
  if (is_absolute(relative_path)) return std::string(relative_path);
  std::string whole = absolute(folder);
  for (; relative_path.starts_with("../"); relative_path.remove_prefix(3)) {
    if (whole != root_of(whole)) whole.resize(folder_above(whole).size());
  }
  return whole.append(relative_path);
}

std::string Paths::spelt_like(std::string_view path, std::string_view model) const {
  return is_absolute(model) ? absolute(path) : relative(path);
}

std::string Paths::follow_links(std::string path) const {
  for (int links = 0; links < most_links_followed; ++links) {
    const std::optional<std::string> target = system_.link_target(path);
    if (!target) break;
    path = join(folder_of(path), *target);
  }
  return path;
}

std::uint64_t Paths::place_of(const std::string& path) const {
  std::string entry = follow_links(path);
  Digest place;
  // It is named by the way from the nearest folder that exists.
  for (int depth = 0; depth < most_links_followed; ++depth) {
    place.add(file_name(entry));
    const std::string folder(folder_of(entry));
    if (const auto status = system_.status(folder)) return place.add(status->id).value();
    entry = follow_links(tidy(folder));
  }
  return place.add(entry).value();
}

}  // namespace esslc::project
