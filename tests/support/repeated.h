#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace esslc::test {

inline std::string repeated(std::string_view text, std::size_t count) {
  std::string all;
  all.reserve(text.size() * count);
  while (count-- > 0) all += text;
  return all;
}

}  // namespace esslc::test
