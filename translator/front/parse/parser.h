#pragma once

#include <array>
#include <utility>
#include <vector>

#include "builtins/language/keywords.h"
#include "translator/front/check/declarations.h"
#include "translator/front/check/functions.h"
#include "translator/front/parse/shared_declarations.h"

namespace esslc::parse {

using check::Identifier;
using check::Qualifiers;
using check::TypeSpecifier;
using ir::ExprId;
using ir::StmtId;
using ir::VariableId;

// Recursive descent. It knows the grammar, and where jumps and labels may stand, and asks `check`
// for all else. The rule that a function reads stands above its definition.
class Parser {
 public:
  Parser(ir::Module& module, Diagnostics& diagnostics) : context_(module, diagnostics) {}

  ir::Module& module() { return context_.module; }
  Referral referral() const { return context_.referral; }
  bool rules_out_glsl110() const { return context_.rules_out_glsl110; }
  void translation_unit(const Preprocessed& input, const Sources& sources);

 private:
  // Unwinds to the enclosing statement list. The error has been reported.
  struct SyntaxError {};

  // What `break` and `continue` would act on.
  struct Jumps {
    bool can_continue = false;
    bool can_break = false;
    bool has_break = false;
  };

  // The parser state to restore when a statement has a syntax error.
  struct Checkpoint {
    std::uint32_t tree_depth;
    std::size_t loop_index_count;
    Jumps jumps;
  };

  // Tokens. The last is `end`, which is never taken, so one more can always be peeked at.
  const Token& peek() const { return *context_.next_token; }
  const Token& take() { return *context_.next_token++; }
  bool at(TokenKind kind) const { return peek().kind == kind; }
  bool accept(TokenKind kind) {
    if (!at(kind)) return false;
    take();
    return true;
  }
  void expect(TokenKind kind, std::string_view what) {
    if (!accept(kind)) fail(what);
  }
  void expect_semicolon() {
    if (!accept(TokenKind::semicolon)) missing_semicolon();
  }

  std::uint8_t row_number_of(const Token& name) const {
    const Name& entry = context_.scopes.names()[name.name()];
    // A keyword has a symbol only after it was reported for being used as a name.
    return entry.symbol == SymbolId::none ? entry.keyword : 0;
  }
  const KeywordRow& row_of(const Token& name) const {
    return keyword_table::rows[row_number_of(name)];
  }
  Keyword keyword_of(const Token& token) const {
    return token.kind == TokenKind::name ? keywords_[row_number_of(token)] : Keyword::none;
  }
  void choose_keywords();
  bool accept(Keyword keyword) {
    if (keyword_of(peek()) != keyword) return false;
    take();
    return true;
  }
  bool is_struct_name(const Token& token) const {
    const check::Symbol* symbol = context_.scopes.find(token.name());
    return symbol != nullptr && symbol->kind == check::Symbol::Kind::structure;
  }

  // recovery.cpp
  [[noreturn, gnu::cold]] void fail(std::string_view expected);
  [[gnu::cold]] void missing_semicolon();
  Checkpoint checkpoint() const;
  void recover(const Token* start, const Checkpoint& saved);
  void skip_statement(const Token* start);
  void excuse(NameId name);

  // expressions.cpp
  ExprId expression();
  ExprId assignment();
  ExprId binary(ExprId left, int lowest_precedence);
  ExprId unary();
  ExprId prefixed();
  ExprId postfix(ExprId operand);
  ExprId primary();
  ExprId literal_or_parenthesised();
  ExprId named_primary();
  std::span<const ExprId> arguments();
  // Counts a level of recursion. The caller decrements `bracket_depth_` again.
  void enter_bracket() {
    if (++bracket_depth_ > check::max_bracket_depth) refuse_bracket();
  }
  [[noreturn, gnu::cold]] void refuse_bracket();

  // types.cpp
  Identifier identifier(std::string_view what);
  [[gnu::cold]] void refuse_keyword_as_name(std::string_view what);
  const KeywordRow& take_keyword();
  [[gnu::cold]] void require_extension_of(const KeywordRow& row, Location location);
  void qualifiers(Qualifiers& found) {
    const Keyword keyword = keyword_of(peek());
    if (is_qualifier(keyword) || keyword == Keyword::reserved) some_qualifiers(found);
  }
  void some_qualifiers(Qualifiers& found);
  void layout(Qualifiers& found);
  TypeSpecifier type_specifier();
  TypeSpecifier struct_specifier();
  TypeSpecifier array_suffixes(TypeSpecifier specifier) {
    return at(TokenKind::left_bracket) ? some_array_suffixes(specifier) : specifier;
  }
  TypeSpecifier some_array_suffixes(TypeSpecifier specifier);
  Type struct_definition(Location location);
  std::span<const ir::Field> fields(const Qualifiers* block);

  // declarations.cpp
  bool at_declaration() const;
  void declaration();
  void precision_statement();
  void block_declaration(const Qualifiers& given);
  ExprId initialiser(const TypeSpecifier& specifier);
  void declarators(const check::DeclaredType& declared, Identifier first);

  void function(const Qualifiers& given, const TypeSpecifier& result, Identifier name);
  void parameters();

  // statements.cpp. Each statement pushes any number of nodes on `statements_`.
  void statement();
  void statement_or_recover(const Checkpoint& saved);
  StmtId block_from(std::size_t start, Location location);
  StmtId braces();
  StmtId body_in_this_scope();
  StmtId body();
  ExprId parenthesised_condition();
  StmtId if_statement(Location location);
  ExprId loop_condition();
  void finish_loop(ir::Stmt loop, std::size_t start);
  void for_statement(Location location);
  void while_statement(Location location);
  StmtId do_statement(Location location);
  StmtId switch_statement(Location location);
  StmtId switch_body(Type type);
  StmtId label(Type type);
  StmtId jump(Keyword keyword, Location location);

  check::Context context_;
  SharedDeclarations shared_{context_};
  const Sources* sources_ = nullptr;
  // What each row of the keywords' table means, and in which language.
  std::array<Keyword, std::size(keyword_table::rows)> keywords_{};
  std::pair<int, ExtensionSet> language_of_keywords_;
  std::uint32_t bracket_depth_ = 0;
  std::uint32_t return_count_ = 0;  // a loop holds a `return` if this grows across its body
  Jumps jumps_;
  // Whether the browser leaves the last statement out of its tree, so that a switch does not count
  // it. It drops a precision statement, and an `if` whose constant condition picks a missing or
  // dropped branch.
  bool browser_drops_last_ = false;
  std::uint32_t skipped_count_ = 0;  // of statements and declarations

  // Stacks for the lists that are being read.
  std::vector<ExprId> arguments_;
  std::vector<StmtId> statements_;
  std::vector<ir::Field> fields_;
  std::vector<VariableId> parameters_;
};

}  // namespace esslc::parse
