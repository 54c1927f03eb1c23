#include "translator/front/preprocess/lexer.h"

#include <array>
#include <bit>
#include <type_traits>

#include "translator/base/characters.h"
#include "translator/base/name_index.h"
#include "translator/front/preprocess/numbers.h"

namespace esslc::pp {
namespace {

// The ways in which a second character can join a first. Where the two have none in common, the
// first is a token on its own.
enum Joins : std::uint8_t { operator_pair = 1, fraction = 2, comment = 4, anything = 8 };

struct alignas(8) CharacterRow {
  TokenKind alone = TokenKind::other;
  std::uint8_t as_first = anything;
  std::uint8_t as_second = anything;
  TokenKind with_equal = TokenKind::end;
  TokenKind doubled = TokenKind::end;
};

constexpr std::array<CharacterRow, 256> character_rows = [] {
  using enum TokenKind;
  std::array<CharacterRow, 256> rows;
  rows.fill({other});  // GCC 12 loses the default values of the rows that stay untouched
  for (char c = 1; c < 127; ++c) {
    if (is_name_start(c)) rows[c].alone = name;
    if (is_digit(c)) rows[c] = {number, anything, anything | fraction};
    if (is_line_end(c)) rows[c].alone = newline;
  }
  rows['('] = {left_paren, 0};
  rows[')'] = {right_paren, 0};
  rows['['] = {left_bracket, 0};
  rows[']'] = {right_bracket, 0};
  rows['{'] = {left_brace, 0};
  rows['}'] = {right_brace, 0};
  rows[','] = {comma, 0};
  rows[':'] = {colon, 0};
  rows[';'] = {semicolon, 0};
  rows['?'] = {question, 0};
  rows['~'] = {tilde, 0};
  rows['.'] = {dot, fraction};
  rows['/'] = {slash, operator_pair | comment, anything | comment, slash_equal};
  rows['*'] = {star, operator_pair, anything | comment, star_equal};
  rows['!'] = {bang, operator_pair, anything, bang_equal};
  rows['%'] = {percent, operator_pair, anything, percent_equal};
  constexpr std::uint8_t second = anything | operator_pair;
  rows['='] = {equal, operator_pair, second, equal_equal};
  rows['+'] = {plus, operator_pair, second, plus_equal, plus_plus};
  rows['-'] = {minus, operator_pair, second, minus_equal, minus_minus};
  rows['&'] = {ampersand, operator_pair, second, ampersand_equal, and_and};
  rows['^'] = {caret, operator_pair, second, caret_equal, caret_caret};
  rows['|'] = {bar, operator_pair, second, bar_equal, bar_bar};
  rows['<'] = {less, operator_pair, second, less_equal, shift_left};
  rows['>'] = {greater, operator_pair, second, greater_equal, shift_right};
  return rows;
}();

const CharacterRow& row_of(char c) { return character_rows[static_cast<unsigned char>(c)]; }

// The block at `16 - n` keeps the first n bytes of another.
constexpr char head_masks[2 * block_size + 1] =
    "\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF\xFF";

[[gnu::always_inline]] inline const char* read_operator(const char* at, TokenKind& kind) {
  const CharacterRow& row = row_of(*at);
  if (at[1] == '=') {
    kind = row.with_equal;
    return at + 2;
  }
  if (at[1] != at[0] || row.doubled == TokenKind::end) {
    kind = row.alone;
    return at + 1;
  }
  kind = row.doubled;
  if (at[2] != '=' || (*at != '<' && *at != '>')) return at + 2;
  kind = *at == '<' ? TokenKind::shift_left_equal : TokenKind::shift_right_equal;
  return at + 3;
}

// Reads the likes of 12 and 0.5, which nearly all numbers are. Gives null for any other.
[[gnu::always_inline]] inline const char* read_short_number(const char* begin, TokenKind& kind,
                                                            std::uint32_t& bits) {
  constexpr std::ptrdiff_t max_size = 8;  // so that the digits and their scale are exact floats
  static constexpr float scales[max_size] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7};
  const char* at = begin;
  const auto read_digits = [&] {
    for (; is_digit(*at); ++at) bits = bits * 10 + static_cast<std::uint32_t>(*at - '0');
  };
  read_digits();
  const char* decimals = nullptr;
  if (*at == '.') {
    decimals = ++at;
    read_digits();
  }
  if (at - begin > max_size || is_name_start(*at) || *at == '.') return nullptr;

