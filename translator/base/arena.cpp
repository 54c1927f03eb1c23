#include "translator/base/arena.h"

namespace esslc {

void Arena::start_block(std::size_t bytes) {
  constexpr std::size_t usual_size = std::size_t{64} * 1024;
  if (blocks_in_use_ == blocks_.size()) blocks_.emplace_back();
  Block& block = blocks_[blocks_in_use_];
  if (block.size < bytes) {
    const std::size_t size = std::max(bytes, usual_size);
    block = {std::make_unique_for_overwrite<std::byte[]>(size), size};
  }
  ++blocks_in_use_;
  next_ = block.bytes.get();
  end_ = next_ + block.size;
}

}  // namespace esslc
