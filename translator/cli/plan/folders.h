#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <esslc/enums.h>

namespace esslc::cli {

// What is in one folder, in a fixed order, with the stages of a program side by side.
class Listing {
 public:
  struct Entry {
    std::uint32_t offset;
    std::uint16_t length;
    std::uint16_t stem_length;
    std::optional<Stage> stage;  // as its name tells
    bool is_folder;
  };

  // With `stem`, it lists only the names that start with that.
  explicit Listing(const std::string& folder, std::string_view stem = {});

  std::span<const Entry> entries() const { return entries_; }
  std::span<const Entry> with_stem(std::string_view wanted) const;
  std::string_view name(const Entry& entry) const { return {&names_[entry.offset], entry.length}; }
  int error() const { return error_; }  // errno, if it could not be read

 private:
  std::string_view stem(const Entry& entry) const {
    return {&names_[entry.offset], entry.stem_length};
  }

  std::string names_;
  std::vector<Entry> entries_;
  int error_ = 0;
};

// Lists folders, each once. A walk forgets those that it has left, so a large tree takes no more
// memory than its largest folder.
class Folders {
 public:
  struct Visitor {
    std::function<bool(const std::string& folder)> enters;
    std::function<void(const std::string& path, std::optional<Stage>)> file;
    std::function<void(const std::string& folder)> unreadable;  // with errno set
  };

  // At least the entries with that stem.
  std::shared_ptr<const Listing> around(const std::string& folder, std::string_view stem);

  // Visits the files below `folder`. It leaves out hidden folders, node_modules, CMake's build
  // folders and links to folders.
  void walk(const std::string& folder, const Visitor& visitor);

 private:
  std::shared_ptr<const Listing> list(const std::string& folder);
  void walk(const std::string& folder, const Listing& listing, const Visitor& visitor);

  std::unordered_map<std::string, std::shared_ptr<const Listing>> listings_;
  bool is_first_look_ = true;
};

}  // namespace esslc::cli
