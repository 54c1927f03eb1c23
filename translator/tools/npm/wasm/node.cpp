// The command's platform in Node. src/system.ts does the calls.

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdlib>

#include "translator/project/base/text.h"
#include "translator/tools/cli/platform/platform.h"
#include "translator/tools/cli/signals.h"
#include "translator/tools/npm/wasm/channel.h"

// As `putStatus` in src/system.ts writes it.
struct NodeStatus {
  std::uint64_t device, number, kind, size, modified, link_count;
};

// A path ends in a zero byte. A call that fails gives the negative of an errno. One that has a
// string to give leaves it in the channel.
ESSLC_IMPORT("processId") int js_process_id();
ESSLC_IMPORT("isWindows") bool js_is_windows();
ESSLC_IMPORT("isTerminal") bool js_is_terminal(int file);
ESSLC_IMPORT("delayTermination") void js_delay_termination();
ESSLC_IMPORT("open") int js_open(const char* path, esslc::cli::platform::Opening opening);
ESSLC_IMPORT("read") int js_read(int file, char* room, std::size_t size);
ESSLC_IMPORT("write") int js_write(int file, const char* bytes, std::size_t size);
ESSLC_IMPORT("fileStatus") int js_file_status(int file, NodeStatus* status);
ESSLC_IMPORT("close") int js_close(int file);
ESSLC_IMPORT("inheritPermissions") int js_inherit_permissions(int file, const char* path);
ESSLC_IMPORT("currentFolder") int js_current_folder();
ESSLC_IMPORT("status") int js_status(const char* path, NodeStatus* status);
ESSLC_IMPORT("linkTarget") int js_link_target(const char* path);
ESSLC_IMPORT("list") int js_list(const char* folder);
ESSLC_IMPORT("makeFolder") int js_make_folder(const char* path);
ESSLC_IMPORT("replace") int js_replace(const char* from, const char* to);
ESSLC_IMPORT("touch") int js_touch(const char* path);
ESSLC_IMPORT("remove") int js_remove(const char* path);
ESSLC_IMPORT("lockFolder") int js_lock_folder(const char* folder);

// The C library has no files of its own here, so what would be spooled stays in memory.
extern "C" std::FILE* tmpfile() { return nullptr; }

namespace esslc::cli {

// Node runs no handler while a module is running, so a signal waits for the end of the run.
DelayedTermination::DelayedTermination() { js_delay_termination(); }
DelayedTermination::~DelayedTermination() = default;

namespace platform {
namespace {

int with_errno(int result) {
  if (result < 0) errno = -result;
  return result < 0 ? -1 : result;
}

bool succeeded(int result) { return with_errno(result) >= 0; }

std::optional<std::string> string_from(int result) {
  return succeeded(result) ? std::optional(npm::receive()) : std::nullopt;
}

std::optional<FileStatus> status_from(int result, const NodeStatus& status) {
  if (!succeeded(result)) return std::nullopt;
  return FileStatus{.id = {status.device, status.number},
                    .kind = static_cast<project::FileKind>(status.kind),
                    .size = status.size,
                    .modified = static_cast<std::int64_t>(status.modified),
                    .has_hard_links = status.link_count > 1};
}

}  // namespace

std::vector<std::string> start(int argc, char**) {
  // Emscripten's C library would write each line by itself, even to a pipe.
  static std::array<char, std::size_t{64} << 10> buffer;
  if (!is_terminal(stdout)) std::setvbuf(stdout, buffer.data(), _IOFBF, buffer.size());
  std::vector<std::string> arguments(static_cast<std::size_t>(argc - 1));
  for (std::string& argument : arguments) argument = npm::receive();
  return arguments;
}

int process_id() { return js_process_id(); }

bool is_terminal(std::FILE* stream) { return js_is_terminal(fileno(stream)); }

bool takes_escape_sequences(std::FILE* stream) {
  const char* terminal = std::getenv("TERM");
  return is_terminal(stream) && (!terminal || std::string_view(terminal) != "dumb");
}

int open(const std::string& path, Opening opening) {
  return with_errno(js_open(path.c_str(), opening));
}

int open_standard_input() { return 0; }

std::ptrdiff_t read(int file, std::span<char> buffer) {
  return with_errno(js_read(file, buffer.data(), buffer.size()));
}

std::ptrdiff_t write(int file, std::string_view bytes) {
  return with_errno(js_write(file, bytes.data(), bytes.size()));
}

std::optional<FileStatus> status(int file) {
  NodeStatus found{};
  return status_from(js_file_status(file, &found), found);
}

bool close(int file) { return file == open_standard_input() || succeeded(js_close(file)); }

bool inherit_permissions(int file, const std::string& path) {
  return succeeded(js_inherit_permissions(file, path.c_str()));
}

project::PathStyle path_style() {
  return js_is_windows() ? project::PathStyle::windows : project::PathStyle::posix;
}

std::optional<std::string> current_folder() { return string_from(js_current_folder()); }

std::optional<FileStatus> status(const std::string& path) {
  NodeStatus found{};
  std::optional<FileStatus> file = status_from(js_status(path.c_str(), &found), found);
  if (file && file->kind == project::FileKind::regular &&
      (path.starts_with("/dev/fd/") || standard_stream_at(path))) {
    file->kind = project::FileKind::other;
  }
  return file;
}

std::FILE* standard_stream_at(const std::string& path) {
  if (path == "/dev/stdout" || path == "/dev/fd/1") return stdout;
  return path == "/dev/stderr" || path == "/dev/fd/2" ? stderr : nullptr;
}

std::optional<std::string> link_target(const std::string& path) {
  return string_from(js_link_target(path.c_str()));
}

// Each entry comes as the digit of its FileKind, its name and a slash.
bool list(const std::string& folder, project::FileSystem::NameFilter is_wanted,
          const project::FileSystem::EntryVisitor& visit) {
  const std::optional<std::string> entries = string_from(js_list(folder.c_str()));
  if (!entries) return false;
  for (std::string_view rest = *entries; !rest.empty();) {
    const std::string_view entry = project::take_until(rest, '/');
    const std::string_view name = entry.substr(1);
    if (is_wanted(name)) visit(name, static_cast<project::FileKind>(entry[0] - '0'));
  }
  return true;
}

bool make_folder(const std::string& path) { return succeeded(js_make_folder(path.c_str())); }

bool replace(const std::string& from, const std::string& to) {
  return succeeded(js_replace(from.c_str(), to.c_str()));
}

bool touch(const std::string& path) { return succeeded(js_touch(path.c_str())); }

bool remove(const std::string& path) { return succeeded(js_remove(path.c_str())); }

int lock_folder(const std::string& folder) { return with_errno(js_lock_folder(folder.c_str())); }

}  // namespace platform
}  // namespace esslc::cli
