#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace esslc::project {

// The same for every path that leads to one file.
struct FileId {
  std::uint64_t device = 0;
  std::uint64_t number = 0;

  bool operator==(const FileId&) const = default;
};

// `other` is a stream, such as a pipe or a device: it is read once, and written to in place.
enum class FileKind : std::uint8_t { regular, folder, other };

struct FileStatus {
  FileId id;
  FileKind kind = FileKind::other;
  std::uint64_t size = 0;
  std::int64_t modified = 0;  // in any unit that grows with time
  bool has_hard_links = false;
};

// Windows also has backslashes, drive letters and //server/share.
enum class PathStyle : std::uint8_t { posix, windows };

class ByteSource {
 public:
  virtual ~ByteSource() = default;

  // Gives the number of bytes read, which is 0 only at the end.
  virtual std::size_t read(std::span<char> buffer) = 0;
};

class InputFile : public ByteSource {
 public:
  virtual FileStatus status() const = 0;
};

// Until it is committed, its path keeps what it held before.
class OutputFile {
 public:
  virtual ~OutputFile() = default;

  virtual void write(std::string_view bytes) = 0;
  virtual FileStatus commit() = 0;
};

// It has no name, and is written whole before it is read.
class TemporaryFile : public ByteSource {
 public:
  virtual void write(std::string_view bytes) = 0;
  virtual void rewind() = 0;
};

// All that a run knows of files. Paths are UTF-8 with `/` between folders, and the empty path is
// the current folder. A call that fails throws std::system_error. Under a scheduler with threads,
// `status`, `link_target`, `list` and `open` are called from several at once.
class FileSystem {
 public:
  using NameFilter = bool (*)(std::string_view name);
  using EntryVisitor = std::function<void(std::string_view name, FileKind kind)>;

  virtual ~FileSystem() = default;

  virtual PathStyle path_style() const { return PathStyle::posix; }
  virtual std::string current_folder() = 0;

  // Follows symbolic links. Nothing if there is no such file.
  virtual std::optional<FileStatus> status(const std::string& path) = 0;
  // Nothing unless the path names a symbolic link.
  virtual std::optional<std::string> link_target(const std::string&) { return std::nullopt; }
  // The entries whose names are wanted, in any order. A link to a folder is `other`, and a broken
  // link `regular`, so that it is reported.
  virtual void list(const std::string& folder, NameFilter is_wanted, const EntryVisitor& visit) = 0;

  virtual std::unique_ptr<InputFile> open(const std::string& path) = 0;
  // Makes the folders on the way.
  virtual std::unique_ptr<OutputFile> create(const std::string& path) = 0;
  virtual void touch(const std::string& path) = 0;
  virtual void remove(const std::string& path) = 0;

  // Null if there is no room for one; what it would hold then stays in memory.
  virtual std::unique_ptr<TemporaryFile> create_temporary() { return nullptr; }
  // Runs `action` while no other process does so for this folder.
  virtual void exclusively(const std::string& /*folder*/, const std::function<void()>& action) {
    action();
  }
};

}  // namespace esslc::project
