#include <cstdint>
#include <cstring>

#include <esslc/result.h>

#include "translator/emit/spirv/builder.h"

namespace esslc {

// A module is too long to lie within the string itself, so its bytes have the heap's alignment.
std::span<const std::uint32_t> Result::words() const {
  const bool is_spirv =
      output.size() >= sizeof spirv::magic_number &&
      std::memcmp(output.data(), &spirv::magic_number, sizeof spirv::magic_number) == 0;
  if (!is_spirv) return {};
  return {reinterpret_cast<const std::uint32_t*>(output.data()),
          output.size() / sizeof(std::uint32_t)};
}

}  // namespace esslc
