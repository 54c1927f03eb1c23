#pragma once

#include <doctest/doctest.h>

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>

namespace esslc::test {

// With ESSLC_RENEW=1, tests rewrite their snapshots and do not compare with them.
inline bool is_renewing() {
  const char* value = std::getenv("ESSLC_RENEW");
  return value != nullptr && std::string(value) == "1";
}

// Empty if there is no such file.
inline std::string read_file(const std::string& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

inline void write_file(const std::string& path, const std::string& text) {
  std::ofstream file(path, std::ios::binary);
  file << text << std::flush;
  REQUIRE_MESSAGE(file.good(), "cannot write ", path);
}

inline void check_snapshot(const std::string& path, const std::string& actual) {
  if (is_renewing()) write_file(path, actual);
  CHECK_MESSAGE(read_file(path) == actual, path, " differs; ESSLC_RENEW=1 renews it");
}

}  // namespace esslc::test
