#include "translator/project/scripts/scanner.h"

#include <algorithm>

#include "translator/project/base/text.h"

namespace esslc::project {
namespace {

constexpr std::size_t deepest_nesting = 100'000;
constexpr std::size_t bytes_for_a_token = 3;  // in minified code

constexpr std::string_view words_before_operand =
    " await case default delete do else extends in instanceof new of return throw typeof void "
    "yield ";

constexpr bool is_in_name(char c) { return is_name_character(c) || c == '$' || c == '\\'; }
constexpr bool is_line_break(char c) { return c == '\n' || c == '\r'; }

}  // namespace

class Tokens::Scanner {
 public:
  Scanner(Tokens& out, Jsx jsx)
      : out_(out), tokens_(out.tokens_), rescans_left_(jsx == Jsx::on ? 4 * out.text_.size() : 0) {}

  void scan(ByteRange range) {
    text_ = out_.text_.substr(0, range.end);
    at_ = range.begin;
    if (peek() == '#' && peek(1) == '!') skip_line();
    frames_ = {{Mode::code, 0}};
    while (tokens_.size() < limit && frames_.size() < deepest_nesting && step()) continue;
    if (at_ < text_.size() || frames_.size() > 1) ++out_.flaws_;
    while (frames_.size() > 1) {
      if (frames_.back().mode == Mode::children) {
        frames_.pop_back();
      } else {
        close(0);
      }
    }
    add(TokenKind::punctuator, 0);  // it stands for a semicolon between two ranges
  }

 private:
  enum class Mode : std::uint8_t { code, template_text, tag, children };

  struct Frame {
    Mode mode;
    TokenId opener;  // among children, that of the element's start tag
    std::uint32_t flaws_before = 0;
  };

  char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }
  TokenId last() const { return out_.size() - 1; }

  void add(TokenKind kind, std::size_t size) {
    const Frame& frame = frames_.back();
    const auto begin = static_cast<std::uint32_t>(at_);
    at_ = std::min(at_ + size, text_.size());
    tokens_.push_back(
        {.bytes = {begin, static_cast<std::uint32_t>(at_)},
         .parent = frame.mode == Mode::children ? tokens_[frame.opener].parent : frame.opener,
         .kind = kind});
  }

  void open(Mode mode, std::size_t size) {
    add(TokenKind::opener, size);
    frames_.push_back({mode, last(), out_.flaws_});
  }

  void close(std::size_t size) {
    const TokenId opener = frames_.back().opener;
    frames_.pop_back();
    add(TokenKind::closer, size);
    tokens_.back().partner = opener;
    tokens_[opener].partner = last();
  }

  // False at the end.
  bool step() {
    const Mode mode = frames_.back().mode;
    if (mode == Mode::code || mode == Mode::tag) skip_blanks();
    if (at_ == text_.size()) {
      if (mode != Mode::tag && mode != Mode::children) return false;
      take_back_element();
      return true;
    }
    switch (mode) {
      case Mode::code: scan_code(); break;
      case Mode::template_text: scan_template(); break;
      case Mode::tag: scan_tag(); break;
      case Mode::children: scan_children(); break;
    }
    return true;
  }

  void skip_line() {
    while (at_ < text_.size() && !is_line_break(text_[at_])) ++at_;
  }

  void skip_blanks() {
    while (at_ < text_.size()) {
      const char c = text_[at_];
      if (!is_ascii(c)) {
        const std::size_t size = leading_blanks(text_.substr(at_, 4));
        if (size == 0) return;
        at_ += size;
      } else if (c <= ' ') {
        ++at_;
      } else if (c == '/' && peek(1) == '/') {
        skip_line();
      } else if (c == '/' && peek(1) == '*') {
        const std::size_t end = text_.find("*/", at_ + 2);
        if (end == text_.npos) ++out_.flaws_;
        at_ = end == text_.npos ? text_.size() : end + 2;
      } else {
        return;
      }
    }
  }

  bool continues_name(std::size_t ahead) const {
    const char c = peek(ahead);
    return is_in_name(c) || (!is_ascii(c) && leading_blanks(text_.substr(at_ + ahead, 4)) == 0);
  }

  std::size_t name_size(std::string_view further_characters = {}) const {
    std::size_t size = 1;
    while (continues_name(size) || further_characters.find(peek(size)) != text_.npos) ++size;
    return size;
  }

  std::size_t number_size() const {
    const bool is_hexadecimal = to_lower(peek(1)) == 'x';
    bool has_point = peek() == '.';
    for (std::size_t size = 1;; ++size) {
      const char c = peek(size);
      const bool is_sign = (c == '+' || c == '-') && to_lower(peek(size - 1)) == 'e';
      if (c == '.' && !has_point) {
        has_point = true;
      } else if (!is_name_character(c) && (!is_sign || is_hexadecimal)) {
        return size;
      }
    }
  }