  if (decimals == nullptr) {
    kind = TokenKind::int_literal;
    return *begin == '0' && bits != 0 ? nullptr : at;
  }
  kind = TokenKind::float_literal;
  bits = std::bit_cast<std::uint32_t>(static_cast<float>(bits) / scales[at - decimals]);
  return at;
}

// Other GLSL versions have strings, for debugPrintfEXT.
const char* end_of_string(const char* begin) {
  const auto is_inside = [](char c) { return c != '\0' && !is_line_end(c); };
  const char* at = begin + 1;
  const char* const limit = begin + max_token_length - 2;
  while (at < limit && is_inside(*at) && *at != '"') at += *at == '\\' && is_inside(at[1]) ? 2 : 1;
  return *at == '"' ? at + 1 : at;
}

bool starts_comment(const char* at) { return at[0] == '/' && (at[1] == '/' || at[1] == '*'); }

// Writes the fields as one word. A processor stalls on loading a word that it has just stored in
// parts.
[[gnu::always_inline]] inline void store(Token& token, TokenKind kind, std::size_t length,
                                         Location location, std::uint32_t value = 0) {
  static_assert(offsetof(Token, length) == 2 && offsetof(Token, location) == 4);
  const std::uint64_t word =
      static_cast<std::uint64_t>(kind) | length << 16 | std::uint64_t{index_of(location)} << 32;
  std::memcpy(static_cast<void*>(&token), &word, sizeof word);
  token.value = value;
}

[[gnu::always_inline]] inline Token token_of(TokenKind kind, std::size_t length,
                                             Location location) {
  Token token;
  store(token, kind, length, location);
  return token;
}

// The next two classes find where tokens start and how long names are. In both, `take` is given the
// end of the last token, and `name_length` may stop counting at `block_size`.

// For running text: the places in a window where a token may start, as bits. Taking the next of
// them does not wait for the last token to be read, and white space costs no branch.
class TokenStarts {
 public:
  explicit TokenStarts(const char* at) : window_(at), next_window_(at) {}

  [[gnu::always_inline]] const char* take(const char* at) {
    while (bits_ == 0) look_at(std::max(at, next_window_));
    offset_ = static_cast<unsigned>(std::countr_zero(bits_));
    bits_ &= bits_ - 1;
    return window_ + offset_;
  }

  [[gnu::always_inline]] std::size_t name_length(const char*) const {
    return static_cast<unsigned>(std::countr_zero(outside_names_ >> offset_ | 1U << block_size));
  }

  // After a token that is neither one character nor a name.
  [[gnu::always_inline]] void drop_before(const char* at) {
    const auto offset = static_cast<std::size_t>(at - window_);
    bits_ = offset < width ? bits_ >> offset << offset : 0;
  }

 private:
  static constexpr unsigned width = 64;
  static_assert(width <= text_padding);

  [[gnu::always_inline]] void look_at(const char* at) {
    std::uint64_t spaces = 0;
    std::uint64_t in_name = 0;
    for (unsigned offset = 0; offset < width; offset += block_size) {
      const Block block = load_block(at + offset);
      spaces |= std::uint64_t{bits_of(in_range(block, '\t', '\r') | (block == ' '))} << offset;
      in_name |= std::uint64_t{bits_of(name_characters(block))} << offset;
    }
    // A name that reaches the end is left to the next window, unless it fills this one.
    const auto unfinished = static_cast<unsigned>(std::countl_zero(~in_name | 1));
    window_ = at;
    next_window_ = at + (width - unfinished);
    outside_names_ = ~in_name;
    bits_ = ~(spaces | (in_name & in_name << 1)) << unfinished >> unfinished;
  }

  const char* window_;
  const char* next_window_;
  std::uint64_t bits_ = 0;
  std::uint64_t outside_names_ = 0;
  unsigned offset_ = 0;  // of the last start that was taken
};

// For a directive, whose few tokens would not repay a window. A line's end is a token.
class LineStarts {
 public:
  explicit LineStarts(const char*) {}

  [[gnu::always_inline]] static const char* take(const char* at) {
    while (is_blank(*at)) ++at;
    return at;
  }

  [[gnu::always_inline]] static std::size_t name_length(const char* begin) {
    const unsigned outside_names = ~bits_of(name_characters(load_block(begin)));
    return static_cast<unsigned>(std::countr_zero(outside_names | 1U << block_size));
  }

