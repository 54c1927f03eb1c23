#pragma once

#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <utility>

#include "translator/project/base/paths.h"
#include "translator/project/file_system.h"

namespace esslc::project {

// A run's way to its files. What goes wrong is thrown as a Failure.
class Files : public Paths {
 public:
  using Observer = std::function<void(const std::string& path, const FileStatus& status)>;

  using Paths::Paths;

  std::optional<FileStatus> status(const std::string& path) const { return system().status(path); }
  bool is_regular_file(const std::string& path) const;

  // From now on `observer` is told of each input that is read, on one thread at a time.
  void observe_inputs(Observer observer) { observer_ = std::move(observer); }
  // For an input that the run depends on, but does not read through this.
  void note_input(const std::string& path) const;

  std::string read(const std::string& path) const;
  // For a file that is no input, such as an earlier output. Nothing if it cannot be read.
  std::optional<std::string_view> peek(const std::string& path, const FileStatus& status,
                                       std::string& buffer) const;
  FileStatus write(const std::string& path, std::string_view bytes) const;

 private:
  friend class FileReader;

  void note_input(const std::string& path, const FileStatus& status) const;

  Observer observer_;
  mutable std::mutex observer_mutex_;
};

// Reads inputs, and keeps its buffer from one to the next. A text lasts until the next call.
class FileReader {
 public:
  std::string_view read(const Files& files, const std::string& path);
  std::string_view read(const Files& files, const std::string& name, InputFile& file);
  FileId id() const { return id_; }  // of the latest file

 private:
  std::string buffer_;
  FileId id_;
};

[[noreturn]] void fail_to_read(std::string_view path, std::error_code cause);
[[noreturn]] void fail_to_write(std::string_view path, std::error_code cause);

// These run `action`, and blame `path` for an error of the file system.
template <typename Action>
decltype(auto) reading(std::string_view path, const Action& action) {
  try {
    return action();
  } catch (const std::system_error& error) {
    fail_to_read(path, error.code());
  }
}

template <typename Action>
decltype(auto) writing(std::string_view path, const Action& action) {
  try {
    return action();
  } catch (const std::system_error& error) {
    fail_to_write(path, error.code());
  }
}

}  // namespace esslc::project
