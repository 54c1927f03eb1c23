#include "translator/project/base/folders.h"

#include <algorithm>
#include <utility>

#include "translator/project/base/name_folding.h"
#include "translator/project/base/text.h"

namespace esslc::project {

bool is_project_file_name(std::string_view name) {
  return name.size() == project_file_name.size() && has_suffix(name, project_file_name);
}

Listing::Listing(const Files& files, const std::string& folder, FileSystem::NameFilter is_wanted) {
  try {
    files.system().list(folder, is_wanted, [this](std::string_view name, FileKind kind) {
      if (is_project_file_name(name)) project_files_.emplace_back(name);
      is_ignored_ |= name == "CMakeCache.txt" || name == ".esslc-ignore";
      if (kind == FileKind::other) return;
      entries_.push_back({.offset = static_cast<std::uint32_t>(text_.size()),
                          .length = static_cast<std::uint16_t>(name.size()),
                          .is_folder = kind == FileKind::folder});
      text_ += name;
    });
  } catch (const std::system_error& error) {
    error_ = error.code();
  }
  std::ranges::sort(project_files_);
}

void Listing::classify(Entry& entry) {
  const auto named = entry.is_folder ? std::nullopt : stage_in_name(name(entry));
  const std::string_view stem = named ? named->stem : name(entry);
  const std::string folded = fold_name(stem);
  if (named) entry.stage = named->stage;
  entry.key_length = static_cast<std::uint16_t>(folded.size());
  entry.key_offset = entry.offset;
  if (folded == stem) return;
  entry.key_offset = static_cast<std::uint32_t>(text_.size());
  text_ += folded;
}

void Listing::sort(std::vector<Entry>& entries) const {
  std::ranges::sort(entries, [this](const Entry& a, const Entry& b) {
    if (const int order = key(a).compare(key(b))) return order < 0;
    return std::pair(a.stage, name(a)) < std::pair(b.stage, name(b));
  });
}

std::span<const Listing::Entry> Listing::entries() {
  if (!std::exchange(is_sorted_, true)) {
    for (Entry& entry : entries_) classify(entry);
    sort(entries_);
  }
  return entries_;
}

std::vector<Listing::Entry> Listing::with_stem(std::string_view stem) {
  const std::string wanted = fold_name(stem);
  if (is_sorted_ || std::exchange(was_asked_, true)) {
    const auto key_of = [this](const Entry& entry) { return key(entry); };
    const auto found = std::ranges::equal_range(entries(), std::string_view(wanted), {}, key_of);
    return {found.begin(), found.end()};
  }
  // A run on one shader need not sort all its neighbours.
  std::vector<Entry> found;
  for (Entry entry : entries_) {
    if (!may_fold_to_start_with(name(entry), wanted)) continue;
    classify(entry);
    if (key(entry) == wanted) found.push_back(entry);
  }
  sort(found);
  return found;
}

std::shared_ptr<Listing> Folders::list(std::string_view folder) {
  std::shared_ptr<Listing>& listing = listings_[files_.absolute(folder)];
  const auto any_name = [](std::string_view) { return true; };
  if (!listing) listing = std::make_shared<Listing>(files_, std::string(folder), any_name);
  return listing;
}

std::shared_ptr<const Listing> Folders::list_project_files(std::string_view folder) {
  if (&listings_ != &own_listings_) return list(folder);  // each later run would ask again
  const auto known = listings_.find(files_.absolute(folder));
  if (known != listings_.end()) return known->second;
  return std::make_shared<Listing>(files_, std::string(folder), is_project_file_name);
}

void Folders::walk(const std::string& folder, const Visitor& visitor) {
  walk(folder, *list(folder), visitor);
}

void Folders::walk(const std::string& folder, Listing& listing, const Visitor& visitor) {
  if (listing.error() && visitor.unreadable) visitor.unreadable(folder, listing.error());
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
    const std::shared_ptr<Listing> inner = list(path);
    if (!inner->is_ignored()) walk(path, *inner, visitor);
    listings_.erase(files_.absolute(path));
  }
}

}  // namespace esslc::project
