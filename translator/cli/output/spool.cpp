#include "translator/cli/output/spool.h"

#include "translator/cli/base/files.h"

namespace esslc::cli {
namespace {

constexpr std::size_t most_bytes_held = std::size_t{64} << 10;
constexpr std::string_view file_description = "<temporary file>";

}  // namespace

void Spool::append(std::string_view text) {
  const bool was_short = tail_.size() < most_bytes_held;
  tail_ += text;
  if (!was_short || tail_.size() < most_bytes_held) return;
  if (!file_) file_.reset(std::tmpfile());
  if (!file_) return;  // with nowhere to put it, it all stays in memory
  if (std::fwrite(tail_.data(), 1, tail_.size(), file_.get()) != tail_.size()) {
    fail_to_write(file_description);
  }
  tail_.clear();
}

void Spool::pour(const Sink& sink) {
  if (file_) {
    if (std::fseek(file_.get(), 0, SEEK_SET) != 0) fail_to_write(file_description);
    std::string chunk(most_bytes_held, '\0');
    while (!std::feof(file_.get())) {
      const std::size_t size = std::fread(chunk.data(), 1, chunk.size(), file_.get());
      if (std::ferror(file_.get())) fail_to_read(file_description);
      sink({chunk.data(), size});
    }
  }
  sink(tail_);
}

}  // namespace esslc::cli
