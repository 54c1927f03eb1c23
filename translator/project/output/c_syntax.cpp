#include "translator/project/output/c_syntax.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <cstring>

#include "translator/base/format.h"

namespace esslc::project {
namespace {

// A compiler reads a string many times faster than a list of numbers. These are MSVC's limits for
// a string and, with a margin for escapes, for each of its quoted pieces.
constexpr std::size_t longest_literal = 65'000;
constexpr std::size_t longest_piece = 4000;
constexpr std::size_t line_width = 96;

void append_escaped(std::string& code, std::string_view text) {
  for (const char c : text) {
    if (c == '"' || c == '\\' || c == '?') code += '\\';  // `?` could start a trigraph
    if (c >= ' ' && c <= '~') {
      code += c;
    } else if (c == '\n') {
      code += "\\n";
    } else {
      code += fmt::format("\\{:03o}", static_cast<unsigned char>(c));
    }
  }
}

// Items in braces, as many to a line as fit.
class ListWriter {
 public:
  explicit ListWriter(std::string& code) : code_(code), line_start_(code.size()) {
    code_ += " {\n  ";
  }

  void add(std::string_view item) {
    if (code_.size() - line_start_ + item.size() >= line_width) {
      line_start_ = code_.size();
      code_ += "\n  ";
    }
    code_.append(item).push_back(',');
  }

  void add(std::uint32_t number) {
    std::array<char, 10> digits;
    add({digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr});
  }

  void close() { code_ += "\n}"; }

 private:
  std::string& code_;
  std::size_t line_start_;
};

void append_characters(std::string& code, std::string_view text) {
  ListWriter list(code);
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte < 0x80) {
      list.add(byte);
    } else {
      list.add(fmt::format("'\\{:03o}'", byte));  // as a number it would not fit a signed char
    }
  }
  list.add("0");
  list.close();
}

}  // namespace

std::string string_literal(std::string_view text) {
  std::string literal;
  append_string_literal(literal, text);
  return literal;
}

void append_string_literal(std::string& code, std::string_view text) {
  code += '"';
  append_escaped(code, text);
  code += '"';
}

void append_text_initialiser(std::string& code, std::string_view text) {
  if (text.size() > longest_literal) return append_characters(code, text);
  while (!text.empty()) {
    const std::size_t length = std::min({text.find('\n'), text.size() - 1, longest_piece}) + 1;
    code += "\n  ";
    append_string_literal(code, text.substr(0, length));
    text.remove_prefix(length);
  }
}

void append_words_initialiser(std::string& code, std::string_view bytes) {
  ListWriter list(code);
  for (std::uint32_t word = 0; bytes.size() >= sizeof word; bytes.remove_prefix(sizeof word)) {
    std::memcpy(&word, bytes.data(), sizeof word);
    list.add(word);
  }
  list.close();
}

void append_list_initialiser(std::string& code, std::span<const std::string> items) {
  ListWriter list(code);
  for (const std::string& item : items) list.add(item);
  list.close();
}

}  // namespace esslc::project
