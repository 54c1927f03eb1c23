#include "builtins/draw/index_reader.h"

#include <algorithm>
#include <cstring>
#include <limits>

#include "builtins/draw/refusal.h"

namespace esslc::draw {
namespace {

template <typename Index>
IndexReader::Range scan(const std::byte* bytes, gl::Int count, bool restarts) {
  IndexReader::Range range = {std::numeric_limits<gl::Uint>::max(), -1};
  for (gl::Int i = 0; i < count; ++i, bytes += sizeof(Index)) {
    Index index = 0;
    std::memcpy(&index, bytes, sizeof(Index));
    if (restarts && index == std::numeric_limits<Index>::max()) continue;
    range = {std::min<std::int64_t>(range.least, index),
             std::max<std::int64_t>(range.greatest, index)};
  }
  return range;
}

}  // namespace

void IndexReader::read(const Batch& batch) {
  std::int64_t end = 0;
  offset_ = std::numeric_limits<gl::Size>::max();
  for (gl::Int i = 0; i < batch.size; ++i) {
    if (batch.is_empty(i)) continue;
    offset_ = std::min<gl::Size>(offset_, batch.starts[i]);
    end = std::max(end, batch.index_end(i));
  }
  if (end == 0) return;
  const auto size = static_cast<gl::Size>(end - offset_);
  bytes_.resize(size);
  if (driver_.get_buffer_sub_data) {
    return driver_.get_buffer_sub_data(gl::element_array_buffer, offset_, size, bytes_.data());
  }
  require_feature(driver_.map_buffer_range && driver_.unmap_buffer,
                  "a way to read indices back, which `strict` needs");
  if (!driver_.has_buffer_storage ||
      !driver_.buffer_state(gl::element_array_buffer, gl::buffer_immutable_storage)) {
    return read_by_mapping(gl::element_array_buffer, offset_);
  }
  // Immutable storage may forbid mapping, or be mapped persistently. It can always be copied.
  const ScopedBuffer bound(driver_, gl::array_buffer, gl::array_buffer_binding, copy_.id());
  driver_.buffer_data(gl::array_buffer, size, nullptr, gl::stream_read);
  driver_.copy_buffer_sub_data(gl::element_array_buffer, gl::array_buffer, offset_, 0, size);
  read_by_mapping(gl::array_buffer, 0);
}

void IndexReader::read_by_mapping(gl::Enum target, gl::Size offset) {
  const void* mapped =
      driver_.map_buffer_range(target, offset, std::ssize(bytes_), gl::map_read_bit);
  if (!mapped) refuse(ESSLC_DRAW_INVALID_OPERATION, "the element buffer cannot be read back");
  std::memcpy(bytes_.data(), mapped, bytes_.size());
  driver_.unmap_buffer(target);
}

IndexReader::Range IndexReader::range(const Batch& batch, gl::Int draw, bool restarts) const {
  const auto scan_indices = batch.index_size() == 1   ? scan<std::uint8_t>
                            : batch.index_size() == 2 ? scan<std::uint16_t>
                                                      : scan<std::uint32_t>;
  return scan_indices(bytes_.data() + (batch.starts[draw] - offset_), batch.counts[draw], restarts);
}

}  // namespace esslc::draw
