#include "translator/emit/glsl/line_marker.h"

#include <algorithm>

#include "translator/target/file_names.h"

namespace esslc::glsl {
namespace {

// Old drivers refuse bytes outside GLSL's character set even in a comment, and a backslash or a
// line end would move the comment's end.
bool is_safe_in_comment(char c) {
  return c >= ' ' && c <= '~' && std::string_view("\"$'@\\`").find(c) == std::string_view::npos;
}

}  // namespace

std::uint32_t LineMarker::number_of(std::string_view file) {
  const auto [entry, is_new] = numbers_.try_emplace(file, files_.size());
  if (is_new) files_.push_back(file);
  return entry->second;
}

void LineMarker::mark(Text& text, Location location) {
  if (location == Location::none) return;
  if (files_.empty()) number_of(sources_.file_name(main_));

  counted_.number += std::ranges::count(text.view().substr(counted_to_), '\n');
  const Sources::Line wanted = sources_.line_of(location);
  const bool is_same_file = counted_to_ != 0 && wanted.file == counted_.file;
  if (!is_same_file || wanted.number != counted_.number) {
    // Before GLSL 3.30, the directive gives its own line's number.
    const bool names_next_line = dialect_.is_es || dialect_.version >= 330;
    text.break_line();
    text.word("#line");
    text.number(wanted.number - (names_next_line ? 0 : 1));
    if (!is_same_file) {
      text.put(' ');
      text.number(number_of(wanted.file));
    }
    text.put('\n');
  }
  counted_ = wanted;
  counted_to_ = text.size();
}

void LineMarker::write_legend(Text& text) const {
  for (std::uint32_t number = 0; number < files_.size(); ++number) {
    std::string name = portable_name(files_[number], files_[0]);
    std::ranges::replace_if(name, [](char c) { return !is_safe_in_comment(c); }, '?');
    text.word("// Source");
    text.number(number);
    text.word(":");
    text.put(name);
    text.put('\n');
  }
}

}  // namespace esslc::glsl
