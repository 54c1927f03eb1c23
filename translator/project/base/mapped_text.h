#pragma once

#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <esslc/diagnostic.h>

namespace esslc::project {

// Offsets in a file's text.
struct ByteRange {
  std::uint32_t begin = 0;
  std::uint32_t end = 0;

  bool contains(std::uint32_t offset) const { return offset >= begin && offset < end; }
};

// A file as its author sees it in an editor. Threads may share it.
class SourceFile {
 public:
  SourceFile(std::string path, std::string_view text);

  const std::string& path() const { return path_; }
  std::string_view text() const { return text_; }  // without a byte order mark
  std::string_view text(ByteRange range) const {
    return text().substr(range.begin, range.end - range.begin);
  }
  ByteRange range_of(std::string_view part) const;

  // Its length stops at the end of the line.
  Position position_of(ByteRange range) const;

 private:
  struct LineAndColumn {
    std::uint32_t line = 1;
    std::uint32_t column = 1;
  };

  LineAndColumn advance(LineAndColumn start, std::size_t from, std::size_t to) const;

  std::string path_;
  std::string text_;
  mutable std::mutex mutex_;
  mutable std::vector<LineAndColumn> page_starts_;  // as far as they were asked for
};

struct FileRange {
  std::shared_ptr<const SourceFile> file;
  ByteRange bytes;

  Position position() const { return file->position_of(bytes); }
};

// Text that is put together from parts of files, and knows where each byte came from.
class MappedText {
 public:
  // Where text goes that is known only when a script runs.
  struct Hole {
    std::uint32_t offset;
    FileRange expression;
  };

  MappedText() = default;
  explicit MappedText(const FileRange& origin) { append(origin); }

  const std::string& text() const { return text_; }
  std::span<const Hole> holes() const { return holes_; }
  std::size_t memory_size() const;

  void append(const FileRange& origin);
  // For text that the file spells otherwise, as with an escape or a constant's name.
  void append(std::string_view text, const FileRange& origin);
  void append(const MappedText& other) { append(other, {0, other.size()}); }
  void append(const MappedText& other, ByteRange part);
  void append_hole(const FileRange& expression) { holes_.push_back({size(), expression}); }

  // Without the blank space that JavaScript's `trim` drops.
  MappedText trimmed() const;

  std::uint32_t size() const { return static_cast<std::uint32_t>(text_.size()); }
  // Where the text is one unchanged part of a file, that part.
  std::optional<FileRange> verbatim_origin() const;
  // The text must not be empty.
  FileRange origin_of(ByteRange part) const;
  // The user's own place for a position in this text.
  Position relocate(const Position& position) const;

 private:
  struct Span {
    std::uint32_t offset;
    bool is_verbatim;
    FileRange origin;
  };

  std::vector<Span>::const_iterator span_at(std::uint32_t offset) const;

  std::string text_;
  std::vector<Span> spans_;
  std::vector<Hole> holes_;
};

// The number of bytes in the blank space that the text starts with, as JavaScript counts it.
std::size_t leading_blanks(std::string_view text);

}  // namespace esslc::project
