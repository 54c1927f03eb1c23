#include "translator/front/check/expressions.h"

#include "translator/front/check/names.h"
#include "translator/front/parse/parser.h"
#include "translator/front/preprocess/precedence.h"

namespace esslc::parse {
namespace {

using ir::Op;

constexpr bool is_assignment(TokenKind kind) { return kind >= TokenKind::equal; }

constexpr bool is_prefix(TokenKind kind) {
  return kind >= TokenKind::bang && kind <= TokenKind::minus;
}
constexpr bool is_postfix(TokenKind kind) {
  return kind == TokenKind::dot || kind == TokenKind::left_bracket ||
         kind == TokenKind::plus_plus || kind == TokenKind::minus_minus;
}

// Tokens and operators are listed in the same order, from `+` or from `+=` on.
constexpr Op operator_of(TokenKind kind, TokenKind first) {
  return static_cast<Op>(index_of(kind) - index_of(first) + index_of(Op::add));
}
static_assert(operator_of(TokenKind::bar_bar, TokenKind::plus) == Op::logical_or);
static_assert(operator_of(TokenKind::bar_equal, TokenKind::plus_equal) == Op::bit_or);

}  // namespace

void Parser::refuse_bracket() {
  context_.diagnostics.abandon(rules::nesting_limit, peek().location, "brackets and operators",
                               check::max_bracket_depth);
}

// expression: assignment (`,` assignment)*
ExprId Parser::expression() {
  ExprId left = assignment();
  while (at(TokenKind::comma)) {
    const Location location = take().location;
    left = check::sequence(context_, left, assignment(), location);
  }
  return left;
}

// assignment: binary | binary `?` expression `:` assignment | unary assignment-operator assignment
ExprId Parser::assignment() {
  enter_bracket();
  ExprId left = unary();
  if (precedence_of(peek()) != 0) left = binary(left, 1);

  const Token& token = peek();
  if (is_assignment(token.kind)) {
    take();
    const Op op = token.kind == TokenKind::equal ? Op::assign
                                                 : operator_of(token.kind, TokenKind::plus_equal);
    left = check::assignment(context_, op, left, assignment(), token.location);
  } else if (accept(TokenKind::question)) {
    const ExprId if_true = expression();
    expect(TokenKind::colon, "`:`");
    const ExprId if_false = assignment();
    context_.hazards.note_choice(left, context_.function);
    left = check::select(context_, left, if_true, if_false, token.location);
  }
  --bracket_depth_;
  return left;
}

// binary: unary (binary-operator unary)*, by precedence climbing
ExprId Parser::binary(ExprId left, int lowest_precedence) {
  enter_bracket();
  while (precedence_of(peek()) >= lowest_precedence) {
    const Token& token = take();
    ExprId right = unary();
    if (precedence_of(peek()) > precedence_of(token)) {
      right = binary(right, precedence_of(token) + 1);
    }
    left = check::binary(context_, operator_of(token.kind, TokenKind::plus), left, right,
                         token.location);
  }
  --bracket_depth_;
  return left;
}

// unary: prefixed | postfix
ExprId Parser::unary() {
  if (is_prefix(peek().kind)) return prefixed();
  const ExprId operand = primary();
  return is_postfix(peek().kind) ? postfix(operand) : operand;
}

// prefixed: (`+` | `-` | `!` | `~` | `++` | `--`) unary
[[gnu::noinline]] ExprId Parser::prefixed() {
  Op op = Op::constant;
  switch (peek().kind) {
    case TokenKind::minus: op = Op::negate; break;
    case TokenKind::bang: op = Op::logical_not; break;
    case TokenKind::tilde: op = Op::bit_not; break;
    case TokenKind::plus_plus: op = Op::pre_increment; break;
    case TokenKind::minus_minus: op = Op::pre_decrement; break;
    default: break;
  }
  const Token& token = take();
  enter_bracket();
  const ExprId operand = unary();
  --bracket_depth_;
  return token.kind == TokenKind::plus ? check::unary_plus(context_, operand, token.location)
                                       : check::unary(context_, op, operand, token.location);
}

// postfix: primary (`[` expression `]` | `.` name | `.` name `(` `)` | `++` | `--`)*
[[gnu::noinline]] ExprId Parser::postfix(ExprId operand) {
  for (;;) {
    const Token& token = peek();
    if (accept(TokenKind::dot)) {
      if (!at(TokenKind::name)) fail("a field's name");
      const Token& word = take();
      const Identifier name{word.name(), word.location};
      if (accept(TokenKind::left_paren)) {
        if (keyword_of(peek()) == Keyword::type && row_of(peek()).type.is_void()) take();
        expect(TokenKind::right_paren, "`)`");
        operand = check::method_call(context_, operand, name);
      } else {
        operand = check::field(context_, operand, name);
      }
    } else if (accept(TokenKind::left_bracket)) {
      const ExprId position = expression();
      expect(TokenKind::right_bracket, "`]`");
      operand = check::index(context_, operand, position, token.location);
    } else if (accept(TokenKind::plus_plus)) {
      operand = check::unary(context_, Op::post_increment, operand, token.location);
    } else if (accept(TokenKind::minus_minus)) {
      operand = check::unary(context_, Op::post_decrement, operand, token.location);
    } else {
      return operand;
    }
  }
}

// primary: literal-or-parenthesised | named-primary
// Most operands are variables, so the other forms are kept out of line.
inline ExprId Parser::primary() {
  const Token& token = peek();
  if (token.kind != TokenKind::name) return literal_or_parenthesised();
  const check::Symbol* symbol = context_.scopes.find(token.name());
  if (symbol == nullptr || symbol->kind != check::Symbol::Kind::variable ||
      context_.next_token[1].kind == TokenKind::left_paren) {
    return named_primary();
  }
  return check::use_variable(context_, symbol->variable(), take().location);
}

// literal-or-parenthesised: literal | `(` expression `)`
[[gnu::noinline]] ExprId Parser::literal_or_parenthesised() {
  const auto literal = [this](Type type) {
    const Token& token = take();
    return context_.module.add_scalar(type, {token.value}, token.location);
  };
  switch (peek().kind) {
    case TokenKind::int_literal: return literal(int_type);
    case TokenKind::uint_literal: return literal(uint_type);
    case TokenKind::float_literal:
      context_.hazards.note_float({peek().value}, context_.function);
      return literal(float_type);
    default: break;
  }
  expect(TokenKind::left_paren, "an expression");
  const ExprId inner = expression();
  expect(TokenKind::right_paren, "`)`");
  return inner;
}

// named-primary: `true` | `false` | name | name arguments | type-specifier arguments
[[gnu::noinline]] ExprId Parser::named_primary() {
  const Token& token = peek();
  const Keyword keyword = keyword_of(token);
  if (keyword == Keyword::true_ || keyword == Keyword::false_) {
    return context_.module.add_scalar(bool_type, ir::Scalar::of(keyword == Keyword::true_),
                                      take().location);
  }

  const std::size_t start = arguments_.size();
  ExprId result = ExprId::none;
  if (keyword == Keyword::none && !is_struct_name(token)) {
    const Identifier name{take().name(), token.location};
    if (!at(TokenKind::left_paren)) return check::reference(context_, name);
    result = check::call(context_, name, arguments());
  } else {
    if (keyword != Keyword::none && keyword != Keyword::type && keyword != Keyword::struct_) {
      fail("an expression");
    }
    const TypeSpecifier specifier = type_specifier();
    result = check::construct(context_, specifier, arguments());
  }
  arguments_.resize(start);
  return result;
}

// arguments: `(` (`void` | assignment (`,` assignment)*)? `)`
// They are left on `arguments_`, for the caller to pop.
std::span<const ExprId> Parser::arguments() {
  expect(TokenKind::left_paren, "`(`");
  const std::size_t start = arguments_.size();
  if (at(TokenKind::name) && context_.next_token[1].kind == TokenKind::right_paren &&
      row_of(peek()).type.is_void()) {
    take();
  }
  if (accept(TokenKind::right_paren)) return {};
  enter_bracket();
  do {
    const ExprId argument = assignment();
    arguments_.push_back(argument);
  } while (accept(TokenKind::comma));
  --bracket_depth_;
  expect(TokenKind::right_paren, "`,` or `)`");
  return std::span(arguments_).subspan(start);
}

}  // namespace esslc::parse
