#pragma once

#include <cstdint>
#include <cstring>
#include <string_view>

#include "translator/base/arena.h"
#include "translator/base/block.h"
#include "translator/base/name_table.h"

namespace esslc {

// A growing piece of source code. Minified, it leaves out the spaces and line ends that it may.
class Text {
 public:
  Text(Arena& arena, std::size_t capacity, bool is_minified);

  void put(char character) {
    make_room(1);
    *next_++ = character;
  }

  void put(std::string_view characters) {
    make_room(characters.size());
    char* const start = next_;
    next_ += characters.size();
    std::memcpy(start, characters.data(), characters.size());
  }

  // The name table pads a short name to a block, which can be copied without a call.
  void put(const Name& name) {
    if (name.length == 0 || name.length > block_size) return put(name.text());
    make_room(block_size);
    std::memcpy(next_, name.characters, block_size);
    next_ += name.length;
  }

  // A space that only helps the reader.
  void space() {
    if (!is_minified_) put(' ');
  }

  void comma() {
    make_room(2);
    std::memcpy(next_, ", ", 2);
    next_ += is_minified_ ? 1 : 2;
  }

  // An operator of one to three characters, copied without a branch on its length.
  void infix(std::string_view characters) {
    make_room(5);
    const std::size_t gap = is_minified_ ? 0 : 1;
    const std::size_t last = characters.size() - 1;
    char* const start = next_;
    next_ += characters.size() + 2 * gap;
    start[0] = start[gap + last + 1] = ' ';
    for (const std::size_t i : {std::size_t{0}, last / 2, last}) start[gap + i] = characters[i];
  }

  // A word that another follows.
  void word(std::string_view characters) {
    put(characters);
    put(' ');
  }

  // A prefix operator or a sign, kept from fusing with the operator before it.
  void prefix(std::string_view characters) {
    if (next_ != start_ && next_[-1] == characters[0] && characters[0] != '!' &&
        characters[0] != '~') {
      put(' ');
    }
    put(characters);
  }

  void replace_last(char character) { next_[-1] = character; }
  // Minified, takes out the space at `position` unless a word follows it.
  void drop_needless_space(std::size_t position);

  void number(std::uint32_t value);
  // Finite. The fewest digits that give the same float again.
  void number(float value);

  void indent(unsigned depth) {
    if (is_minified_) return;
    constexpr std::string_view spaces = "                ";
    for (; depth > spaces.size() / 2; --depth) put("  ");
    make_room(spaces.size());
    std::memcpy(next_, spaces.data(), spaces.size());
    next_ += 2 * depth;
  }

  void end_line() {
    if (!is_minified_) put('\n');
  }

  // An empty line, unless there is one already.
  void paragraph();
  // Code with its spaces and line ends, which minifying takes out.
  void lines(std::string_view code) { is_minified_ ? put_without_spaces(code) : put(code); }
  // Makes sure of the fresh line that a directive needs.
  void break_line();

  bool is_minified() const { return is_minified_; }
  std::size_t size() const { return static_cast<std::size_t>(next_ - start_); }
  std::string_view view() const { return {start_, size()}; }

 private:
  void make_room(std::size_t count) {
    if (count > static_cast<std::size_t>(end_ - next_)) [[unlikely]] {
      grow(count);
    }
  }
  void grow(std::size_t count);
  void put_without_spaces(std::string_view code);

  char* next_ = nullptr;
  char* end_ = nullptr;
  char* start_ = nullptr;
  bool is_minified_;
  Arena& arena_;
};

}  // namespace esslc
