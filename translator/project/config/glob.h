#pragma once

#include <array>
#include <cstdint>
#include <set>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace esslc::project {

// A pattern for paths, as in .gitignore: `*`, `?`, `[a-z]` and `**`, and also `{a,b}`. Without a
// slash it matches a name at any depth. What matches a folder matches all that is in it.
class Glob {
 public:
  explicit Glob(std::string_view pattern);

  bool matches(std::string_view relative_path) const;
  bool is_exception() const { return is_exception_; }  // it starts with `!`

  // The folder outside which it matches nothing.
  const std::string& fixed_folder() const { return fixed_folder_; }

  static bool is_pattern(std::string_view text);  // and not a plain path

 private:
  friend class GlobLists;

  void add(std::string_view pattern);

  bool is_exception_;
  std::string fixed_folder_;
  std::vector<std::vector<std::string>> alternatives_;  // each a pattern for every part of the path
};

// Lists of globs, in each of which the last glob that matches decides. A path is held only against
// the globs whose plain text it has, so thousands of them cost little more than one.
class GlobLists {
 public:
  GlobLists() = default;
  // The globs must outlast it.
  explicit GlobLists(const std::vector<std::span<const Glob>>& lists);

  // The indices of the lists that select the path, in order.
  std::vector<std::uint32_t> selecting(std::string_view relative_path) const;

 private:
  struct Member {
    const Glob* glob;
    std::uint32_t list;
  };

  // Members by the text that some name in the path must have.
  struct Index {
    std::unordered_map<std::string_view, std::vector<std::uint32_t>> members;
    std::set<std::size_t> lengths;
  };

  std::vector<Member> members_;
  std::array<Index, 3> indices_;  // for text at the start of a name, at its end, and anywhere in it
};

}  // namespace esslc::project
