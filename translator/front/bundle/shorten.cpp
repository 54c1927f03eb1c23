#include "translator/front/bundle/shorten.h"

#include <algorithm>
#include <bit>
#include <cmath>

#include "translator/base/float_spelling.h"
#include "translator/front/preprocess/precedence.h"

namespace esslc::bundle {
namespace {

float value_of_literal(const Token& literal) { return std::bit_cast<float>(literal.value); }

void shorten_floats(Text& text) {
  for (TokenIndex index = 0; index < text.size(); ++index) {
    if (text[index].kind != TokenKind::float_literal || text.is_dropped(index)) continue;
    const std::string spelling = shortest_spelling(value_of_literal(text[index]));
    if (spelling.size() < text.output_of(index).size()) text.replace(index, spelling);
  }
}

// ---- Constructors

// The arguments of the call whose `(` is at `opening`, if all are literals with or without a sign.
std::vector<TokenRange> literal_arguments(const Text& text, TokenIndex opening) {
  std::vector<TokenRange> arguments;
  TokenIndex at = opening;
  do {
    const TokenIndex begin = ++at;
    if (text[at].kind == TokenKind::minus) ++at;
    if (text[at].kind != TokenKind::float_literal && text[at].kind != TokenKind::int_literal) {
      return {};
    }
    arguments.push_back({begin, ++at});
  } while (text[at].kind == TokenKind::comma);
  return text[at].kind == TokenKind::right_paren ? arguments : std::vector<TokenRange>();
}

void shorten_constructor(Text& text, TokenIndex name) {
  constexpr float least_with_exponent = 1000;
  const Type type = keyword_table::rows[text.names()[text[name].name()].keyword].type;
  if (type.base() != Base::floating || text[name + 1].kind != TokenKind::left_paren) return;
  const std::vector<TokenRange> arguments = literal_arguments(text, name + 1);
  for (const auto [begin, end] : arguments) {
    if (text[end - 1].kind != TokenKind::float_literal) continue;
    const float value = value_of_literal(text[end - 1]);
    const bool is_negative_zero = value == 0 && end - begin == 2;
    if (value == std::floor(value) && value < least_with_exponent && !is_negative_zero) {
      text.replace(end - 1, std::to_string(static_cast<int>(value)));
    }
  }

  const auto repeats_first = [&](TokenRange each) {
    return each.end - each.begin == arguments[0].end - arguments[0].begin &&
           text.output_of(each.end - 1) == text.output_of(arguments[0].end - 1);
  };
  if (type.is_vector() && arguments.size() == type.components() &&
      std::ranges::all_of(arguments, repeats_first)) {
    text.drop_code({arguments[0].end, arguments.back().end});
  }
}

// ---- Parentheses

// How tightly an expression holds together. The binary operators lie above `selection`.
enum Level : std::uint8_t { sequence, assignment, selection, prefix = 20, postfix };

// An operator, or another token beside an operand.
struct Neighbour {
  std::uint8_t level = postfix;  // of an expression that has it outside all brackets
  // The least level that an operand on that side needs, to do without parentheses.
  std::uint8_t on_left = postfix;
  std::uint8_t on_right = postfix;
  bool ends_operand = false;
};

Neighbour neighbour_of(const Token& token, bool follows_operand) {
  const TokenKind kind = token.kind;
  const bool is_step = kind == TokenKind::plus_plus || kind == TokenKind::minus_minus;
  if (kind <= TokenKind::float_literal || kind == TokenKind::number) return {.ends_operand = true};
  if (kind == TokenKind::dot) return {};
  if (nesting_change_of(token) > 0) return {.on_right = assignment};
  if (nesting_change_of(token) < 0) return {.on_left = assignment, .ends_operand = true};
  if (!follows_operand) return {prefix, postfix, prefix};
  if (is_step) return {.ends_operand = true};
  if (kind == TokenKind::comma) return {sequence, assignment, assignment};
  if (kind == TokenKind::question) return {selection, selection + 1, selection};
  if (kind == TokenKind::colon) return {selection, selection, selection};
  if (precedence_of(token) == 0) return {assignment, postfix, assignment};
  const auto level = static_cast<std::uint8_t>(selection + precedence_of(token));
  return {level, level, static_cast<std::uint8_t>(level + 1)};
}

void drop_needless_parentheses(Text& text, TokenRange expression) {
  struct Bracket {
    TokenIndex opening = 0;
    bool is_grouping = false;  // not a call or an index
    std::uint8_t needed_level = 0;
    std::uint8_t level = postfix;
  };
  std::vector<Bracket> brackets(1);
  Neighbour previous{.on_right = assignment};
  for (TokenIndex index = expression.begin; index < expression.end; ++index) {
    const Neighbour current = neighbour_of(text[index], previous.ends_operand);
    const int change = nesting_change_of(text[index]);
    if (change > 0) {
      const bool is_grouping = text[index].kind == TokenKind::left_paren && !previous.ends_operand;
      brackets.push_back({index, is_grouping, previous.on_right});
    } else if (change < 0) {
      const Bracket closed = brackets.back();
      brackets.pop_back();
      const std::uint8_t needed_by_next = index + 1 == expression.end
                                              ? std::uint8_t{assignment}
                                              : neighbour_of(text[index + 1], true).on_left;
      if (closed.is_grouping && closed.level >= std::max(closed.needed_level, needed_by_next)) {
        text.drop(closed.opening);
        text.drop(index);
        brackets.back().level = std::min(brackets.back().level, closed.level);
      }
    }
    brackets.back().level = std::min(brackets.back().level, current.level);
    previous = current;
  }
}

// ---- Declarations

bool have_same_type(const Text& text, const Outline::Declaration& a,
                    const Outline::Declaration& b) {
  const auto type_of = [&text](const Outline::Declaration& declaration) {
    return std::span(&text[declaration.tokens.begin], &text[declaration.first_name]);
  };
  return std::ranges::equal(type_of(a), type_of(b), [](const Token& x, const Token& y) {
    return x.kind == TokenKind::name && y.kind == TokenKind::name && x.name() == y.name();
  });
}

void merge_declarations(Text& text, std::span<const Outline::Declaration> declarations) {
  const Outline::Declaration* previous = nullptr;
  for (const Outline::Declaration& declaration : declarations) {
    if (text.is_dropped(declaration.first_name)) continue;
    if (previous != nullptr && have_same_type(text, *previous, declaration)) {
      TokenIndex next = previous->tokens.end;
      while (text.is_dropped(next)) ++next;
      if (next == declaration.tokens.begin) {
        text.replace(previous->tokens.end - 1, ",");
        text.drop_code({declaration.tokens.begin, declaration.first_name});
      }
    }
    previous = &declaration;
  }
}

}  // namespace

void shorten_code(Text& text, const Outline& outline) {
  merge_declarations(text, outline.declarations);
  shorten_floats(text);
  for (const auto& [tokens, is_plain] : outline.expressions) {
    if (text.is_dropped(tokens.begin)) continue;
    for (TokenIndex index = tokens.begin; index < tokens.end; ++index) {
      const bool is_type = text.keyword_of(text[index]) == Keyword::type;
      if (is_type && !text.is_dropped(index)) shorten_constructor(text, index);
    }
    if (is_plain) drop_needless_parentheses(text, tokens);
  }
  for (const TokenIndex index : outline.needless_tokens) text.drop(index);
  // Programs often add to a shader by replacing these very characters.
  for (const TokenRange header : outline.main_headers) text.keep_spaces(header);
}

}  // namespace esslc::bundle
