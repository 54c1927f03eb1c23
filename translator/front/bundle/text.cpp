#include "translator/front/bundle/text.h"

#include <algorithm>

#include "translator/base/characters.h"

namespace esslc::bundle {
namespace {

// Whether two tokens need a space between them.
bool would_join(std::string_view left, std::string_view right) {
  const char last = left.back();
  const char next = right.front();
  if (is_digit(left[0]) || (left[0] == '.' && left.size() > 1)) {
    const bool is_exponent_sign = lower_case(last) == 'e' && (next == '+' || next == '-');
    return is_name_character(next) || next == '.' || is_exponent_sign;
  }
  if (is_name_character(last)) return is_name_character(next);
  if (last == '.') return is_digit(next);
  if (last == '/' && (next == '/' || next == '*')) return true;
  char both[5] = {};
  const std::size_t size = left.copy(both, 3);
  both[size] = next;
  return end_of_operator(both) > both + size;
}

}  // namespace

Definition definition_in(const Directive& directive) {
  const std::span<const Token> line = directive.rest;
  if (directive.word != pp::Word::define || line.empty() || line[0].kind != TokenKind::name) {
    return {};
  }
  auto body = line.begin() + 1;
  if (body != line.end() && body->kind == TokenKind::left_paren &&
      pp::are_adjacent(line[0], *body)) {
    body = std::ranges::find(line, TokenKind::right_paren, &Token::kind);
    if (body != line.end()) ++body;
  }
  return {line[0].name(), {line.begin() + 1, body}, {body, line.end()}};
}

Text::Text(pp::Context& context, std::string_view name, std::string_view characters)
    : context_(context) {
  read_tokens(context.sources.add_file(characters, {name}));
  const auto is_line_macro = [&](const Token& token) { return spelling(token) == "__LINE__"; };
  const auto is_paste = [&](const Token& token) { return spelling(token) == "##"; };
  counts_lines_ = std::ranges::any_of(tokens_.from(0), is_line_macro) ||
                  std::ranges::any_of(directive_tokens_.from(0), is_line_macro);
  if (std::ranges::any_of(directive_tokens_.from(0), is_paste)) is_plain_glsl_ = false;

  pieces_.reserve(size());
  for (const Token& token : tokens_.from(0)) pieces_.push_back({spelling(token)});
  if (!is_plain_glsl_) keep_layout_of_foreign_lines();
}

void Text::read_tokens(Sources::Range range) {
  pp::Lexer lexer(context_, range);
  lexer.silence();
  for (;;) {
    Token token = lexer.copy_plain_tokens(tokens_);
    if (token.kind == TokenKind::hash) {
      const Token word = lexer.next();
      if (word.kind == TokenKind::newline || word.kind == TokenKind::end) continue;
      directive_tokens_.push(word);
      if (context_.word_of(word) == pp::Word::include) read_chunk_name(lexer);
      lexer.read_line(directive_tokens_);
      token.kind = TokenKind::directive;
      token.value = static_cast<std::uint32_t>(directive_starts_.size() - 1);
      directive_starts_.push_back(static_cast<std::uint32_t>(directive_tokens_.size()));
    }
    if (token.kind == TokenKind::other) is_plain_glsl_ = false;
    context_.check_token_count(tokens_.size() + directive_tokens_.size(), token.location);
    tokens_.push(token);
    if (token.kind == TokenKind::end) return;
  }
}

// As one token, in which `//` starts no comment.
void Text::read_chunk_name(pp::Lexer& lexer) {
  const std::optional<IncludeName> name = lexer.read_file_name();
  if (!name) return;
  const auto start = static_cast<Location>(lexer.offset() - name->spelling.size());
  if (name->spelling.size() > pp::max_token_length) return lexer.go_back_to(start);
  directive_tokens_.push({.kind = TokenKind::other,
                          .length = static_cast<std::uint16_t>(name->spelling.size()),
                          .location = start});
}

// A line such as `@import lighting` or `${type} x;` is for a tool whose rules are not known.
void Text::keep_layout_of_foreign_lines() {
  for (TokenIndex begin = 0, end = 1; end < size(); ++end) {
    if (end + 1 != size() && !starts_line(end)) continue;
    if (std::ranges::count(tokens_.from(begin).first(end - begin), TokenKind::other,
                           &Token::kind)) {
      keep_spaces({begin, end});
      pieces_[begin].gap_before = pieces_[end].gap_before = Gap::line_end;
    }
    begin = end;
  }
}

// Of any token but the first.
bool Text::starts_line(TokenIndex index) const {
  const Sources& sources = context_.sources;
  return std::any_of(sources.characters_at(tokens_[index - 1].location),
                     sources.characters_at(tokens_[index].location), is_line_end);
}

Directive Text::directive_at(TokenIndex index) const {
  const std::uint32_t* start = &directive_starts_[tokens_[index].value];
  const std::span<const Token> line = directive_tokens_.from(start[0]).first(start[1] - start[0]);
  return {context_.word_of(line[0]), spelling(line[0]), line.subspan(1)};
}

Keyword Text::keyword_of(const Token& token) const {
  if (token.kind != TokenKind::name) return Keyword::none;
  const KeywordRow& row = keyword_table::rows[names()[token.name()].keyword];
  const Keyword keyword = row.in_essl300 == Keyword::reserved ? row.in_essl100 : row.in_essl300;
  const bool is_by_extension = keyword != Keyword::type && row.essl300_extension != Extension::none;
  return keyword == Keyword::reserved || is_by_extension ? Keyword::none : keyword;
}

void Text::replace(TokenIndex index, std::string_view text) {
  pieces_[index].text = names().text(names().intern(text));
}

void Text::drop_code(TokenRange range) {
  for (TokenIndex index = range.begin; index < range.end; ++index) {
    if (tokens_[index].kind != TokenKind::directive) drop(index);
  }
}

void Text::keep_spaces(TokenRange range) {
  for (TokenIndex index = range.begin + 1; index < range.end; ++index) {
    if (!pp::are_adjacent(tokens_[index - 1], tokens_[index])) {
      pieces_[index].gap_before = Gap::space;
    }
  }
}

// The output ends with a line end, and one that comes before its first directive stays, so that it
// can be joined to other text wherever its source could.
class Text::Writer {
 public:
  explicit Writer(const Text& text) : text_(text) {}

