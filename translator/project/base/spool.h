#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "translator/project/file_system.h"

namespace esslc::project {

using Sink = std::function<void(std::string_view)>;

// Bytes that must wait their turn. When there are many, they wait in a temporary file. All are
// appended before any is read.
class Spool final : public ByteSource {
 public:
  explicit Spool(FileSystem& system) : system_(system) {}

  void append(std::string_view bytes);
  void rewind();
  std::size_t read(std::span<char> buffer) override;
  void pour(const Sink& sink);  // all of it

 private:
  FileSystem& system_;
  std::unique_ptr<TemporaryFile> file_;
  std::string tail_;
  std::size_t tail_read_ = 0;
};

// Cuts a source into lines or pieces. Each lasts until the next call.
class PieceReader {
 public:
  explicit PieceReader(ByteSource& source) : source_(source) {}

  bool is_at_end() { return start_ == buffer_.size() && !fill(); }
  std::string_view take(std::size_t size);  // fewer at the end
  std::string_view take_line();             // with its line feed

 private:
  bool fill();

  ByteSource& source_;
  std::string buffer_;
  std::size_t start_ = 0;
};

}  // namespace esslc::project
