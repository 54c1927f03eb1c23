#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "builtins/draw/batch.h"
#include "builtins/draw/driver.h"

namespace esslc::draw {

// Reads a batch's indices back from the bound element buffer, which stalls a GPU.
class IndexReader {
 public:
  struct Range {
    std::int64_t least;
    std::int64_t greatest;  // below `least` if every index restarts the primitive
  };

  explicit IndexReader(const Driver& driver) : driver_(driver), copy_(driver) {}

  // Refuses if the context cannot read the buffer.
  void read(const Batch& batch);
  // Of a draw that is not empty, in the batch that was read last.
  Range range(const Batch& batch, gl::Int draw, bool restarts) const;

 private:
  void read_by_mapping(gl::Enum target, gl::Size offset);

  const Driver& driver_;
  OwnBuffer copy_;
  std::vector<std::byte> bytes_;  // the part of the element buffer that the batch uses
  gl::Size offset_ = 0;           // of that part
};

}  // namespace esslc::draw
