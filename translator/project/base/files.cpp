#include "translator/project/base/files.h"

#include <algorithm>

#include "translator/base/format.h"
#include "translator/project/base/problem.h"

namespace esslc::project {
namespace {

constexpr std::size_t largest_file = std::size_t{64} << 20;
constexpr std::size_t smallest_buffer = 4096;

// Nothing if the file is past the limit.
std::optional<std::string_view> read_whole(InputFile& file, const FileStatus& status,
                                           std::string& buffer) {
  if (status.kind == FileKind::regular && status.size > largest_file) return std::nullopt;
  const auto expected =
      static_cast<std::size_t>(status.kind == FileKind::regular ? status.size : 0);
  if (buffer.size() <= expected) buffer.resize(std::max(expected + 1, smallest_buffer));
  for (std::size_t size = 0; size <= largest_file;) {
    if (size == buffer.size()) buffer.resize(std::min(size * 2, largest_file + 1));
    const std::size_t count = file.read(std::span(buffer).subspan(size));
    size += count;
    if (count == 0 || size == expected) return std::string_view(buffer.data(), size);
  }
  return std::nullopt;
}

}  // namespace

bool Files::is_regular_file(const std::string& path) const {
  const auto found = status(path);
  return found && found->kind == FileKind::regular;
}

void Files::note_input(const std::string& path) const {
  if (const auto found = observer_ ? status(path) : std::nullopt) note_input(path, *found);
}

void Files::note_input(const std::string& path, const FileStatus& status) const {
  if (!observer_ || status.kind != FileKind::regular) return;
  const std::lock_guard lock(observer_mutex_);
  observer_(path, status);
}

std::string Files::read(const std::string& path) const {
  return std::string(FileReader().read(*this, path));
}

std::optional<std::string_view> Files::peek(const std::string& path, const FileStatus& status,
                                            std::string& buffer) const {
  try {
    return read_whole(*system().open(path), status, buffer);
  } catch (const std::system_error&) {
    return std::nullopt;
  }
}

FileStatus Files::write(const std::string& path, std::string_view bytes) const {
  return writing(path, [&] {
    const std::unique_ptr<OutputFile> file = system().create(path);
    file->write(bytes);
    return file->commit();
  });
}

std::string_view FileReader::read(const Files& files, const std::string& path) {
  std::unique_ptr<InputFile> file;
  try {
    file = files.system().open(path);
  } catch (const std::system_error& error) {
    files.note_input(path);  // a file that cannot be read can still be replaced
    fail_to_read(path, error.code());
  }
  return read(files, path, *file);
}

std::string_view FileReader::read(const Files& files, const std::string& name, InputFile& file) {
  return reading(name, [&] {
    const FileStatus status = file.status();
    id_ = status.id;
    files.note_input(name, status);
    if (const auto text = read_whole(file, status, buffer_)) return *text;
    fail(Problem::file_too_large, name,
         fmt::format("the file is larger than the limit of {} MiB", largest_file >> 20));
  });
}

void fail_to_read(std::string_view path, std::error_code cause) {
  fail(Problem::unreadable_file, path, "cannot be read: " + cause.message());
}

void fail_to_write(std::string_view path, std::error_code cause) {
  fail(Problem::unwritable_file, path, "cannot be written: " + cause.message());
}

}  // namespace esslc::project
