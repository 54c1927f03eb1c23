#pragma once

#include <cstdint>

namespace esslc {

// A place in the sources of one call. Only Sources can turn it into a file and a line.
enum class Location : std::uint32_t { none };

// An interned spelling: equal names have equal ids, in both stages of a program too.
enum class NameId : std::uint32_t { none };

template <class Id>
constexpr std::uint32_t index_of(Id id) {
  return static_cast<std::uint32_t>(id);
}

}  // namespace esslc
