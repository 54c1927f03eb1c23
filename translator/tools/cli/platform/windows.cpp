#ifdef _WIN32

// clang-format off
#include <windows.h>
#include <shellapi.h>
// clang-format on
#include <fcntl.h>
#include <io.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <memory>

#include "translator/tools/cli/platform/platform.h"

namespace esslc::cli::platform {
namespace {

using project::FileKind;

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
constexpr std::size_t largest_transfer = std::size_t{1} << 30;
constexpr std::size_t longest_plain_path = MAX_PATH - 13;  // a folder leaves room for a short name
// A virus scanner or another run may hold a file for a moment.
constexpr int most_attempts = 100;
constexpr DWORD milliseconds_between_attempts = 10;

std::string narrow(std::wstring_view text) {
  std::string bytes(text.size() * 3, '\0');
  bytes.resize(WideCharToMultiByte(CP_UTF8, 0, text.data(), static_cast<int>(text.size()),
                                   bytes.data(), static_cast<int>(bytes.size()), nullptr, nullptr));
  return bytes;
}

// Calls a function of the kind that fills a buffer, or else gives the size that it needs.
template <typename Fill>
std::wstring filled_by(const Fill& fill) {
  std::wstring text(fill(nullptr, 0), L'\0');
  text.resize(fill(text.data(), static_cast<DWORD>(text.size())));
  return text;
}

// A long path needs the prefix \\?\, and that takes only a full one.
std::wstring native(const std::string& path) {
  if (path.empty()) return native(".");
  std::wstring wide(path.size(), L'\0');
  wide.resize(MultiByteToWideChar(CP_UTF8, 0, path.data(), static_cast<int>(path.size()),
                                  wide.data(), static_cast<int>(wide.size())));
  const std::wstring full = filled_by([&](wchar_t* text, DWORD size) {
    return GetFullPathNameW(wide.c_str(), size, text, nullptr);
  });
  if (full.size() < longest_plain_path || full.starts_with(LR"(\\?\)")) return full;
  return full.starts_with(LR"(\\)") ? LR"(\\?\UNC)" + full.substr(1) : LR"(\\?\)" + full;
}

bool succeeded(BOOL result) {
  if (result) return true;
  switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND: errno = ENOENT; break;
    case ERROR_FILE_EXISTS:
    case ERROR_ALREADY_EXISTS: errno = EEXIST; break;
    case ERROR_ACCESS_DENIED: errno = EACCES; break;
    case ERROR_SHARING_VIOLATION: errno = EBUSY; break;
    case ERROR_DISK_FULL: errno = ENOSPC; break;
    case ERROR_INVALID_NAME: errno = EINVAL; break;
    default: errno = EIO;
  }
  return false;
}

template <typename Attempt>
bool patiently(const Attempt& attempt) {
  for (int attempts = 1; !attempt(); ++attempts) {
    if ((errno != EACCES && errno != EBUSY) || attempts == most_attempts) return false;
    Sleep(milliseconds_between_attempts);
  }
  return true;
}

struct HandleCloser {
  void operator()(HANDLE handle) const { CloseHandle(handle); }
};
using Handle = std::unique_ptr<void, HandleCloser>;

Handle open_handle(const std::string& path, DWORD access, DWORD disposition = OPEN_EXISTING,
                   DWORD flags = FILE_FLAG_BACKUP_SEMANTICS, DWORD sharing = share_all) {
  HANDLE handle =
      CreateFileW(native(path).c_str(), access, sharing, nullptr, disposition, flags, nullptr);
  return Handle(succeeded(handle != INVALID_HANDLE_VALUE) ? handle : nullptr);
}

int descriptor_for(Handle handle) {
  return handle ? _open_osfhandle(reinterpret_cast<std::intptr_t>(handle.release()), 0) : -1;
}

HANDLE handle_of(int file) { return reinterpret_cast<HANDLE>(_get_osfhandle(file)); }

std::uint64_t whole(DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; }

std::optional<FileStatus> status_of(HANDLE handle) {
  if (GetFileType(handle) != FILE_TYPE_DISK) return FileStatus();
  BY_HANDLE_FILE_INFORMATION file;
  if (!succeeded(GetFileInformationByHandle(handle, &file))) return std::nullopt;
  const bool is_folder = (file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
  const FILETIME time = file.ftLastWriteTime;
  return FileStatus{
      .id = {file.dwVolumeSerialNumber, whole(file.nFileIndexHigh, file.nFileIndexLow)},
      .kind = is_folder ? FileKind::folder : FileKind::regular,
      .size = whole(file.nFileSizeHigh, file.nFileSizeLow),
      .modified = static_cast<std::int64_t>(whole(time.dwHighDateTime, time.dwLowDateTime)),
      .has_hard_links = file.nNumberOfLinks > 1};
}

// A symbolic link or a junction. A file kept in the cloud is a reparse point too, but no link.
bool is_link(DWORD attributes, DWORD tag) {
  return (attributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && IsReparseTagNameSurrogate(tag);
}

struct SearchCloser {
  void operator()(HANDLE search) const { FindClose(search); }
};

}  // namespace

std::vector<std::string> start(int, char**) {
  for (std::FILE* stream : {stdin, stdout, stderr}) _setmode(_fileno(stream), _O_BINARY);
  SetConsoleOutputCP(CP_UTF8);
  int count = 0;
  wchar_t** const words = CommandLineToArgvW(GetCommandLineW(), &count);
  std::vector<std::string> arguments;
  for (int i = 1; i < count; ++i) arguments.push_back(narrow(words[i]));
  LocalFree(words);
  return arguments;
}

int process_id() { return static_cast<int>(GetCurrentProcessId()); }

std::span<const int> termination_signals() {
  static constexpr std::array signals{SIGINT, SIGBREAK, SIGTERM};
  return signals;
}

bool is_terminal(std::FILE* stream) {
  DWORD mode = 0;
  return GetConsoleMode(handle_of(_fileno(stream)), &mode) != 0;
}

bool takes_escape_sequences(std::FILE* stream) {
  HANDLE console = handle_of(_fileno(stream));
  DWORD mode = 0;
  return GetConsoleMode(console, &mode) &&
         SetConsoleMode(console, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

void move_to_another_core(std::thread&) {}

int open(const std::string& path, Opening opening) {
  return descriptor_for(open_handle(
      path, opening == Opening::read ? GENERIC_READ : GENERIC_WRITE | FILE_READ_ATTRIBUTES,
      opening == Opening::create_new ? CREATE_NEW : OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL));
}

int open_standard_input() { return _dup(_fileno(stdin)); }

std::ptrdiff_t read(int file, std::span<char> buffer) {
  return _read(file, buffer.data(),
               static_cast<unsigned>(std::min(buffer.size(), largest_transfer)));
}

std::ptrdiff_t write(int file, std::string_view bytes) {
  return _write(file, bytes.data(),
                static_cast<unsigned>(std::min(bytes.size(), largest_transfer)));
}

std::optional<FileStatus> status(int file) { return status_of(handle_of(file)); }

bool close(int file) { return _close(file) == 0; }

// A new file takes its permissions from its folder.
bool inherit_permissions(int, const std::string& path) {
  errno = EACCES;
  return (GetFileAttributesW(native(path).c_str()) & FILE_ATTRIBUTE_READONLY) == 0;
}

project::PathStyle path_style() { return project::PathStyle::windows; }

std::optional<std::string> current_folder() {
  return narrow(
      filled_by([](wchar_t* text, DWORD size) { return GetCurrentDirectoryW(size, text); }));
}

std::optional<FileStatus> status(const std::string& path) {
  const Handle file = open_handle(path, FILE_READ_ATTRIBUTES);
  return file ? status_of(file.get()) : std::nullopt;
}

std::FILE* standard_stream_at(const std::string&) { return nullptr; }

std::optional<std::string> link_target(const std::string& path) {
  WIN32_FIND_DATAW entry;
  HANDLE search = FindFirstFileW(native(path).c_str(), &entry);
  if (search == INVALID_HANDLE_VALUE) return std::nullopt;
  FindClose(search);
  const Handle file =
      is_link(entry.dwFileAttributes, entry.dwReserved0) ? open_handle(path, 0) : nullptr;
  if (!file) return std::nullopt;
  return narrow(filled_by([&](wchar_t* text, DWORD size) {
    return GetFinalPathNameByHandleW(file.get(), text, size, 0);
  }));
}

bool list(const std::string& folder, project::FileSystem::NameFilter is_wanted,
          const project::FileSystem::EntryVisitor& visit) {
  WIN32_FIND_DATAW entry;
  HANDLE first = FindFirstFileW(native(folder + '*').c_str(), &entry);
  if (first == INVALID_HANDLE_VALUE) return succeeded(GetLastError() == ERROR_FILE_NOT_FOUND);
  const std::unique_ptr<void, SearchCloser> search(first);
  do {
    const std::string name = narrow(entry.cFileName);
    if (name == "." || name == ".." || !is_wanted(name)) continue;
    if ((entry.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) == 0) {
      visit(name, FileKind::regular);
    } else {
      visit(name, is_link(entry.dwFileAttributes, entry.dwReserved0) ? FileKind::other
                                                                     : FileKind::folder);
    }
  } while (FindNextFileW(search.get(), &entry));
  return true;
}

bool make_folder(const std::string& path) {
  return succeeded(CreateDirectoryW(native(path).c_str(), nullptr));
}

bool replace(const std::string& from, const std::string& to) {
  return patiently([&] {
    return succeeded(
        MoveFileExW(native(from).c_str(), native(to).c_str(), MOVEFILE_REPLACE_EXISTING));
  });
}

bool touch(const std::string& path) {
  FILETIME now;
  GetSystemTimeAsFileTime(&now);
  const Handle file = open_handle(path, FILE_WRITE_ATTRIBUTES);
  return file && succeeded(SetFileTime(file.get(), nullptr, nullptr, &now));
}

bool remove(const std::string& path) { return succeeded(DeleteFileW(native(path).c_str())); }

// The lock is a file that only one process can have open, and that goes when it is closed.
int lock_folder(const std::string& folder) {
  Handle lock;
  const auto take = [&] {
    lock = open_handle(folder + ".esslc-lock", GENERIC_WRITE, OPEN_ALWAYS,
                       FILE_FLAG_DELETE_ON_CLOSE, 0);
    return lock != nullptr;
  };
  while (!patiently(take) && errno == EBUSY) {
  }
  return descriptor_for(std::move(lock));
}

}  // namespace esslc::cli::platform

#endif
