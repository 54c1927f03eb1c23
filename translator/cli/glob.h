#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace esslc::cli {

// A pattern for paths, as in .gitignore: `*`, `?`, `[a-z]` and `**`, and also `{a,b}`. Without a
// slash it matches a name at any depth. What matches a folder matches all that is in it.
class Glob {
 public:
  explicit Glob(std::string_view pattern);

  bool matches(std::string_view relative_path) const;

  static bool has_wildcards(std::string_view pattern);

 private:
  void add(std::string_view pattern);

  std::vector<std::vector<std::string>> alternatives_;  // each a pattern for every part of the path
};

bool any_matches(const std::vector<Glob>& globs, std::string_view relative_path);

}  // namespace esslc::cli
