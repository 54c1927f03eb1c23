#pragma once

#include <algorithm>
#include <charconv>
#include <string>
#include <string_view>

namespace esslc {

// The shortest literal for a finite float that is not negative: `.5`, `12.`, `1e3`, `25e-6`.
inline std::string shortest_spelling(float value) {
  char buffer[32];
  const std::string_view scientific(
      buffer, std::to_chars(buffer, std::end(buffer), value, std::chars_format::scientific).ptr);
  const std::size_t mark = scientific.find('e');
  std::string digits(scientific.substr(0, mark));
  std::erase(digits, '.');
  const int count = static_cast<int>(digits.size());
  const int before_point = std::stoi(std::string(scientific.substr(mark + 1))) + 1;

  std::string with_exponent = digits + 'e' + std::to_string(before_point - count);
  digits.append(static_cast<std::size_t>(std::max(before_point - count, 0)), '0');
  digits.insert(0, static_cast<std::size_t>(std::max(-before_point, 0)), '0');
  digits.insert(static_cast<std::size_t>(std::max(before_point, 0)), 1, '.');
  return with_exponent.size() < digits.size() ? with_exponent : digits;
}

}  // namespace esslc
