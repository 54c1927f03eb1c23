#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "builtins/draw/paths.h"

namespace esslc::draw {

// The checks of WebGL that take many state queries. They refuse, and change nothing.
class StrictChecks {
 public:
  StrictChecks(const Driver& driver, bool is_webgl1) : driver_(driver), is_webgl1_(is_webgl1) {}

  void check(const Job& job);

 private:
  // An enabled array that the program reads.
  struct Array {
    gl::Uint location;
    gl::Uint divisor;
    std::int64_t length;  // the whole items in its buffer
  };

  struct VertexRange {
    std::int64_t first;
    std::int64_t last;  // below `first` if there are no vertices
  };

  void check_buffers_are_bound(const Program& program) const;
  void find_arrays(const Program& program);
  Array describe_array(gl::Uint location) const;
  void check_divisors() const;
  void read_indices(const Batch& batch);
  VertexRange vertex_range(const Job& job, gl::Int draw) const;
  void check_ranges(const Job& job, gl::Int draw) const;

  const Driver& driver_;
  bool is_webgl1_;
  std::vector<Array> arrays_;
  std::vector<std::byte> indices_;  // the part of the element buffer that the batch uses
  std::int64_t indices_begin_ = 0;
};

}  // namespace esslc::draw
