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
  bool is_exception() const { return is_exception_; }  // it starts with `!`

  static bool has_wildcards(std::string_view pattern);

 private:
  void add(std::string_view pattern);

  bool is_exception_;
  std::vector<std::vector<std::string>> alternatives_;  // each a pattern for every part of the path
};

// The last glob that matches decides.
bool selects(const std::vector<Glob>& globs, std::string_view relative_path);

}  // namespace esslc::cli
