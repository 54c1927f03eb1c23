#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <thread>
#include <vector>

#include "translator/project/file_system.h"

// All that the command needs beyond standard C++. posix.cpp and windows.cpp each supply it, as
// the npm package does for Node. Paths are UTF-8, and a call that fails says why in errno.
namespace esslc::cli::platform {

using project::FileStatus;

// The process

// Makes the standard streams pass bytes as they are, and gives the arguments in UTF-8.
std::vector<std::string> start(int argc, char** argv);
int process_id();
std::span<const int> termination_signals();
bool is_terminal(std::FILE* stream);
bool takes_escape_sequences(std::FILE* stream);
// A hint to start a new thread on a core other than the caller's.
void move_to_another_core(std::thread& thread);

// Files by descriptor, which is negative if the file could not be opened

enum class Opening : std::uint8_t { read, create_new, overwrite };

int open(const std::string& path, Opening opening);
int open_standard_input();
std::ptrdiff_t read(int file, std::span<char> buffer);
std::ptrdiff_t write(int file, std::string_view bytes);
std::optional<FileStatus> status(int file);
bool close(int file);
// Prepares `file` to stand in for the one at `path`, if the user may write to that.
bool inherit_permissions(int file, const std::string& path);

// Files by path

project::PathStyle path_style();
std::optional<std::string> current_folder();
// A path such as /dev/stdout or /dev/fd/3 is a stream, whatever it leads to.
std::optional<FileStatus> status(const std::string& path);
std::FILE* standard_stream_at(const std::string& path);  // stdout, stderr or null
std::optional<std::string> link_target(const std::string& path);
bool list(const std::string& folder, project::FileSystem::NameFilter is_wanted,
          const project::FileSystem::EntryVisitor& visit);
bool make_folder(const std::string& path);
bool replace(const std::string& from, const std::string& to);  // in one step
bool touch(const std::string& path);
bool remove(const std::string& path);
// Waits until no other process has the folder's lock. Closing the descriptor gives it up.
int lock_folder(const std::string& folder);

}  // namespace esslc::cli::platform
