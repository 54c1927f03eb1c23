#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// Our paths are UTF-8, but on Windows std::filesystem takes a narrow string to be in the local code
// page. There both of these throw std::system_error for what is not Unicode.
namespace esslc {

inline std::filesystem::path path_from_utf8(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

// With forward slashes.
inline std::string utf8_of(const std::filesystem::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

}  // namespace esslc