  std::string write() && {
    if (text_[0].kind == TokenKind::directive && line_of(text_[0]) != 1) break_line();
    for (TokenIndex index = 0; index < text_.size(); ++index) {
      const Token& token = text_[index];
      if (text_.is_dropped(index)) continue;
      const Piece& piece = text_.pieces_[index];
      if (token.kind == TokenKind::directive || piece.gap_before == Gap::line_end) end_line();
      while (text_.counts_lines_ && line_ < line_of(token)) break_line();
      if (token.kind == TokenKind::directive) {
        write_directive(text_.directive_at(index));
      } else {
        write_token(piece.text, piece.gap_before == Gap::space);
      }
    }
    end_line();
    return std::move(out_);
  }

 private:
  // A macro's body keeps its spaces: the engine may define the macro too, and that is an error
  // unless both are spaced alike. Engines find most other directives by regular expressions.
  void write_directive(const Directive& directive) {
    out_ += '#';
    write_token(directive.spelling, false);
    const bool is_condition = directive.opens_conditional() || directive.continues_conditional();
    const Definition definition = definition_in(directive);
    const std::size_t body = directive.rest.size() - definition.body.size();
    for (std::size_t index = 0; index < directive.rest.size(); ++index) {
      const Token& token = directive.rest[index];
      const bool follows_parameters = !definition.parameters.empty() && index <= body;
      const bool has_space = !pp::are_adjacent((&token)[-1], token);
      const bool keeps_space = index == 0 || (!is_condition && !follows_parameters);
      for (; text_.counts_lines_ && line_ < line_of(token); ++line_) out_ += "\\\n";
      write_token(text_.spelling(token), has_space && keeps_space);
    }
    end_line();
  }

  void write_token(std::string_view spelling, bool wants_space) {
    if (!last_.empty() && (wants_space || would_join(last_, spelling))) out_ += ' ';
    out_ += spelling;
    last_ = spelling;
  }

  void end_line() {
    if (!last_.empty()) break_line();
  }

  void break_line() {
    if (out_.ends_with('\\')) out_ += ' ';
    out_ += '\n';
    last_ = {};
    ++line_;
  }

  std::uint32_t line_of(const Token& token) const {
    return text_.context_.sources.line_of(token.location).number;
  }

  const Text& text_;
  std::string out_;
  std::string_view last_;  // the token before, on this line
  std::uint32_t line_ = 1;
};

std::string Text::written() const { return Writer(*this).write(); }

}  // namespace esslc::bundle
