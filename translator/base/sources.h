#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <esslc/diagnostic.h>

#include "translator/base/ids.h"

namespace esslc {

// All the text of one call, and the way from a Location back to what the user wrote.
//
// The files lie in one buffer, without byte order marks and line continuations, each between a line
// end and a run of zeros, so that the lexer tests no bounds. A location is an offset in that buffer
// or, for a token out of a macro's body, an index in a table of expansions.
class Sources {
 public:
  struct Origin {
    std::string_view name;
    Location included_at = Location::none;
    std::uint32_t first_line = 1;
    std::uint32_t first_column = 1;
  };
  struct Range {
    std::uint32_t begin = 0;
    std::uint32_t end = 0;
  };
  struct Expansion {
    Location spelling;
    Location use;
  };
  struct Line {
    std::string_view file;
    std::uint32_t number = 0;  // 0 for Location::none

    bool operator==(const Line&) const = default;
  };

  void clear();

  // Both invalidate the views and pointers that this class has given out.
  Range add_file(std::string_view text, const Origin& origin);
  // Text that is in no file, as when `##` joins two tokens.
  Range add_scratch(std::string_view text);

  // The location of a token that is spelled in a macro's body, for one use of that macro.
  Location add_expansion(Location spelling, Location use) {
    expansions_.push_back({spelling, use});
    return Location{static_cast<std::uint32_t>(expansions_.size() - 1) | expansion_bit};
  }

  std::span<const Expansion> expansions() const { return expansions_; }
  void add_expansions(std::span<const Expansion> more) {
    expansions_.insert(expansions_.end(), more.begin(), more.end());
  }

  // Each leaves locations unused up to a round number, so that what is added next gets the same
  // ones in two calls even if the text before it differs in size.
  void round_text_up(std::size_t multiple);
  void round_expansions_up(std::size_t multiple);
  std::size_t text_size() const { return size_; }

  static bool is_expansion(Location location) { return (index_of(location) & expansion_bit) != 0; }

  // Where the token's characters are.
  Location spelling_of(Location location) const {
    return is_expansion(location) ? expansion(location).spelling : location;
  }
  // Where the outermost macro was used.
  Location use_of(Location location) const;

  const char* characters() const { return buffer_.get(); }
  const char* characters_at(Location location) const {
    return characters() + index_of(spelling_of(location));
  }

  std::string_view spelling_at(Location location) const;
  // These give the use of a macro for a token out of its body.
  std::string_view file_name(Location location) const;
  Line line_of(Location location) const;
  Position position_of(Location location) const;
  Range range_of_file(Location location) const { return file_at(index_of(use_of(location))).range; }

  // The places in a range, but for its end, where a line continuation was taken out.
  std::span<const std::uint32_t> splices_in(Range range) const;

  // Quicker than `line_of`, which indexes the whole file.
  bool is_on_first_line(Range file, Location location) const;

  // The macros and #include lines that led to a location, innermost first.
  void append_trace(Location location, std::vector<Note>& notes) const;
  // Compares as the preprocessor met the locations.
  std::vector<std::uint32_t> reading_order(Location location) const;

 private:
  static constexpr std::uint32_t expansion_bit = 1U << 31;

  struct File {
    Range range;
    Range name;  // in `file_names_`
    Location included_at;
    std::uint32_t first_line;
    std::uint32_t first_column;
    // Made when first asked for.
    mutable std::vector<std::uint32_t> line_starts;
    mutable std::vector<std::uint32_t> characters_before_page;
  };

  static std::uint32_t expansion_index(Location location) {
    return index_of(location) & ~expansion_bit;
  }
  const Expansion& expansion(Location location) const {
    return expansions_[expansion_index(location)];
  }
  char* make_room(std::size_t size);
  Range finish_text(const char* begin, char* end);
  const File& file_at(std::uint32_t offset) const;
  std::string_view name_of(const File& file) const;
  std::size_t line_index(const File& file, std::uint32_t offset) const;
  std::uint32_t characters_before(const File& file, std::uint32_t offset) const;

  std::unique_ptr<char[]> buffer_;
  std::size_t size_ = 0;
  std::size_t capacity_ = 0;
  std::vector<File> files_;
  std::string file_names_;
  std::vector<std::uint32_t> splices_;  // where a line continuation was taken out
  std::vector<Expansion> expansions_;
  mutable std::vector<Location> outermost_uses_;  // by expansion, as far as they were asked for
};

}  // namespace esslc
