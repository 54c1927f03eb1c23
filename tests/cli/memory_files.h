#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <string>
#include <system_error>
#include <utility>

#include "translator/project/base/digest.h"
#include "translator/project/base/paths.h"
#include "translator/project/file_system.h"

namespace esslc::test {

// A file system in a map, by absolute path. Reading a file whose name has "huge" runs out of
// memory.
class MemoryFiles final : public project::FileSystem {
 public:
  using FileKind = project::FileKind;
  using FileStatus = project::FileStatus;

  explicit MemoryFiles(std::string current = "/game/") : current_(std::move(current)) {}

  std::map<std::string, std::string> files;

  project::PathStyle path_style() const override {
    return current_.starts_with('/') ? project::PathStyle::posix : project::PathStyle::windows;
  }

  std::string current_folder() override { return current_; }

  std::optional<FileStatus> status(const std::string& path) override {
    const std::string name = whole(path);
    const project::FileId id{0, project::digest_of(name)};
    if (files.contains(name)) return FileStatus{id, FileKind::regular, files[name].size()};
    const std::string folder = project::Paths(*this).tidy_folder(name);
    const auto inside = files.lower_bound(folder);
    if (inside == files.end() || !inside->first.starts_with(folder)) return std::nullopt;
    return FileStatus{id, FileKind::folder};
  }

  void list(const std::string& folder, NameFilter is_wanted, const EntryVisitor& visit) override {
    const std::string start = project::Paths(*this).tidy_folder(whole(folder));
    std::set<std::string> seen;
    for (const auto& [path, text] : files) {
      if (!path.starts_with(start)) continue;
      const std::size_t slash = path.find('/', start.size());
      const std::string name = path.substr(start.size(), slash - start.size());
      if (is_wanted(name) && seen.insert(name).second) {
        visit(name, slash == path.npos ? FileKind::regular : FileKind::folder);
      }
    }
  }

  std::unique_ptr<project::InputFile> open(const std::string& path) override {
    const auto found = files.find(whole(path));
    if (found == files.end()) {
      throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory));
    }
    if (path.find("huge") != path.npos) throw std::bad_alloc();
    return std::make_unique<Input>(found->second, *status(path));
  }

  std::unique_ptr<project::OutputFile> create(const std::string& path) override {
    return std::make_unique<Output>(*this, whole(path));
  }

  void touch(const std::string&) override {}
  void remove(const std::string& path) override { files.erase(whole(path)); }

 private:
  struct Input final : project::InputFile {
    Input(std::string_view text, FileStatus status) : rest(text), facts(status) {}

    FileStatus status() const override { return facts; }
    std::size_t read(std::span<char> buffer) override {
      const std::size_t count = rest.copy(buffer.data(), buffer.size());
      rest.remove_prefix(count);
      return count;
    }

    std::string_view rest;
    FileStatus facts;
  };

  struct Output final : project::OutputFile {
    Output(MemoryFiles& system, std::string name) : owner(system), path(std::move(name)) {}

    void write(std::string_view bytes) override { text += bytes; }
    FileStatus commit() override {
      owner.files[path] = text;
      return *owner.status(path);
    }

    MemoryFiles& owner;
    std::string path;
    std::string text;
  };

  std::string whole(const std::string& path) { return project::Paths(*this).join(current_, path); }

  std::string current_;
};

}  // namespace esslc::test
