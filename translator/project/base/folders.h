#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <system_error>
#include <unordered_map>
#include <vector>

#include <esslc/enums.h>

#include "translator/project/base/files.h"

namespace esslc::project {

inline constexpr std::string_view project_file_name = "esslc.toml";

// In any letter case, since that is how macOS and Windows would find it.
bool is_project_file_name(std::string_view name);

// What is in one folder.
class Listing {
 public:
  struct Entry {
    std::uint32_t offset;
    std::uint32_t key_offset;  // the key is the folded stem
    std::uint16_t length;
    std::uint16_t key_length;
    std::optional<Stage> stage;  // as its name tells
    bool is_folder;
  };

  Listing(const Files& files, const std::string& folder, FileSystem::NameFilter is_wanted);

  // In a fixed order, with the stages of a program side by side.
  std::span<const Entry> entries();
  // Those whose stems fold to the same name as `stem`, in that order.
  std::vector<Entry> with_stem(std::string_view stem);
  std::string_view name(const Entry& entry) const { return {&text_[entry.offset], entry.length}; }

  std::span<const std::string> project_files() const { return project_files_; }
  bool is_ignored() const { return is_ignored_; }   // by searches
  std::error_code error() const { return error_; }  // if it could not be read

 private:
  std::string_view key(const Entry& entry) const {
    return {&text_[entry.key_offset], entry.key_length};
  }
  void classify(Entry& entry);
  void sort(std::vector<Entry>& entries) const;

  std::string text_;
  std::vector<Entry> entries_;
  bool is_sorted_ = false;
  bool was_asked_ = false;
  std::vector<std::string> project_files_;
  bool is_ignored_ = false;
  std::error_code error_;
};

// Lists folders, each once. A walk forgets those that it has left, so a large tree takes no more
// memory than its largest folder.
class Folders {
 public:
  struct Visitor {
    std::function<bool(const std::string& folder)> enters;
    std::function<void(const std::string& path, std::optional<Stage>)> file;
    std::function<void(const std::string& folder, std::error_code)> unreadable;  // may be empty
  };

  using Listings = std::unordered_map<std::string, std::shared_ptr<Listing>>;  // by absolute path

  // `shared` outlasts this, and keeps the listings for later runs.
  explicit Folders(const Files& files, Listings* shared = nullptr)
      : files_(files), listings_(shared ? *shared : own_listings_) {}
  Folders(const Folders&) = delete;
  Folders& operator=(const Folders&) = delete;

  const Files& files() const { return files_; }

  std::shared_ptr<Listing> list(std::string_view folder);
  // It may have only the project files, and is then not kept.
  std::shared_ptr<const Listing> list_project_files(std::string_view folder);

  // Visits the files below `folder`. It leaves out hidden folders, node_modules, CMake's build
  // folders, those with a file .esslc-ignore, and links to folders.
  void walk(const std::string& folder, const Visitor& visitor);

 private:
  void walk(const std::string& folder, Listing& listing, const Visitor& visitor);

  const Files& files_;
  Listings own_listings_;
  Listings& listings_;
};

}  // namespace esslc::project
