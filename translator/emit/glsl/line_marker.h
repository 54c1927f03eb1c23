#pragma once

#include <cstdint>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "translator/base/sources.h"
#include "translator/target/target.h"
#include "translator/target/text.h"

namespace esslc::glsl {

// Writes the #line directives that keep a driver's count of lines in step with the user's files.
class LineMarker {
 public:
  // The file that holds `main` is source string 0.
  LineMarker(const Sources& sources, Dialect dialect, Location main)
      : sources_(sources), dialect_(dialect), main_(main) {}

  // What is written next comes from `location`.
  void mark(Text& text, Location location);

  // A directive gives a file only as a number, so comments tell which is which.
  void write_legend(Text& text) const;

 private:
  std::uint32_t number_of(std::string_view file);

  const Sources& sources_;
  Dialect dialect_;
  Location main_;
  std::vector<std::string_view> files_;
  std::unordered_map<std::string_view, std::uint32_t> numbers_;
  Sources::Line counted_;  // where the driver is at `counted_to_`
  std::size_t counted_to_ = 0;
};

}  // namespace esslc::glsl
