// The libFuzzer target. Any folder of shaders seeds it.

#include <cstdint>

#include "tests/fuzz/input.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  esslc::test::run_input({reinterpret_cast<const char*>(data), size});
  return 0;
}
