#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdlib>
#include <memory>

#include "translator/tools/cli/platform/platform.h"

namespace esslc::cli::platform {
namespace {

using project::FileKind;

const char* or_current(const std::string& path) { return path.empty() ? "." : path.c_str(); }

FileStatus convert(const struct stat& file) {
#ifdef __APPLE__
  const timespec modified = file.st_mtimespec;
#else
  const timespec modified = file.st_mtim;
#endif
  return {.id = {static_cast<std::uint64_t>(file.st_dev), static_cast<std::uint64_t>(file.st_ino)},
          .kind = S_ISREG(file.st_mode)   ? FileKind::regular
                  : S_ISDIR(file.st_mode) ? FileKind::folder
                                          : FileKind::other,
          .size = static_cast<std::uint64_t>(file.st_size),
          .modified = modified.tv_sec * std::int64_t{1'000'000} + modified.tv_nsec / 1000,
          .has_hard_links = file.st_nlink > 1};
}

std::FILE* standard_stream_on(const struct stat& file) {
  for (std::FILE* stream : {stdout, stderr}) {
    const auto own = status(fileno(stream));
    if (own && own->id == convert(file).id) return stream;
  }
  return nullptr;
}

FileKind kind_of(DIR* folder, const dirent& entry) {
  if (entry.d_type == DT_REG) return FileKind::regular;
  if (entry.d_type == DT_DIR) return FileKind::folder;
  struct stat file{};
  if (fstatat(dirfd(folder), entry.d_name, &file, 0) != 0 || S_ISREG(file.st_mode)) {
    return FileKind::regular;
  }
  fstatat(dirfd(folder), entry.d_name, &file, AT_SYMLINK_NOFOLLOW);
  return S_ISDIR(file.st_mode) ? FileKind::folder : FileKind::other;
}

struct FolderCloser {
  void operator()(DIR* folder) const { closedir(folder); }
};

}  // namespace

std::vector<std::string> start(int argc, char** argv) {
  // Past `ulimit -f`, a write then fails and its temporary file is removed.
  std::signal(SIGXFSZ, SIG_IGN);
  return {argv + 1, argv + argc};
}

int process_id() { return getpid(); }

std::span<const int> termination_signals() {
  static constexpr std::array signals{SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGALRM, SIGXCPU};
  return signals;
}

bool is_terminal(std::FILE* stream) { return isatty(fileno(stream)) != 0; }

bool takes_escape_sequences(std::FILE* stream) {
  const char* terminal = std::getenv("TERM");
  return is_terminal(stream) && (!terminal || std::string_view(terminal) != "dumb");
}

// Linux may queue a new thread behind its busy parent for tens of milliseconds, while other cores
// idle. This moves it to one of those, and then leaves it free again.
void move_to_another_core([[maybe_unused]] std::thread& thread) {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  cpu_set_t others = allowed;
  CPU_CLR(sched_getcpu(), &others);
  pthread_setaffinity_np(thread.native_handle(), sizeof others, &others);
  pthread_setaffinity_np(thread.native_handle(), sizeof allowed, &allowed);
#endif
}

int open(const std::string& path, Opening opening) {
  constexpr std::array<int, 3> flags{O_RDONLY, O_WRONLY | O_CREAT | O_EXCL, O_WRONLY | O_TRUNC};
  return ::open(path.c_str(), flags[static_cast<std::size_t>(opening)] | O_CLOEXEC, 0666);
}

int open_standard_input() { return dup(STDIN_FILENO); }

std::ptrdiff_t read(int file, std::span<char> buffer) {
  return ::read(file, buffer.data(), buffer.size());
}

std::ptrdiff_t write(int file, std::string_view bytes) {
  return ::write(file, bytes.data(), bytes.size());
}

std::optional<FileStatus> status(int file) {
  struct stat found{};
  return fstat(file, &found) == 0 ? std::optional(convert(found)) : std::nullopt;
}

bool close(int file) { return ::close(file) == 0; }

bool inherit_permissions(int file, const std::string& path) {
  struct stat old{};
  if (stat(path.c_str(), &old) == 0) fchmod(file, old.st_mode & 0777);
  return access(path.c_str(), W_OK) == 0;
}

project::PathStyle path_style() { return project::PathStyle::posix; }

std::optional<std::string> current_folder() {
  std::array<char, PATH_MAX> buffer;
  if (!getcwd(buffer.data(), buffer.size())) return std::nullopt;
  return buffer.data();
}

std::optional<FileStatus> status(const std::string& path) {
  struct stat file{};
  if (lstat(or_current(path), &file) != 0) return std::nullopt;
  const bool is_link = S_ISLNK(file.st_mode);
  if (is_link && stat(path.c_str(), &file) != 0) return std::nullopt;
  FileStatus found = convert(file);
  if (found.kind == FileKind::regular &&
      (path.starts_with("/dev/fd/") || (is_link && standard_stream_on(file)))) {
    found.kind = FileKind::other;
  }
  return found;
}

std::FILE* standard_stream_at(const std::string& path) {
  struct stat file{};
  return stat(path.c_str(), &file) == 0 ? standard_stream_on(file) : nullptr;
}

std::optional<std::string> link_target(const std::string& path) {
  std::array<char, PATH_MAX> buffer;
  const ssize_t length = readlink(path.c_str(), buffer.data(), buffer.size());
  if (length < 0) return std::nullopt;
  return std::string(buffer.data(), static_cast<std::size_t>(length));
}

bool list(const std::string& folder, project::FileSystem::NameFilter is_wanted,
          const project::FileSystem::EntryVisitor& visit) {
  const std::unique_ptr<DIR, FolderCloser> stream(opendir(or_current(folder)));
  if (!stream) return false;
  while (const dirent* entry = readdir(stream.get())) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != ".." && is_wanted(name)) visit(name, kind_of(stream.get(), *entry));
  }
  return true;
}

bool make_folder(const std::string& path) { return mkdir(path.c_str(), 0777) == 0; }

bool replace(const std::string& from, const std::string& to) {
  return rename(from.c_str(), to.c_str()) == 0;
}

bool touch(const std::string& path) { return utimensat(AT_FDCWD, path.c_str(), nullptr, 0) == 0; }

bool remove(const std::string& path) { return unlink(path.c_str()) == 0; }

int lock_folder(const std::string& folder) {
  const int file = ::open(or_current(folder), O_RDONLY | O_CLOEXEC);
  if (file >= 0) flock(file, LOCK_EX);
  return file;
}

}  // namespace esslc::cli::platform
