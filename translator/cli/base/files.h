#pragma once

#include <compare>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

// The file system, with as few calls as each job allows. What goes wrong is thrown as a Failure.
namespace esslc::cli {

// The same for every path that leads to one file.
struct FileId {
  std::uint64_t device = 0;
  std::uint64_t inode = 0;

  auto operator<=>(const FileId&) const = default;
};

enum class FileKind : std::uint8_t { regular, folder, other };

struct FileStatus {
  FileId id;
  FileKind kind = FileKind::other;
};

// Follows symbolic links.
std::optional<FileStatus> status_of_file(const std::string& path);
bool is_regular_file(const std::string& path);

// Keeps its buffer from one file to the next.
class FileReader {
 public:
  // The text lasts until the next call. The path "-" is standard input.
  std::string_view read(const std::string& path);
  FileId id() const { return id_; }  // of the latest file

 private:
  std::string buffer_;
  FileId id_;
};

std::string read_file(const std::string& path);

// Makes the folders on the way, and replaces the file in one step, so that it is never seen half
// written. One that holds these bytes already only gets a new time. A symbolic link stays one, and
// a device or a pipe is just written to.
void write_file(const std::string& path, std::string_view bytes);

// For standard output and standard error.
void write_to(std::FILE* stream, std::string_view bytes);
void flush(std::FILE* stream);
bool is_terminal(std::FILE* stream);
bool is_interactive();  // standard error is a terminal that takes escape sequences

// Reports errno.
[[noreturn]] void fail_to_read(std::string_view path);
[[noreturn]] void fail_to_write(std::string_view path);

}  // namespace esslc::cli