  std::size_t punctuator_size() const {
    const char c = peek();
    switch (c) {
      case '.': return peek(1) == '.' && peek(2) == '.' ? 3 : 1;
      case '=': return peek(1) == '>' ? 2 : peek(1) != '=' ? 1 : peek(2) == '=' ? 3 : 2;
      case '!': return peek(1) != '=' ? 1 : peek(2) == '=' ? 3 : 2;
      case '+':
      case '-': return peek(1) == c || peek(1) == '=' ? 2 : 1;
      case '?':
        if (peek(1) != '?') return peek(1) == '.' && !is_digit(peek(2)) ? 2 : 1;
        [[fallthrough]];
      case '*':
      case '&':
      case '|':
      case '<':
      case '>':
      case '^':
      case '%':
      case '/': {
        std::size_t size = 1;
        while (size < 3 && peek(size) == c) ++size;
        return peek(size) == '=' ? size + 1 : size;
      }
      default: return 1;
    }
  }

  // 0 if the line ends first.
  std::size_t regex_size() {
    if (at_ < no_regex_before_) return 0;
    bool is_in_class = false;
    std::size_t size = 1;
    for (; at_ + size < text_.size() && !is_line_break(peek(size)); ++size) {
      const char c = peek(size);
      if (c == '\\') ++size;
      if (c == '[' || c == ']') is_in_class = c == '[';
      if (c != '/' || is_in_class) continue;
      for (++size; is_letter(peek(size));) ++size;
      return size;
    }
    no_regex_before_ = at_ + size;
    return 0;
  }

  void scan_string(char quote) {
    std::size_t size = 1;
    for (; at_ + size < text_.size() && !is_line_break(peek(size)); ++size) {
      if (peek(size) == quote) return add(TokenKind::string, size + 1);
      if (peek(size) == '\\') size += peek(size + 1) == '\r' && peek(size + 2) == '\n' ? 2 : 1;
    }
    ++out_.flaws_;
    add(TokenKind::punctuator, size);
  }

  void scan_closer(char c) {
    const std::string_view opener = out_.text(frames_.back().opener);
    if (opener.ends_with(c == ')' ? '(' : c == ']' ? '[' : '{')) return close(1);
    ++out_.flaws_;
    add(TokenKind::punctuator, 1);
  }

  bool starts_element() const {
    return rescans_left_ > 0 && (peek(1) == '>' || (continues_name(1) && !is_digit(peek(1))));
  }

  void scan_code() {
    const char c = text_[at_];
    switch (c) {
      case '(':
      case '[':
      case '{': return open(Mode::code, 1);
      case ')':
      case ']':
      case '}': return scan_closer(c);
      case '`': return open(Mode::template_text, 1);
      case '"':
      case '\'': return scan_string(c);
      case '/':
        if (const std::size_t size = out_.ends_operand(last()) ? 0 : regex_size()) {
          return add(TokenKind::regex, size);
        }
        break;
      case '<':
        if (starts_element() && !out_.ends_operand(last())) return open(Mode::tag, 1);
        break;
      default:
        if (is_digit(c) || (c == '.' && is_digit(peek(1)))) {
          return add(TokenKind::number, number_size());
        }
        if (continues_name(0) || c == '#') return add(TokenKind::name, name_size());
    }
    add(TokenKind::punctuator, punctuator_size());
  }

  void scan_template() {
    if (peek() == '`') return close(1);
    if (peek() == '$' && peek(1) == '{') return open(Mode::code, 2);
    std::size_t end = at_;
    while (end < text_.size() && text_[end] != '`' &&
           (text_[end] != '$' || !text_.substr(end).starts_with("${"))) {
      end += text_[end] == '\\' ? 2 : 1;
    }
    add(TokenKind::template_text, end - at_);
  }

  // Of `<Table<Row> ...>`.
  void skip_type_arguments() {
    for (int depth = 0; at_ < text_.size();) {
      const char c = text_[at_++];
      if (c == '<') ++depth;
      if (c == '>' && text_[at_ - 2] != '=' && --depth == 0) return;
    }
  }

