#include "translator/project/base/spool.h"

#include "translator/project/base/files.h"

namespace esslc::project {
namespace {

constexpr std::size_t most_bytes_held = std::size_t{64} << 10;
constexpr std::size_t chunk_size = std::size_t{8} << 10;
constexpr std::string_view file_description = "<temporary file>";

}  // namespace

void Spool::append(std::string_view bytes) {
  const bool was_short = tail_.size() < most_bytes_held;
  tail_ += bytes;
  if (!was_short || tail_.size() < most_bytes_held) return;
  if (!file_) file_ = system_.create_temporary();
  if (!file_) return;
  writing(file_description, [&] { file_->write(tail_); });
  tail_.clear();
}

void Spool::rewind() {
  if (file_) writing(file_description, [&] { file_->rewind(); });
  tail_read_ = 0;
}

std::size_t Spool::read(std::span<char> buffer) {
  if (file_ && tail_read_ == 0) {
    const std::size_t count = reading(file_description, [&] { return file_->read(buffer); });
    if (count != 0) return count;
  }
  const std::size_t count = tail_.copy(buffer.data(), buffer.size(), tail_read_);
  tail_read_ += count;
  return count;
}

void Spool::pour(const Sink& sink) {
  if (!file_) return sink(tail_);
  rewind();
  std::string chunk(most_bytes_held, '\0');
  while (const std::size_t size = read(chunk)) sink({chunk.data(), size});
}

bool PieceReader::fill() {
  buffer_.erase(0, std::exchange(start_, 0));
  const std::size_t held = buffer_.size();
  buffer_.resize(held + chunk_size);
  buffer_.resize(held + source_.read(std::span(buffer_).subspan(held)));
  return buffer_.size() > held;
}

std::string_view PieceReader::take(std::size_t size) {
  while (buffer_.size() - start_ < size && fill()) {
  }
  const std::string_view piece = std::string_view(buffer_).substr(start_, size);
  start_ += piece.size();
  return piece;
}

std::string_view PieceReader::take_line() {
  for (std::size_t searched = 0;;) {
    const std::size_t end = buffer_.find('\n', start_ + searched);
    if (end != std::string::npos) return take(end + 1 - start_);
    searched = buffer_.size() - start_;
    if (!fill()) return take(searched);
  }
}

}  // namespace esslc::project