  static void drop_before(const char*) {}
};

}  // namespace

// One loop for the three ways of reading, so that each is compiled with its state in registers.
template <Lexer::Mode mode>
[[gnu::always_inline]] inline Token Lexer::scan(TokenList* output) {
  constexpr std::size_t batch = 256;
  const char* const base = characters();
  NameTable& names = context_->names;
  NameTable::Index& index = names.index();
  const char* at = base + next_;
  std::conditional_t<mode == Mode::plain_tokens, TokenStarts, LineStarts> starts(at);
  Token only_token;
  Token* token = mode == Mode::one_token ? &only_token : output->make_room(batch);
  Token* batch_end = token + (mode == Mode::one_token ? 1 : batch);

  for (;;) {
    const char* const begin = starts.take(at);
    const CharacterRow& row = row_of(*begin);
    const auto location = static_cast<Location>(begin - base);

    if (row.alone == TokenKind::name) {
      std::size_t length = starts.name_length(begin);
      const Block head = load_block(begin) & load_block(head_masks + block_size - length);
      at = begin + length;
      if (length == block_size) [[unlikely]] {
        at = end_of_name(at);
        length = checked_length(begin, at);
      }
      const NameId id = index.intern(head, {begin, length});
      store(*token, TokenKind::name, length, location, index_of(id));
      if (mode == Mode::plain_tokens && names[id].macro != MacroId::none) break;
    } else if ((row.as_first & row_of(begin[1]).as_second) == 0) {
      at = begin + 1;
      store(*token, row.alone, 1, location);
    } else if (starts_comment(begin)) {
      at = skip_comment(begin);
      starts.drop_before(at);
      continue;
    } else if (mode != Mode::plain_tokens && row.alone == TokenKind::newline) {
      at = begin + 1;
      store(*token, TokenKind::newline, 0, location);
      break;
    } else {
      Reading reading{row.alone};
      at = read_uncommon(begin, reading);
      starts.drop_before(at);
      store(*token, reading.kind, std::min<std::size_t>(at - begin, max_token_length), location,
            reading.value);
      if (reading.kind == TokenKind::end) break;
      if (mode == Mode::plain_tokens && reading.kind >= TokenKind::hash) break;
    }

    if (mode == Mode::one_token) break;
    if (++token == batch_end) [[unlikely]] {
      output->set_end(token);
      context_->check_token_count(output->size(), location);
      token = output->make_room(batch);
      batch_end = token + batch;
    }
  }

  if (mode != Mode::one_token) output->set_end(token);
  next_ = static_cast<std::uint32_t>(at - base);
  return *token;
}

// `token` comes with the kind that its first character would have on its own.
[[gnu::always_inline]] inline const char* Lexer::read_uncommon(const char* begin, Reading& token) {
  if (token.kind == TokenKind::number || token.kind == TokenKind::dot) {
    const char* end = read_short_number(begin, token.kind, token.value);
    if (end != nullptr) return end;
    end = end_of_number(begin);
    token = read_any_number(begin, end);
    return end;
  }
  if (token.kind != TokenKind::other) return read_operator(begin, token.kind);
  if (*begin == '#' && starts_line(begin)) {
    token.kind = TokenKind::hash;
    return begin + 1;
  }
  const char* end = end_of_other(begin);
  if (end == begin) token.kind = TokenKind::end;
  if (*begin == '#' && end - begin == 2 && !context_->shader.is_for_browsers()) {
    token.kind = TokenKind::hash_hash;
  }
  return end;
}

Token Lexer::next() { return scan<Mode::one_token>(nullptr); }

Token Lexer::copy_plain_tokens(TokenList& output) {
  // Directives come in runs.
  const char* const at = LineStarts::take(characters() + next_);
  return *at == '#' && starts_line(at) ? take_hash(at) : scan<Mode::plain_tokens>(&output);
}

Token Lexer::take_hash(const char* at) {
  next_ = offset_of(at) + 1;
  return token_of(TokenKind::hash, 1, Location{offset_of(at)});
}

Token Lexer::read_line(TokenList& line) {
  // As after most of #else and #endif.
  if (characters()[next_] == '\n') return token_of(TokenKind::newline, 0, Location{next_++});
  return scan<Mode::line>(&line);
}

// A comment counts as a space, even one that holds line ends.
inline bool Lexer::starts_line(const char* at) const {
  while (is_blank(at[-1])) --at;
  return is_line_end(at[-1]) || offset_of(at) == leading_comment_end_;
}

