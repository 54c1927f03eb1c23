#pragma once

#include <cstdint>
#include <string>

namespace esslc::test {

struct Recipe {
  std::uint32_t seed;
  int version;  // 100 keeps to WebGL 1
  // Lean on what only a browser promises: zeros, clamped indices and the order of operands.
  bool needs_guarantees;
};

// A fragment shader that mixes the uniform `one` into a colour by integer arithmetic.
struct Generated {
  std::string source;
  // The same, with one operation to a statement and each guarantee spelled out, in ESSL 3.00.
  std::string spelled_out;
};

Generated generate(const Recipe& recipe);

}  // namespace esslc::test
