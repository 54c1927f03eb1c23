#include "translator/cli/plan/folders.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <utility>

namespace esslc::cli {
namespace {

// DT_DIR, DT_REG, or another for what is to be left alone. A broken link counts as a file, so that
// it is reported.
int type_of(DIR* folder, const dirent& entry) {
  if (entry.d_type != DT_LNK && entry.d_type != DT_UNKNOWN) return entry.d_type;
  struct stat status{};
  if (fstatat(dirfd(folder), entry.d_name, &status, 0) != 0 || S_ISREG(status.st_mode)) {
    return DT_REG;
  }
  fstatat(dirfd(folder), entry.d_name, &status, AT_SYMLINK_NOFOLLOW);
  return S_ISDIR(status.st_mode) ? DT_DIR : DT_UNKNOWN;
}

struct FolderCloser {
  void operator()(DIR* folder) const { closedir(folder); }
};

}  // namespace

Listing::Listing(const std::string& folder, std::string_view stem) {
  const std::unique_ptr<DIR, FolderCloser> stream(opendir(folder.empty() ? "." : folder.c_str()));
  if (!stream) {
    error_ = errno;
    return;
  }
  while (const dirent* entry = readdir(stream.get())) {
    const std::string_view name = entry->d_name;
    if (!name.starts_with(stem)) continue;
    const int type = type_of(stream.get(), *entry);
    if (type != DT_REG && type != DT_DIR) continue;
    const auto named = type == DT_REG ? stage_in_name(name) : std::nullopt;
    entries_.push_back(
        {.offset = static_cast<std::uint32_t>(names_.size()),
         .length = static_cast<std::uint16_t>(name.size()),
         .stem_length = static_cast<std::uint16_t>((named ? named->stem : name).size()),
         .stage = named ? std::optional(named->stage) : std::nullopt,
         .is_folder = type == DT_DIR});
    names_ += name;
  }
  std::ranges::sort(entries_, [this](const Entry& a, const Entry& b) {
    if (const int order = this->stem(a).compare(this->stem(b))) return order < 0;
    return std::pair(a.stage, name(a)) < std::pair(b.stage, name(b));
  });
}

std::span<const Listing::Entry> Listing::with_stem(std::string_view wanted) const {
  const auto stem_of = [this](const Entry& entry) { return stem(entry); };
  const auto found = std::ranges::equal_range(entries_, wanted, {}, stem_of);
  return {found.begin(), found.end()};
}

std::shared_ptr<const Listing> Folders::around(const std::string& folder, std::string_view stem) {
  // A run on one shader need not sort all its neighbours.
  if (std::exchange(is_first_look_, false)) return std::make_shared<const Listing>(folder, stem);
  return list(folder);
}

std::shared_ptr<const Listing> Folders::list(const std::string& folder) {
  is_first_look_ = false;
  if (const auto known = listings_.find(folder); known != listings_.end()) return known->second;
  return listings_[folder] = std::make_shared<const Listing>(folder);
}

void Folders::walk(const std::string& folder, const Visitor& visitor) {
  walk(folder, *list(folder), visitor);
}

void Folders::walk(const std::string& folder, const Listing& listing, const Visitor& visitor) {
  if (listing.error() != 0) {
    errno = listing.error();
    visitor.unreadable(folder);
  }
  std::string path = folder;
  for (const Listing::Entry& entry : listing.entries()) {
    const std::string_view name = listing.name(entry);
    if (name.starts_with('.')) continue;
    path.replace(folder.size(), std::string::npos, name);
    if (!entry.is_folder) {
      visitor.file(path, entry.stage);
      continue;
    }
    path += '/';
    if (name == "node_modules" || !visitor.enters(path)) continue;
    const std::shared_ptr<const Listing> inner = list(path);
    if (inner->with_stem("CMakeCache.txt").empty()) walk(path, *inner, visitor);
    listings_.erase(path);
  }
}

}  // namespace esslc::cli
