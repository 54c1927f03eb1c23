#include "translator/base/arena.h"

namespace esslc {

void Arena::start_block(std::size_t bytes) {
  if (blocks_in_use_ == blocks_.size()) blocks_.emplace_back();
  Block& block = blocks_[blocks_in_use_];
  if (block.size < bytes) {
    const std::size_t size = std::max(bytes, block_size_);
    block = {std::make_unique_for_overwrite<std::byte[]>(size), size};
  }
  ++blocks_in_use_;
  next_ = block.bytes.get();
  end_ = next_ + block.size;
}

Arena::Saved Arena::saved() const {
  Saved saved{.block_count = blocks_in_use_};
  for (std::size_t index = 0; index < blocks_in_use_; ++index) {
    std::byte* const begin = blocks_[index].bytes.get();
    std::byte* const end = index + 1 == blocks_in_use_ ? next_ : begin + blocks_[index].size;
    saved.bytes.insert(saved.bytes.end(), begin, end);
  }
  return saved;
}

void Arena::restore(const Saved& saved) {
  clear();
  std::span<const std::byte> rest = saved.bytes;
  for (; blocks_in_use_ < saved.block_count; ++blocks_in_use_) {
    const Block& block = blocks_[blocks_in_use_];
    const std::size_t size = std::min(rest.size(), block.size);
    next_ = std::copy_n(rest.data(), size, block.bytes.get());
    end_ = block.bytes.get() + block.size;
    rest = rest.subspan(size);
  }
}

}  // namespace esslc
