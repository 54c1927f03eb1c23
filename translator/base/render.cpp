
#include <algorithm>

#include <esslc/diagnostic.h>

#include "translator/base/characters.h"
#include "translator/base/format.h"

namespace esslc {
namespace {

constexpr std::string_view bold = "1";
constexpr std::string_view red = "1;31";
constexpr std::string_view green = "1;32";
constexpr std::string_view magenta = "1;35";
constexpr std::string_view cyan = "1;36";

// One character and the bytes that continue it, as Position::column counts them.
std::string_view take_character(std::string_view& text) {
  std::size_t size = 1;
  while (size < text.size() && is_utf8_continuation(text[size])) ++size;
  const std::string_view character = text.substr(0, size);
  text.remove_prefix(size);
  return character;
}

// Well-formed UTF-8 that neither commands a terminal nor reorders the line.
bool is_printable(std::string_view character) {
  const std::optional<char32_t> code = code_point_of(character);
  if (!code) return false;
  const auto is_within = [code](char32_t low, char32_t high) {
    return *code >= low && *code <= high;
  };
  const bool is_control = (is_within(0, 0x1F) && *code != '\t') || is_within(0x7F, 0x9F);
  return !is_control && !is_within(0x2028, 0x202E) && !is_within(0x2066, 0x2069);
}

std::string escaped(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const std::string_view character = take_character(text);
    if (is_printable(character)) {
      result += character;
      continue;
    }
    for (const char c : character) {
      result += is_printable({&c, 1}) ? std::string(1, c) : fmt::format("\\x{:02x}", c & 0xFF);
    }
  }
  return result;
}

// Blanks that take the room of the escaped character.
std::string room_of(std::string_view character) {
  if (character == "\t") return "\t";
  return std::string(is_printable(character) ? 1 : escaped(character).size(), ' ');
}

class Renderer {
 public:
  explicit Renderer(Colour colour) : colour_(colour) {}

  std::string render(const Diagnostic& diagnostic) const {
    const std::string_view style = diagnostic.severity == Severity::error ? red : magenta;
    std::string text = fmt::format(
        "{}{} {} [{}]\n{}", place(diagnostic.position), label(name_of(diagnostic.severity), style),
        styled(escaped(diagnostic.message), bold), diagnostic.code, excerpt(diagnostic.position));
    for (const Note& note : diagnostic.notes) {
      text += fmt::format("{}{} {}\n{}", place(note.position), label("note", cyan),
                          escaped(note.message), excerpt(note.position));
    }
    if (!diagnostic.help.empty()) {
      text += fmt::format("{} {}\n", label("help", green), escaped(diagnostic.help));
    }
    return text;
  }

 private:
  std::string styled(std::string_view text, std::string_view style) const {
    return colour_ == Colour::on ? fmt::format("\x1b[{}m{}\x1b[0m", style, text)
                                 : std::string(text);
  }

  std::string label(std::string_view word, std::string_view style) const {
    return styled(fmt::format("{}:", word), style);
  }

  std::string place(const Position& position) const {
    if (position.file.empty() && position.line == 0) return {};
    std::string text = escaped(position.file);
    if (position.line != 0) text += fmt::format(":{}:{}", position.line, position.column);
    return label(text, bold) + ' ';
  }

  std::string excerpt(const Position& position) const {
    if (position.line == 0 || position.excerpt.empty()) return {};
    std::string_view rest = position.excerpt;
    std::string indent;
    for (std::uint32_t column = 1; column < position.excerpt_column && !rest.empty(); ++column) {
      indent += room_of(take_character(rest));
    }
    const std::size_t width = std::min<std::size_t>(position.length, rest.size());
    const std::string caret = fmt::format("{:~<{}}", '^', std::max<std::size_t>(width, 1));
    const std::string number = fmt::format("{:5}", position.line);
    return fmt::format("{} | {}\n{:{}} | {}{}\n", number, escaped(position.excerpt), "",
                       number.size(), indent, styled(caret, green));
  }

  Colour colour_;
};

}  // namespace

std::string render(const Diagnostic& diagnostic, Colour colour) {
  return Renderer(colour).render(diagnostic);
}

}  // namespace esslc