const char* Lexer::skip_comment(const char* at) {
  const char* const end = characters() + end_;
  if (at[1] == '/') {
    return find_before(at + 2, end, [](const char* text) {
      return (load_block(text) == '\n') | (load_block(text) == '\r');
    });
  }
  const char* close = find_before(at + 2, end, [](const char* text) {
    return (load_block(text) == '*') & (load_block(text + 1) == '/');
  });
  if (close == end) {
    if (is_silent_) return end;
    context_->diagnostics->report(rules::unterminated_comment, Location{offset_of(at)});
    context_->shader.is_incomplete = true;
    return end;
  }
  if (starts_line(at)) leading_comment_end_ = offset_of(close + 2);
  return close + 2;
}

Lexer::Reading Lexer::read_any_number(const char* begin, const char* end) {
  const Number number = read_number({begin, checked_length(begin, end)});
  const bool is_sound = number.kind != TokenKind::invalid && !number.overflows &&
                        !lacks_suffix(number, context_->shader.version);
  return {is_sound ? number.kind : TokenKind::number, number.bits};
}

// Gives `at` itself at the end of the file.
const char* Lexer::end_of_other(const char* at) {
  if (*at == '\0') {
    end_at(at);
    return at;
  }
  if (at[0] == '#' && at[1] == '#') return at + 2;
  if (*at == '"' && !context_->shader.is_for_browsers()) return end_of_string(at);
  return (*at & 0x80) != 0 ? end_of_character(at) : at + 1;
}

// Browsers pass the source on as a C string.
void Lexer::end_at(const char* zero) {
  const std::string_view rest(zero, characters() + end_);
  end_ = offset_of(zero);
  if (is_silent_ || rest.find_first_not_of('\0') == rest.npos) return;
  context_->diagnostics->report(rules::zero_byte, Location{end_});
}

std::size_t Lexer::checked_length(const char* begin, const char* end) {
  const auto length = static_cast<std::size_t>(end - begin);
  const std::size_t limit = context_->token_length_limit;
  if (length <= limit) [[likely]] {
    return length;
  }
  if (!is_silent_) {
    const auto report = context_->diagnostics->report(rules::token_too_long,
                                                      Location{offset_of(begin)}, length, limit);
    if (length <= max_token_length) report.help("this limit is that of the webgl1 profile");
  }
  return std::min(length, max_token_length);
}

Token Lexer::skip_to_directive() {
  const char* at = characters() + next_;
  for (;;) {
    const char* const start = at;
    at = find_match(at, [](const char* text) {
      const Block block = load_block(text);
      const Block following = load_block(text + 1);
      return (block == '#') | (block == 0) |
             ((block == '/') & ((following == '/') | (following == '*')));
    });
    if (static_cast<std::size_t>(at - start) > context_->token_length_limit) {
      check_skipped_lengths(offset_of(start), offset_of(at));
    }
    next_ = offset_of(at);
    if (*at == '\0') return next();
    if (*at == '#' && starts_line(at)) return take_hash(at);
    at = *at == '#' ? at + 1 : skip_comment(at);
  }
}

// Browsers hold even the tokens of an inactive group to the limit. Such a token covers one of the
// blocks that are sampled here, and then that block has no space in it.
void Lexer::check_skipped_lengths(std::uint32_t begin, std::uint32_t end) {
  const char* const base = characters();
  const auto stride = static_cast<std::uint32_t>(context_->token_length_limit - 2 * block_size);
  for (std::uint32_t sample = begin; sample < end; sample += stride) {
    const Matches spaces = in_range(load_block(base + sample), 0, ' ') |
                           in_range(load_block(base + sample + block_size), 0, ' ');
    if (bits_of(spaces) != 0) continue;
    for (const char* at = base + begin; at < base + end;) {
      const char* token_end = std::max(end_of_token(at), at + 1);
      checked_length(at, token_end);
      at = token_end;
    }
    return;
  }
}

std::optional<IncludeName> Lexer::read_file_name() {
  const char* at = characters() + next_;
  while (is_blank(*at) || starts_comment(at)) at = is_blank(*at) ? at + 1 : skip_comment(at);
  const std::optional<IncludeName> name = include_name_in({at, characters() + end_});
  next_ = offset_of(at + (name ? name->spelling.size() : 0));
  return name;
}

}  // namespace esslc::pp
