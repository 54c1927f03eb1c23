#pragma once

#include <cstdint>
#include <vector>

#include "builtins/draw/index_reader.h"
#include "builtins/draw/paths.h"

namespace esslc::draw {

// The checks of a batch against the framebuffer and the vertex arrays, which a trusted draw goes
// without. They refuse, and change nothing.
//
// They foresee what GL would refuse, since glGetError cannot tell the library's errors from the
// host's, and asking it would swallow the host's.
class StateChecks {
 public:
  StateChecks(const Driver& driver, bool is_strict, bool is_webgl1)
      : driver_(driver), is_strict_(is_strict), is_webgl1_(is_webgl1), indices_(driver) {}

  void check(const Job& job);

 private:
  // An enabled array.
  struct Array {
    gl::Uint location;
    gl::Uint divisor;
    std::int64_t length;  // the whole items in its buffer
  };

  void find_arrays(const Program& program);
  std::int64_t length_of_array(gl::Uint location) const;
  void check_host_array(gl::Uint location) const;
  void check_divisors(const Program& program) const;
  void check_vertices(const Job& job);
  void check_instances(const Job& job) const;
  // `end_of(i)` is one more than the last item that draw i reads from the arrays with `divisor`.
  template <typename EndOf>
  void check_ends(const Job& job, gl::Uint divisor, const EndOf& end_of) const;

  const Driver& driver_;
  bool is_strict_;
  bool is_webgl1_;
  std::vector<Array> arrays_;
  IndexReader indices_;
};

}  // namespace esslc::draw
