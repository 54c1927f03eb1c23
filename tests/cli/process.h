#pragma once

#include <filesystem>
#include <string>

namespace esslc::test {

#ifdef _WIN32
inline constexpr bool has_shell = false;
#else
inline constexpr bool has_shell = true;
#endif

// Runs a command in `folder`/work, with its streams going to `folder`/out and `folder`/err, and
// gives its exit status. With `has_shell` it is a script for `sh`, which has esslc on its PATH and
// $CC and $CXX set. Without, it is one call of esslc, with 'quotes' and at most a `< FILE`.
int run_in(const std::filesystem::path& folder, const std::string& command);

std::filesystem::path path_from_utf8(const std::string& text);
std::string utf8_of(const std::filesystem::path& path);

}  // namespace esslc::test
