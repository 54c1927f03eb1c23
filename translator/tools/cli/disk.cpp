#include "translator/tools/cli/disk.h"

#include <cerrno>
#include <cstdio>
#include <system_error>
#include <utility>

#include "translator/base/format.h"
#include "translator/project/base/files.h"
#include "translator/tools/cli/platform/platform.h"
#include "translator/tools/cli/signals.h"

namespace esslc::cli {
namespace {

using namespace project;
using platform::Opening;

void require(bool succeeded) {
  if (!succeeded) throw std::system_error(errno, std::generic_category());
}

class Descriptor {
 public:
  explicit Descriptor(int number) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { close(); }

  int number() const { return number_; }
  bool close() { return number_ < 0 || platform::close(std::exchange(number_, -1)); }

  FileStatus status() const {
    const std::optional<FileStatus> found = platform::status(number_);
    require(found.has_value());
    return *found;
  }

  void write(std::string_view bytes) const {
    while (!bytes.empty()) {
      const std::ptrdiff_t count = platform::write(number_, bytes);
      require(count >= 0);
      bytes.remove_prefix(static_cast<std::size_t>(count));
    }
  }

 private:
  int number_;
};

int opened(int number) {
  require(number >= 0);
  return number;
}

class DiskInput final : public InputFile {
 public:
  explicit DiskInput(int number) : file_(opened(number)) {}

  FileStatus status() const override { return file_.status(); }

  std::size_t read(std::span<char> buffer) override {
    const std::ptrdiff_t count = platform::read(file_.number(), buffer);
    require(count >= 0);
    return static_cast<std::size_t>(count);
  }

 private:
  Descriptor file_;
};

// It is written under another name in the same folder, and then renamed.
class Replacement final : public OutputFile {
 public:
  Replacement(std::string path, bool replaces_file)
      : path_(std::move(path)), replaces_file_(replaces_file), file_(create_temporary()) {}

  ~Replacement() override {
    file_.close();
    if (!is_committed_) platform::remove(temporary_);
  }

  void write(std::string_view bytes) override { file_.write(bytes); }

  FileStatus commit() override {
    const FileStatus status = file_.status();
    require(!replaces_file_ || platform::inherit_permissions(file_.number(), path_));
    require(file_.close() && platform::replace(temporary_, path_));
    is_committed_ = true;
    return status;
  }

 private:
  static void make_folder(std::string_view folder) {
    const std::string path(folder.substr(0, folder.size() - 1));
    if (folder.empty() || platform::status(std::string(folder))) return;
    make_folder(folder_above(folder));
    require(platform::make_folder(path) || errno == EEXIST);
  }

  int create_temporary() {
    bool has_made_folder = false;
    for (int attempt = 0;; ++attempt) {
      temporary_ =
          fmt::format("{}.esslc-{}-{}.tmp", folder_of(path_), platform::process_id(), attempt);
      const int number = platform::open(temporary_, Opening::create_new);
      if (number >= 0) return number;
      if (errno == EEXIST) continue;
      require(errno == ENOENT && !std::exchange(has_made_folder, true));
      make_folder(folder_of(path_));
    }
  }

  DelayedTermination delay_;  // first, so that it outlasts the temporary file
  std::string path_;
  std::string temporary_;
  bool replaces_file_;
  bool is_committed_ = false;
  Descriptor file_;
};

class DeviceOutput final : public OutputFile {
 public:
  explicit DeviceOutput(const std::string& path)
      : file_(opened(platform::open(path, Opening::overwrite))) {}

  void write(std::string_view bytes) override { file_.write(bytes); }

  FileStatus commit() override {
    require(file_.close());
    return {};
  }

 private:
  Descriptor file_;
};

void write_all(std::FILE* stream, std::string_view bytes) {
  require(bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), stream) == bytes.size());
}

// /dev/stdout may lead to a file that the shell has opened to append to, so it is not opened again.
class StandardOutput final : public OutputFile {
 public:
  explicit StandardOutput(std::FILE* stream) : stream_(stream) {}

  void write(std::string_view bytes) override { write_all(stream_, bytes); }
  FileStatus commit() override { return {}; }

 private:
  std::FILE* stream_;
};

class DiskTemporary final : public TemporaryFile {
 public:
  explicit DiskTemporary(std::FILE* stream) : stream_(stream) {}
  DiskTemporary(const DiskTemporary&) = delete;
  DiskTemporary& operator=(const DiskTemporary&) = delete;
  ~DiskTemporary() override { std::fclose(stream_); }

  void write(std::string_view bytes) override { write_all(stream_, bytes); }
  void rewind() override { require(std::fseek(stream_, 0, SEEK_SET) == 0); }

  std::size_t read(std::span<char> buffer) override {
    if (std::feof(stream_)) return 0;
    const std::size_t count = std::fread(buffer.data(), 1, buffer.size(), stream_);
    require(std::ferror(stream_) == 0);
    return count;
  }

 private:
  std::FILE* stream_;
};

class Disk final : public FileSystem {
 public:
  PathStyle path_style() const override { return platform::path_style(); }

  std::string current_folder() override {
    const std::optional<std::string> folder = platform::current_folder();
    require(folder.has_value());
    return *folder;
  }

  std::optional<FileStatus> status(const std::string& path) override {
    return platform::status(path);
  }

  std::optional<std::string> link_target(const std::string& path) override {
    return platform::link_target(path);
  }

  void list(const std::string& folder, NameFilter is_wanted, const EntryVisitor& visit) override {
    require(platform::list(folder, is_wanted, visit));
  }

  std::unique_ptr<InputFile> open(const std::string& path) override {
    return std::make_unique<DiskInput>(platform::open(path, Opening::read));
  }

  std::unique_ptr<OutputFile> create(const std::string& path) override {
    const std::optional<FileStatus> old = status(path);
    require(old || errno == ENOENT);
    if (!old || old->kind == FileKind::regular) {
      return std::make_unique<Replacement>(Paths(*this).follow_links(path), old.has_value());
    }
    if (std::FILE* stream = platform::standard_stream_at(path)) {
      return std::make_unique<StandardOutput>(stream);
    }
    return std::make_unique<DeviceOutput>(path);
  }

  void touch(const std::string& path) override { require(platform::touch(path)); }
  void remove(const std::string& path) override {
    require(platform::remove(path) || errno == ENOENT);
  }

  std::unique_ptr<TemporaryFile> create_temporary() override {
    std::FILE* stream = std::tmpfile();
    return stream ? std::make_unique<DiskTemporary>(stream) : nullptr;
  }

  void exclusively(const std::string& folder, const std::function<void()>& action) override {
    const Descriptor lock(platform::lock_folder(folder));
    action();
  }
};

}  // namespace

std::unique_ptr<FileSystem> make_disk() { return std::make_unique<Disk>(); }

std::unique_ptr<InputFile> open_standard_input() {
  return reading("-", [] { return std::make_unique<DiskInput>(platform::open_standard_input()); });
}

}  // namespace esslc::cli