  void scan_tag() {
    const char c = text_[at_];
    if (c == '{') return open(Mode::code, 1);
    if (c == '=') return add(TokenKind::punctuator, 1);
    if (c == '<') return skip_type_arguments();
    if (continues_name(0)) return add(TokenKind::name, name_size("-:"));
    if (c == '.') return add(TokenKind::punctuator, 1);
    if (c == '/' && peek(1) == '>') return close(2);
    if (c == '>') {
      const Frame tag = frames_.back();
      close(1);
      return frames_.push_back({Mode::children, tag.opener, tag.flaws_before});
    }
    if (c != '"' && c != '\'') return take_back_element();
    add(TokenKind::jsx_string, std::min(text_.find(c, at_ + 1), text_.size()) + 1 - at_);
  }

  void scan_children() {
    at_ = std::min(text_.find_first_of("<>{}", at_), text_.size());
    if (peek() == '{') return open(Mode::code, 1);
    if (peek() != '<') return take_back_element();
    if (peek(1) != '/') return open(Mode::tag, 1);
    frames_.pop_back();
    add(TokenKind::jsx_end_tag, std::min(text_.find('>', at_), text_.size()) + 1 - at_);
  }

  // What seemed an element is none, as in the generic function `<T>(x: T) => x`.
  void take_back_element() {
    Frame outermost = frames_.back();
    while (frames_.back().mode == Mode::tag || frames_.back().mode == Mode::children) {
      outermost = frames_.back();
      frames_.pop_back();
    }
    const std::size_t start = tokens_[outermost.opener].bytes.begin;
    rescans_left_ -= std::min(rescans_left_, at_ - start);
    tokens_.resize(outermost.opener);
    out_.flaws_ = outermost.flaws_before;
    at_ = start;
    no_regex_before_ = 0;
    add(TokenKind::punctuator, 1);
  }

  Tokens& out_;
  std::vector<Token>& tokens_;
  std::string_view text_;  // up to the end of the range
  std::size_t at_ = 0;
  std::vector<Frame> frames_;
  // These two keep the time linear where a guess fails again and again.
  std::size_t rescans_left_;  // in bytes
  std::size_t no_regex_before_ = 0;
};

Tokens::Tokens(std::string_view text, std::span<const ByteRange> ranges, Jsx jsx) : text_(text) {
  std::size_t size = 0;
  for (const ByteRange range : ranges) size += range.end - range.begin;
  const std::size_t expected = size / bytes_for_a_token + 16;
  tokens_.reserve(expected > limit / 2 ? limit + 2 * deepest_nesting : expected);
  tokens_.push_back({.kind = TokenKind::opener});
  Scanner scanner(*this, jsx);
  for (const ByteRange range : ranges) scanner.scan(range);
  tokens_[0].partner = this->size();
  tokens_.push_back({.kind = TokenKind::closer});
}

bool Tokens::is_one_of(TokenId id, std::string_view spellings) const {
  const std::string_view word = text(id);
  if (word.empty() || is(id, TokenKind::template_text)) return false;
  for (std::size_t at = spellings.find(word, 1); at != spellings.npos;
       at = spellings.find(word, at + 1)) {
    if (spellings[at - 1] == ' ' && spellings.substr(at + word.size()).starts_with(' ')) {
      return true;
    }
  }
  return false;
}

// And not an object or an expression in JSX.
bool Tokens::is_block(TokenId brace) const {
  if (is(brace - 1, TokenKind::name)) return !is_one_of(brace - 1, " return typeof in of yield ");
  return text(brace - 1).empty() || is_one_of(brace - 1, " ) ; { } => ");
}

bool Tokens::ends_operand(TokenId id) const {
  // TypeScript's `!` and `++` are the same before an operand and after it.
  for (int steps = 0; steps < 2 && is_one_of(id, " ! ++ -- "); ++steps) {
    const std::uint32_t gap = (*this)[id - 1].bytes.end;
    if (text_.substr(gap, (*this)[id].bytes.begin - gap).find('\n') != text_.npos) return false;
    --id;
  }
  const Token& token = (*this)[id];
  switch (token.kind) {
    case TokenKind::name: return !is_one_of(id, words_before_operand) || is_member(id);
    case TokenKind::punctuator:
    case TokenKind::opener: return false;
    case TokenKind::closer:
      if (is(id, "}")) return !is_block(token.partner);
      return !is(id, ")") || !is_one_of(token.partner - 1, " if while for with ") ||
             is_member(token.partner - 1);
    default: return true;
  }
}

bool Tokens::ends_expression(TokenId id) const {
  switch ((*this)[id].kind) {
    case TokenKind::closer: return true;
    case TokenKind::punctuator: return text(id).empty() || is_one_of(id, " , ; ");
    case TokenKind::opener: return false;
    default: return (ends_operand(id - 1) || is(id - 1, "}")) && !is_one_of(id, " in instanceof ");
  }
}

}  // namespace esslc::project
