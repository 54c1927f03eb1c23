#include "translator/cli/base/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "translator/cli/base/paths.h"
#include "translator/cli/base/problem.h"

namespace esslc::cli {
namespace {

constexpr std::size_t largest_file = std::size_t{64} << 20;
constexpr int most_links_followed = 40;

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() {
    const int earlier_error = errno;
    if (is_open()) close();
    errno = earlier_error;
  }

  bool is_open() const { return number_ >= 0; }
  int number() const { return number_; }
  bool close() { return ::close(std::exchange(number_, -1)) == 0; }

  bool write(std::string_view bytes) const {
    while (!bytes.empty()) {
      const ssize_t count = ::write(number_, bytes.data(), bytes.size());
      if (count < 0) return false;
      bytes.remove_prefix(static_cast<std::size_t>(count));
    }
    return true;
  }

 private:
  int number_;
};

FileId id_of(const struct stat& status) {
  return {static_cast<std::uint64_t>(status.st_dev), static_cast<std::uint64_t>(status.st_ino)};
}

std::string last_error() { return std::generic_category().message(errno); }

void refuse_if_too_large(std::string_view path, std::size_t size) {
  if (size <= largest_file) return;
  fail(Problem::file_too_large, path,
       fmt::format("the file is larger than the limit of {} MiB", largest_file >> 20));
}

std::FILE* standard_stream_on(const struct stat& file) {
  for (std::FILE* stream : {stdout, stderr}) {
    struct stat status{};
    if (fstat(fileno(stream), &status) == 0 && id_of(status) == id_of(file)) return stream;
  }
  return nullptr;
}

// The file that a link names, whether or not it exists.
std::string follow_links(std::string path) {
  std::array<char, PATH_MAX> buffer;
  for (int links = 0; links < most_links_followed; ++links) {
    const ssize_t length = readlink(path.c_str(), buffer.data(), buffer.size());
    if (length < 0) break;
    path = join(folder_of(path), {buffer.data(), static_cast<std::size_t>(length)});
  }
  return path;
}

bool make_folders(std::string_view folder) {
  for (std::size_t end = 1; end < folder.size(); ++end) {
    if (folder[end] != '/') continue;
    const std::string path(folder.substr(0, end));
    if (!status_of_file(path) && mkdir(path.c_str(), 0777) != 0 && errno != EEXIST) return false;
  }
  return true;
}

int create_beside(std::string_view path, std::string& temporary) {
  const auto create = [&] {
    for (int attempt = 0;; ++attempt) {
      temporary = fmt::format("{}.esslc-{}-{}.tmp", folder_of(path), getpid(), attempt);
      const int number = open(temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
      if (number >= 0 || errno != EEXIST) return number;
    }
  };
  const int number = create();
  if (number >= 0 || errno != ENOENT) return number;
  return make_folders(folder_of(path)) ? create() : -1;
}

bool replace(const std::string& path, std::string_view bytes, std::optional<mode_t> mode) {
  std::string temporary;
  Descriptor file(create_beside(path, temporary));
  if (!file.is_open()) return false;
  if (mode) fchmod(file.number(), *mode & 0777);
  if (file.write(bytes) && file.close() && rename(temporary.c_str(), path.c_str()) == 0) {
    return true;
  }
  const int cause = errno;
  unlink(temporary.c_str());
  errno = cause;
  return false;
}

// Replacing a file costs several times as much as making one: ext4 starts to write it to disk.
bool touch_if_same(const std::string& path, const struct stat& status, std::string_view bytes) {
  if (std::cmp_not_equal(status.st_size, bytes.size())) return false;
  const Descriptor file(open(path.c_str(), O_RDWR | O_CLOEXEC));
  std::string held(bytes.size(), '\0');
  return file.is_open() && ::read(file.number(), held.data(), held.size()) == status.st_size &&
         held == bytes && futimens(file.number(), nullptr) == 0;
}

bool write_in_place(const std::string& path, std::string_view bytes) {
  Descriptor file(open(path.c_str(), O_WRONLY | O_TRUNC | O_CLOEXEC));
  return file.is_open() && file.write(bytes) && file.close();
}

bool try_to_write(const std::string& path, std::string_view bytes) {
  struct stat status{};
  if (lstat(path.c_str(), &status) != 0) return replace(path, bytes, std::nullopt);
  const bool is_link = S_ISLNK(status.st_mode);
  if (is_link && stat(path.c_str(), &status) != 0) {
    return errno == ENOENT && replace(follow_links(path), bytes, std::nullopt);
  }
  // /dev/stdout may lead to a file that the shell has opened to append to.
  if (std::FILE* stream = is_link ? standard_stream_on(status) : nullptr) {
    write_to(stream, bytes);
    return true;
  }
  if (!S_ISREG(status.st_mode) || path.starts_with("/dev/fd/")) return write_in_place(path, bytes);
  if (touch_if_same(path, status, bytes)) return true;
  return access(path.c_str(), W_OK) == 0 &&
         replace(is_link ? follow_links(path) : path, bytes, status.st_mode);
}

std::string_view stream_name(std::FILE* stream) {
  return stream == stdout ? "<stdout>" : "<stderr>";
}

}  // namespace

std::optional<FileStatus> status_of_file(const std::string& path) {
  struct stat status{};
  if (stat(path.empty() ? "." : path.c_str(), &status) != 0) return std::nullopt;
  if (S_ISREG(status.st_mode)) return FileStatus{id_of(status), FileKind::regular};
  return FileStatus{id_of(status), S_ISDIR(status.st_mode) ? FileKind::folder : FileKind::other};
}

bool is_regular_file(const std::string& path) {
  const auto status = status_of_file(path);
  return status && status->kind == FileKind::regular;
}

std::string_view FileReader::read(const std::string& path) {
  const Descriptor file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat status{};
  if (!file.is_open() || fstat(file.number(), &status) != 0) fail_to_read(path);
  id_ = id_of(status);
  const std::size_t expected = S_ISREG(status.st_mode) ? status.st_size : 0;
  refuse_if_too_large(path, expected);
  if (buffer_.size() <= expected) buffer_.resize(std::max<std::size_t>(expected + 1, 4096));
  for (std::size_t size = 0;;) {
    const ssize_t count = ::read(file.number(), buffer_.data() + size, buffer_.size() - size);
    if (count < 0) fail_to_read(path);
    size += static_cast<std::size_t>(count);
    if (count == 0 || size == expected) return {buffer_.data(), size};
    refuse_if_too_large(path, size);
    if (size == buffer_.size()) buffer_.resize(std::min(size * 2, largest_file + 1));
  }
}

std::string read_file(const std::string& path) { return std::string(FileReader().read(path)); }

void write_file(const std::string& path, std::string_view bytes) {
  if (!try_to_write(path, bytes)) fail_to_write(path);
}

void write_to(std::FILE* stream, std::string_view bytes) {
  if (bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size()) return;
  if (stream != stderr) fail_to_write(stream_name(stream));
}

void flush(std::FILE* stream) {
  if (std::fflush(stream) != 0) fail_to_write(stream_name(stream));
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool is_interactive() {
  const char* terminal = std::getenv("TERM");
  return is_terminal(stderr) && (!terminal || std::string_view(terminal) != "dumb");
}

void fail_to_read(std::string_view path) {
  fail(Problem::unreadable_file, path, "cannot be read: " + last_error());
}

void fail_to_write(std::string_view path) {
  fail(Problem::unwritable_file, path, "cannot be written: " + last_error());
}

}  // namespace esslc::cli
