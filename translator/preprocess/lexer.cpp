#include "translator/preprocess/lexer.h"

#include <array>
#include <bit>

#include "translator/base/characters.h"
#include "translator/base/name_index.h"
#include "translator/preprocess/numbers.h"

namespace esslc::pp {
namespace {

// What a token's first character says about it.
enum class Start : std::uint8_t {
  other,
  name,
  single,
  operator_,
  digit,
  dot,
  slash,
  blank,
  newline
};

struct CharacterRow {
  Start start = Start::other;
  TokenKind alone = TokenKind::other;
  TokenKind with_equal = TokenKind::end;
  TokenKind doubled = TokenKind::end;
};

constexpr std::array<CharacterRow, 256> character_rows = [] {
  using enum TokenKind;
  std::array<CharacterRow, 256> rows;
  for (char c = 1; c < 127; ++c) {
    if (is_name_start(c)) rows[c].start = Start::name;
    if (is_digit(c)) rows[c].start = Start::digit;
    if (is_blank(c)) rows[c].start = Start::blank;
    if (is_line_end(c)) rows[c].start = Start::newline;
  }
  rows['('] = {Start::single, left_paren};
  rows[')'] = {Start::single, right_paren};
  rows['['] = {Start::single, left_bracket};
  rows[']'] = {Start::single, right_bracket};
  rows['{'] = {Start::single, left_brace};
  rows['}'] = {Start::single, right_brace};
  rows[','] = {Start::single, comma};
  rows[':'] = {Start::single, colon};
  rows[';'] = {Start::single, semicolon};
  rows['?'] = {Start::single, question};
  rows['~'] = {Start::single, tilde};
  rows['.'] = {Start::dot, dot};
  rows['/'] = {Start::slash, slash, slash_equal};
  rows['!'] = {Start::operator_, bang, bang_equal};
  rows['='] = {Start::operator_, equal, equal_equal};
  rows['*'] = {Start::operator_, star, star_equal};
  rows['%'] = {Start::operator_, percent, percent_equal};
  rows['+'] = {Start::operator_, plus, plus_equal, plus_plus};
  rows['-'] = {Start::operator_, minus, minus_equal, minus_minus};
  rows['&'] = {Start::operator_, ampersand, ampersand_equal, and_and};
  rows['^'] = {Start::operator_, caret, caret_equal, caret_caret};
  rows['|'] = {Start::operator_, bar, bar_equal, bar_bar};
  rows['<'] = {Start::operator_, less, less_equal, shift_left};
  rows['>'] = {Start::operator_, greater, greater_equal, shift_right};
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
[[gnu::always_inline]] inline const char* read_short_number(const char* begin, Token& token) {
  constexpr std::ptrdiff_t max_size = 8;  // so that the digits and their scale are exact floats
  static constexpr float scales[max_size] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7};
  const char* at = begin;
  std::uint32_t digits = 0;
  const auto read_digits = [&] {
    for (; is_digit(*at); ++at) digits = digits * 10 + static_cast<std::uint32_t>(*at - '0');
  };
  read_digits();
  const char* fraction = nullptr;
  if (*at == '.') {
    fraction = ++at;
    read_digits();
  }
  if (at - begin > max_size || is_name_start(*at) || *at == '.') return nullptr;

  if (fraction != nullptr) {
    token.kind = TokenKind::float_literal;
    token.value = std::bit_cast<std::uint32_t>(static_cast<float>(digits) / scales[at - fraction]);
    return at;
  }
  if (*begin == '0' && digits != 0) return nullptr;
  token.kind = TokenKind::int_literal;
  token.value = digits;
  return at;
}

bool starts_comment(const char* at) { return at[0] == '/' && (at[1] == '/' || at[1] == '*'); }

}  // namespace

// One loop for the three ways of reading, so that each is compiled with its state in registers.
template <Lexer::Mode mode>
[[gnu::always_inline]] inline Token Lexer::scan(TokenList* output) {
  const char* const base = characters();
  NameTable& names = context_->names;
  NameTable::Index& index = names.index();
  const char* at = base + next_;
  constexpr std::size_t batch = 64;
  Token* out = nullptr;
  Token* out_limit = nullptr;

  Token token;
  for (;;) {
    if (mode != Mode::one_token && out == out_limit) [[unlikely]] {
      if (out != nullptr) output->set_end(out);
      if (output->size() > max_tokens) {
        context_->diagnostics->abandon(rules::too_many_tokens, output->back().location, max_tokens);
      }
      out = output->make_room(batch);
      out_limit = out + batch;
    }

    at += *at == ' ' ? 1 : 0;
    const char* const begin = at;
    const CharacterRow& row = row_of(*at);
    token = {.kind = row.alone, .location = static_cast<Location>(at - base)};
    bool stops = mode == Mode::one_token;

    if (row.start == Start::name) {
      const Block block = load_block(at);
      const auto size = static_cast<unsigned>(__builtin_ctz(~bits_of(name_characters(block))));
      const Block head = block & load_block(head_masks + block_size - size);
      std::size_t length = size;
      at += size;
      if (size == block_size) {
        at = end_of_name(at);
        length = checked_length(begin, at);
      }
      const NameId id = index.intern(head, {begin, length});
      token.kind = TokenKind::name;
      token.value = index_of(id);
      token.length = static_cast<std::uint16_t>(length);
      if (mode == Mode::plain_tokens) stops = names[id].macro != MacroId::none;
    } else if (row.start == Start::single) {
      token.length = 1;
      ++at;
    } else if (row.start == Start::newline && mode != Mode::plain_tokens) {
      token.kind = TokenKind::newline;
      ++at;
      stops = true;
    } else if (row.start >= Start::blank) {
      at = find_match(at + 1, [](const char* text) {
        const Block block = load_block(text);
        const Matches blanks = (block == ' ') | (block == '\t');
        return mode == Mode::plain_tokens ? ~(blanks | (block == '\n') | (block == '\r')) : ~blanks;
      });
      continue;
    } else if (starts_comment(at)) {
      at = skip_comment(at);
      continue;
    } else if (row.start == Start::operator_ || row.start == Start::slash) {
      at = read_operator(at, token.kind);
      token.length = static_cast<std::uint16_t>(at - begin);
    } else if (row.start == Start::dot && !is_digit(at[1])) {
      token.length = 1;
      ++at;
    } else if (row.start != Start::other && (at = read_short_number(begin, token)) != nullptr) {
      token.length = static_cast<std::uint16_t>(at - begin);
    } else {
      Token rare = token;
      at = row.start == Start::other ? read_other(begin, rare) : read_number_token(begin, rare);
      token = rare;
      stops |= token.kind == TokenKind::end ||
               (mode == Mode::plain_tokens && token.kind >= TokenKind::hash);
    }

    if (stops) break;
    *out++ = token;
  }

  if (mode != Mode::one_token) output->set_end(out);
  next_ = static_cast<std::uint32_t>(at - base);
  return token;
}

Token Lexer::next() { return scan<Mode::one_token>(nullptr); }
Token Lexer::copy_plain_tokens(TokenList& output) { return scan<Mode::plain_tokens>(&output); }
Token Lexer::read_line(TokenList& line) { return scan<Mode::line>(&line); }

// A comment counts as a space, even one that holds line ends.
bool Lexer::starts_line(const char* at) const {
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

const char* Lexer::read_number_token(const char* at, Token& token) {
  const char* end = end_of_number(at);
  token.length = static_cast<std::uint16_t>(checked_length(at, end));
  const Number number = read_number({at, token.length});
  const bool is_sound = number.kind != TokenKind::invalid && !number.overflows &&
                        !(number.has_suffix && context_->shader.version == 100);
  token.kind = is_sound ? number.kind : TokenKind::number;
  token.value = number.bits;
  return end;
}

const char* Lexer::read_other(const char* at, Token& token) {
  if (*at == '\0') {
    end_at(at);
    token.kind = TokenKind::end;
    return at;
  }
  const char* end = (*at & 0x80) != 0 ? end_of_character(at) : at + 1;
  const bool is_foreign = context_->shader.is_foreign;
  token.kind = TokenKind::other;
  if (*at == '#' && starts_line(at)) {
    token.kind = TokenKind::hash;
  } else if (*at == '#' && *end == '#') {
    token.kind = is_foreign ? TokenKind::hash_hash : TokenKind::other;
    ++end;
  } else if (*at == '"' && is_foreign) {
    const auto is_inside = [at](const char* c) {
      return *c != '\0' && !is_line_end(*c) && static_cast<std::size_t>(c - at) < max_token_length;
    };
    while (is_inside(end) && *end != '"') end += *end == '\\' && is_inside(end + 1) ? 2 : 1;
    if (*end == '"') ++end;
  }
  token.length = static_cast<std::uint16_t>(end - at);
  return end;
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
  if (length <= limit) [[likely]]
    return length;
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
    if (*at == '#' && starts_line(at)) {
      return {.kind = TokenKind::hash, .length = 1, .location = Location{next_++}};
    }
    at = *at == '#' ? at + 1 : skip_comment(at);
  }
}

// Browsers hold even the tokens of an inactive group to the limit. Such a token covers one of the
// blocks that are sampled here, and then that block has no space in it.
void Lexer::check_skipped_lengths(std::uint32_t begin, std::uint32_t end) {
  const char* const base = characters();
  const auto stride = static_cast<std::uint32_t>(context_->token_length_limit - 2 * block_size);
  for (std::uint32_t sample = begin; sample < end; sample += stride) {
    const Matches spaces =
        (load_block(base + sample) <= ' ') | (load_block(base + sample + block_size) <= ' ');
    if (bits_of(spaces) != 0) continue;
    for (const char* at = base + begin; at < base + end;) {
      const char* token_end = std::max(end_of_token(at), at + 1);
      checked_length(at, token_end);
      at = token_end;
    }
    return;
  }
}

std::string_view Lexer::read_file_name() {
  const char* at = characters() + next_;
  while (is_blank(*at) || starts_comment(at)) at = is_blank(*at) ? at + 1 : skip_comment(at);
  next_ = offset_of(at);
  if (*at != '"' && *at != '<') return {};

  const char closing = *at == '<' ? '>' : '"';
  const char* end = at + 1;
  while (*end != closing && *end != '\0' && !is_line_end(*end)) ++end;
  if (*end != closing) return {};
  next_ = offset_of(end + 1);
  return {at, end + 1};
}

}  // namespace esslc::pp
