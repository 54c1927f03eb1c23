// Syntax errors, and how parsing goes on after one without reporting its consequences.

#include "translator/base/sources.h"
#include "translator/front/check/advice.h"
#include "translator/front/parse/parser.h"

namespace esslc::parse {

void Parser::fail(std::string_view expected) {
  const Token& found = peek();
  if (found.kind == TokenKind::end) {
    const bool is_first = &found == context_.input->tokens.data();
    context_.diagnostics.abandon(rules::syntax_error, (&found - (is_first ? 0 : 1))->location,
                                 expected, "the end of the file");
  }
  if (keyword_of(found) == Keyword::reserved) {
    check::report_reserved_word(context_, {found.name(), found.location});
  } else if (found.kind != TokenKind::invalid) {
    context_.report(rules::syntax_error, found.location, expected,
                    fmt::format("`{}`", sources_->spelling_at(found.location)));
  }
  throw SyntaxError{};
}

// At the end of a line, the semicolon is all that is missing.
void Parser::missing_semicolon() {
  const Token& last = context_.next_token[-1];
  const bool ends_line = at(TokenKind::name) && sources_->line_of(last.location).number !=
                                                    sources_->line_of(peek().location).number;
  if (!ends_line && !at(TokenKind::right_brace)) fail("`;`");
  context_.report(rules::missing_semicolon, last.location, sources_->spelling_at(last.location));
}

Parser::Checkpoint Parser::checkpoint() const {
  return {context_.tree_depth, context_.loop_indices.size(), jumps_};
}

void Parser::recover(const Token* start, const Checkpoint& saved) {
  // Follow-on errors are not reported, so the limit on errors does not bound the skipping.
  if (++skipped_count_ > check::max_skipped_statements) throw Abandoned{};
  context_.tree_depth = saved.tree_depth;
  context_.loop_indices.resize(saved.loop_index_count);
  jumps_ = saved.jumps;
  bracket_depth_ = 0;
  browser_drops_last_ = false;
  arguments_.clear();
  fields_.clear();
  context_.has_returned = true;  // the skipped text may have had a `return`
  skip_statement(start);
}

// Skips the statement or declaration that began at `start`, at least as far as it has been read.
void Parser::skip_statement(const Token* start) {
  const Token* failed = context_.next_token;
  int open_braces = 0;
  int header_semicolons = keyword_of(*start) == Keyword::for_ ? 2 : 0;
  bool ends_at_brace = true;
  for (context_.next_token = start; !at(TokenKind::end);) {
    if (at(TokenKind::right_brace) && open_braces == 0 && !context_.is_global_scope()) return;
    const Token& token = take();
    const Keyword keyword = keyword_of(token);
    if (token.kind == TokenKind::name && keyword == Keyword::none) excuse(token.name());
    if (open_braces == 0 &&
        (keyword == Keyword::struct_ || keyword == Keyword::uniform || keyword == Keyword::do_)) {
      ends_at_brace = false;
    }
    if (token.kind == TokenKind::left_brace) ++open_braces;
    if (token.kind == TokenKind::right_brace && open_braces > 0) --open_braces;

    const bool is_last = token.kind == TokenKind::right_brace
                             ? ends_at_brace && !at(TokenKind::semicolon)
                             : token.kind == TokenKind::semicolon && header_semicolons-- <= 0;
    if (is_last && open_braces == 0 && &token + 1 >= failed &&
        keyword_of(peek()) != Keyword::else_) {
      return;
    }
  }
}

// Skipped text may have declared any of its names, so their later uses are not reported.
void Parser::excuse(NameId name) {
  const Name& entry = context_.module.names()[name];
  if (entry.symbol == SymbolId::none && entry.builtin_function == 0 &&
      entry.builtin_variable == 0) {
    context_.scopes.add({.name = name});
  }
}

}  // namespace esslc::parse
