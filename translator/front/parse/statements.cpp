#include "translator/front/check/statements.h"

#include <utility>

#include "translator/front/check/appendix_a.h"
#include "translator/front/parse/parser.h"

namespace esslc::parse {

using ir::StmtKind;
using Scope = check::Scopes::Scope;

// statement: `;` | braces | if | for | while | do | switch | jump | declaration | expression `;`
void Parser::statement() {
  const Token& token = peek();
  const Location location = token.location;
  const Keyword keyword = keyword_of(token);
  context_.require_depth(1, location);
  if (keyword >= Keyword::if_ && keyword <= Keyword::discard && keyword != Keyword::else_) {
    take();
    ++context_.tree_depth;
    switch (keyword) {
      case Keyword::if_: statements_.push_back(if_statement(location)); break;
      case Keyword::for_: for_statement(location); break;
      case Keyword::while_: while_statement(location); break;
      case Keyword::do_: statements_.push_back(do_statement(location)); break;
      case Keyword::switch_: statements_.push_back(switch_statement(location)); break;
      default: statements_.push_back(jump(keyword, location));
    }
    --context_.tree_depth;
  } else if (at(TokenKind::left_brace)) {
    statements_.push_back(body());
  } else if (at_declaration()) {
    declaration();
  } else if (!accept(TokenKind::semicolon)) {
    statements_.push_back(check::expression_statement(context_, expression()));
    expect_semicolon();
  }
  if (keyword != Keyword::if_) browser_drops_last_ = keyword == Keyword::precision;
}

void Parser::statement_or_recover(const Checkpoint& saved) {
  const Token* start = &peek();
  if (at(TokenKind::end)) fail("`}`");
  try {
    statement();
  } catch (const SyntaxError&) {
    recover(start, saved);
  }
}

// Pops the statements from `start` on into a block.
StmtId Parser::block_from(std::size_t start, Location location) {
  const StmtId block = context_.module.add_block(std::span(statements_).subspan(start), location);
  statements_.resize(start);
  return block;
}

// braces: `{` statement* `}`
StmtId Parser::braces() {
  const Location location = take().location;
  const std::size_t start = statements_.size();
  context_.require_depth(1, location);
  ++context_.tree_depth;
  const Checkpoint saved = checkpoint();
  while (!accept(TokenKind::right_brace)) statement_or_recover(saved);
  --context_.tree_depth;
  browser_drops_last_ = false;
  return block_from(start, location);
}

// A statement as a block. A loop's body shares the scope of its header.
StmtId Parser::body_in_this_scope() {
  if (at(TokenKind::left_brace)) return braces();
  const Location location = peek().location;
  const std::size_t start = statements_.size();
  ++context_.tree_depth;
  statement();
  --context_.tree_depth;
  return block_from(start, location);
}

StmtId Parser::body() {
  const Scope scope(context_.scopes);
  return body_in_this_scope();
}

ExprId Parser::parenthesised_condition() {
  expect(TokenKind::left_paren, "`(`");
  const ExprId test = check::condition(context_, expression());
  expect(TokenKind::right_paren, "`)`");
  return test;
}

// if: `if` `(` expression `)` statement (`else` statement)?
StmtId Parser::if_statement(Location location) {
  ir::Stmt branch{
      .kind = StmtKind::if_else, .location = location, .value = parenthesised_condition()};
  branch.body = body();
  const bool is_body_dropped = std::exchange(browser_drops_last_, true);
  if (accept(Keyword::else_)) branch.otherwise = body();
  const ir::Expr& test = context_.module[branch.value];
  browser_drops_last_ =
      test.is_constant && (test.values[0].as_bool() ? is_body_dropped : browser_drops_last_);
  return context_.module.stmts.add(branch);
}

// loop-condition: expression | qualifiers type-specifier name `=` assignment
// A variable's declaration is pushed, to stand before the loop.
ExprId Parser::loop_condition() {
  if (!at_declaration()) return check::condition(context_, expression());
  Qualifiers given;
  qualifiers(given);
  const TypeSpecifier specifier = type_specifier();
  const Identifier name = identifier("a name");
  expect(TokenKind::equal, "`=`");
  const ExprId value = check::condition(context_, assignment());
  const VariableId id = check::declare_variable(
      context_, check::declared_type(context_, given, specifier), name, specifier, value);
  statements_.push_back(check::declaration_statement(context_, id));
  return check::declared_condition(context_, id, value);
}

// Reads the body. What the header pushed from `start` on goes into a block around the loop.
void Parser::finish_loop(ir::Stmt loop, std::size_t start) {
  const Jumps outer = std::exchange(jumps_, {.can_continue = true, .can_break = true});
  const std::uint32_t returns_before = return_count_;
  loop.body = body_in_this_scope();
  if (!jumps_.has_break && return_count_ == returns_before && skipped_count_ == 0) {
    check::note_loop_without_exit(context_, loop.value, loop.location);
  }
  jumps_ = outer;
  statements_.push_back(context_.module.stmts.add(loop));
  if (statements_.size() > start + 1) statements_.push_back(block_from(start, loop.location));
}

// for: `for` `(` (declaration | expression? `;`) loop-condition? `;` expression? `)` statement
void Parser::for_statement(Location location) {
  const Scope scope(context_.scopes);
  const std::size_t start = statements_.size();
  ir::Stmt loop{.kind = StmtKind::for_loop, .location = location};
  expect(TokenKind::left_paren, "`(`");
  if (at_declaration()) {
    declaration();
  } else if (!accept(TokenKind::semicolon)) {
    statements_.push_back(check::expression_statement(context_, expression()));
    expect(TokenKind::semicolon, "`;`");
  }
  if (!at(TokenKind::semicolon)) loop.value = loop_condition();
  expect(TokenKind::semicolon, "`;`");
  if (!at(TokenKind::right_paren)) loop.step = check::loop_step(context_, expression());
  expect(TokenKind::right_paren, "`)`");
  if (statements_.size() == start + 1) {
    loop.init = statements_.back();
    statements_.pop_back();
  }

  if (context_.has_appendix_a()) {
    context_.loop_indices.push_back(check::require_countable_loop(context_, loop));
  }
  finish_loop(loop, start);
  if (context_.has_appendix_a()) context_.loop_indices.pop_back();
}

// while: `while` `(` loop-condition `)` statement
void Parser::while_statement(Location location) {
  check::require_loop_kind_allowed(context_, "while", location);
  const Scope scope(context_.scopes);
  const std::size_t start = statements_.size();
  expect(TokenKind::left_paren, "`(`");
  const ExprId test = loop_condition();
  expect(TokenKind::right_paren, "`)`");
  finish_loop({.kind = StmtKind::while_loop, .location = location, .value = test}, start);
}

// do: `do` statement `while` `(` expression `)` `;`
StmtId Parser::do_statement(Location location) {
  check::require_loop_kind_allowed(context_, "do", location);
  const Jumps outer = std::exchange(jumps_, {.can_continue = true, .can_break = true});
  ir::Stmt loop{.kind = StmtKind::do_loop, .location = location, .body = body()};
  jumps_ = outer;
  if (!accept(Keyword::while_)) fail("`while`");
  loop.value = parenthesised_condition();
  expect_semicolon();
  return context_.module.stmts.add(loop);
}

// switch: `switch` `(` expression `)` switch-body
StmtId Parser::switch_statement(Location location) {
  expect(TokenKind::left_paren, "`(`");
  const ExprId value = expression();
  expect(TokenKind::right_paren, "`)`");
  const Type type = check::switch_type(context_, value);

  const Jumps outer =
      std::exchange(jumps_, {.can_continue = jumps_.can_continue, .can_break = true});
  const StmtId labelled = switch_body(type);
  jumps_ = outer;
  return context_.module.stmts.add(
      {.kind = StmtKind::switch_on, .location = location, .value = value, .body = labelled});
}

// switch-body: `{` (label | statement)* `}`
StmtId Parser::switch_body(Type type) {
  const Location location = peek().location;
  expect(TokenKind::left_brace, "`{`");
  const Scope scope(context_.scopes);
  const std::size_t start = statements_.size();
  ++context_.tree_depth;
  const Checkpoint saved = checkpoint();
  bool has_started = false;
  Location bare_label = Location::none;
  while (!accept(TokenKind::right_brace)) {
    const Keyword keyword = keyword_of(peek());
    if (keyword == Keyword::case_ || keyword == Keyword::default_) {
      has_started = true;
      bare_label = peek().location;
      statements_.push_back(label(type));
      continue;
    }
    const Location first = peek().location;
    const std::size_t count = statements_.size();
    statement_or_recover(saved);
    if (browser_drops_last_ && !context_.is_desktop()) {
      statements_.resize(count);
      continue;
    }
    if (!std::exchange(has_started, true)) context_.report(rules::statement_before_case, first);
    bare_label = Location::none;
  }
  --context_.tree_depth;
  if (bare_label != Location::none) {
    const bool looks_empty = context_.next_token[-2].kind == TokenKind::colon;
    context_.report(rules::empty_case, bare_label)
        .help(looks_empty ? "add `break;`"
                          : "add `break;`, since browsers count neither `precision` nor an `if` "
                            "whose condition is constant and false");
  }
  check::require_distinct_labels(context_, std::span(statements_).subspan(start));
  return block_from(start, location);
}

// label: `case` expression `:` | `default` `:`
StmtId Parser::label(Type type) {
  const Token& word = take();
  const ExprId value = keyword_of(word) == Keyword::case_ ? expression() : ExprId::none;
  expect(TokenKind::colon, "`:`");
  return check::case_label(context_, type, value, word.location);
}

// jump: (`break` | `continue` | `discard` | `return` expression?) `;`
// A label that comes here is not at the top of a switch.
StmtId Parser::jump(Keyword keyword, Location location) {
  const auto misplaced = [&](std::string_view word, std::string_view where) {
    context_.report(rules::misplaced_statement, location, word, where);
  };
  const auto plain = [&](StmtKind kind) {
    return context_.module.stmts.add({.kind = kind, .location = location});
  };
  StmtId id = StmtId::none;
  if (keyword == Keyword::return_) {
    ++return_count_;
    id = check::return_statement(context_, at(TokenKind::semicolon) ? ExprId::none : expression(),
                                 location);
  } else if (keyword == Keyword::discard) {
    id = check::discard_statement(context_, location);
  } else if (keyword == Keyword::break_) {
    if (!jumps_.can_break) misplaced("break", "in a loop or a switch");
    jumps_.has_break = true;
    id = plain(StmtKind::break_out);
  } else if (keyword == Keyword::continue_) {
    if (!jumps_.can_continue) misplaced("continue", "in a loop");
    id = plain(StmtKind::continue_loop);
  } else {
    misplaced(keyword == Keyword::case_ ? "case" : "default", "directly in a switch");
    --context_.next_token;
    return label(error_type);
  }
  expect_semicolon();
  return id;
}

}  // namespace esslc::parse
