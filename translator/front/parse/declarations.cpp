#include <utility>
#include "translator/front/check/expressions.h"
#include "translator/front/check/statements.h"
#include "translator/front/check/structs.h"
#include "translator/front/check/whole_shader.h"
#include "translator/front/parse/parser.h"

namespace esslc::parse {
namespace {

// Looks no further than the end of the statement, in case a bracket is never closed.
const Token* after_brackets(const Token* token) {
  using enum TokenKind;
  for (int open = 0; token->kind == left_bracket || open > 0; ++token) {
    if (token->kind == semicolon || token->kind == right_brace || token->kind == end) break;
    if (token->kind == left_bracket) ++open;
    if (token->kind == right_bracket) --open;
  }
  return token;
}

}  // namespace

// translation-unit: declaration*
void Parser::translation_unit(const Preprocessed& input, const Sources& sources) {
  const check::Scopes::Scope global_scope(context_.scopes);
  context_.start(input);
  sources_ = &sources;
  choose_keywords();
  bracket_depth_ = 0;
  jumps_ = {};
  skipped_count_ = 0;
  arguments_.clear();
  statements_.clear();
  fields_.clear();
  arguments_.reserve(check::usual_list_size);
  statements_.reserve(check::usual_list_size);
  fields_.reserve(check::usual_list_size);
  parameters_.reserve(check::usual_list_size);

  const Checkpoint saved = checkpoint();
  bool is_shareable = shared_.resume();
  while (!at(TokenKind::end)) {
    const Token* start = &peek();
    try {
      declaration();
    } catch (const SyntaxError&) {
      recover(start, saved);
    }
    is_shareable = is_shareable && skipped_count_ == 0 && shared_.pass();
  }

  check::require_main(context_);
  // What was skipped may have defined a function, or assigned to a loop's condition.
  if (skipped_count_ == 0) check::finish_shader(context_);
}

void Parser::choose_keywords() {
  constexpr ExtensionSet with_layout{
      Extension::explicit_attrib_location, Extension::fragment_coord_conventions,
      Extension::separate_shader_objects, Extension::explicit_uniform_location,
      Extension::language_420pack};
  const int version = context_.module.version;
  ExtensionSet extensions = context_.is_desktop() ? context_.module.extensions : ExtensionSet{};
  if (extensions.intersects(with_layout)) extensions.insert(Extension::uniform_buffer_object);
  const std::pair language(version, extensions);
  if (std::exchange(language_of_keywords_, language) == language) return;
  for (std::size_t row = 0; row < keywords_.size(); ++row) {
    keywords_[row] = keyword_table::rows[row].keyword_in(version, extensions);
  }
}

// A type starts a declaration, unless it is a constructor's: `vec2(`, `float[2](`.
bool Parser::at_declaration() const {
  const Token* token = &peek();
  if (token->kind != TokenKind::name) return false;
  const Keyword keyword = keyword_of(*token);
  if (keyword == Keyword::none && !is_struct_name(*token)) {
    // Two names in a row on an unknown first: a misspelt type.
    const check::Symbol* symbol = context_.scopes.find(token->name());
    return token[1].kind == TokenKind::name &&
           (symbol == nullptr || symbol->kind == check::Symbol::Kind::reported);
  }
  if (keyword != Keyword::none && keyword != Keyword::type) {
    return is_qualifier(keyword) || keyword == Keyword::struct_ || keyword == Keyword::precision;
  }
  return after_brackets(token + 1)->kind != TokenKind::left_paren;
}

// declaration: precision-statement | qualifiers `;` | qualifiers name `;` | block-declaration
//            | qualifiers type-specifier (function | declarators)
void Parser::declaration() {
  if (accept(Keyword::precision)) {
    precision_statement();
    return;
  }
  Qualifiers given;
  qualifiers(given);
  if (!given.present.empty() && keyword_of(peek()) == Keyword::none) {
    if (at(TokenKind::semicolon)) {
      if (!context_.is_global_scope()) fail("a type");
      check::set_layout_defaults(context_, given, take().location);
      return;
    }
    const bool is_new_name = at(TokenKind::name) && !is_struct_name(peek());
    if (is_new_name && context_.next_token[1].kind == TokenKind::left_brace) {
      block_declaration(given);
      return;
    }
    if (is_new_name && context_.next_token[1].kind == TokenKind::semicolon) {
      check::declare_invariant(context_, given, identifier("a name"));
      take();
      return;
    }
  }

  const TypeSpecifier specifier = type_specifier();
  Identifier name;
  if (!at(TokenKind::semicolon) && !at(TokenKind::comma)) {
    const bool starts_another = specifier.defines_struct && keyword_of(peek()) > Keyword::reserved;
    if (!starts_another) name = identifier("a name");
  }
  // Without a variable, desktop compilers ignore how it would be interpolated.
  if (context_.is_desktop() && context_.is_global_scope() && name.name == NameId::none &&
      at(TokenKind::semicolon)) {
    given.present =
        given.present - check::QualifierSet{check::Qualifier::interpolation,
                                            check::Qualifier::sampling, check::Qualifier::origin};
  }
  if (name.name != NameId::none && at(TokenKind::left_paren)) {
    function(given, specifier, name);
  } else {
    declarators(check::declared_type(context_, given, specifier), name);
  }
}

// precision-statement: `precision` (`lowp` | `mediump` | `highp`) type-specifier `;`
void Parser::precision_statement() {
  const Keyword keyword = keyword_of(peek());
  if (keyword < Keyword::lowp) fail("`lowp`, `mediump` or `highp`");
  take();
  check::set_default_precision(context_, check::precision_of(keyword), type_specifier());
  expect_semicolon();
}

// block-declaration: qualifiers name fields (name array-suffixes)? `;`
void Parser::block_declaration(const Qualifiers& given) {
  const Identifier name = identifier("a name");
  TypeSpecifier specifier{check::define_block(context_, given, name, fields(&given)),
                          name.location};
  fields_.clear();
  Identifier instance{.location = name.location};
  if (at(TokenKind::name) && keyword_of(peek()) <= Keyword::reserved && !is_struct_name(peek())) {
    instance = identifier("a name");
    specifier = array_suffixes(specifier);
  }
  check::declare_block_instance(context_, given, instance, specifier);
  expect_semicolon();
}

// declarators: declarator? (`,` declarator)* `;`
// declarator: name array-suffixes (`=` initialiser)?
void Parser::declarators(const check::DeclaredType& declared, Identifier first) {
  if (first.name == NameId::none && at(TokenKind::semicolon)) {
    check::declare_nothing(context_, declared);
  }
  for (Identifier name = first;; name = identifier("a name")) {
    if (name.name != NameId::none) {
      const TypeSpecifier specifier = array_suffixes(declared.specifier);
      const ExprId value = accept(TokenKind::equal) ? initialiser(specifier) : ExprId::none;
      const VariableId id = check::declare_variable(context_, declared, name, specifier, value);
      if (id != VariableId::none) statements_.push_back(check::declaration_statement(context_, id));
    }
    if (!at(TokenKind::comma)) break;
    const Location comma = take().location;
    if (declared.qualifiers.has(check::Qualifier::location) && !context_.is_desktop()) {
      context_.report(rules::shared_location, comma);
    }
  }
  expect_semicolon();
}

// initialiser: assignment | `{` initialiser (`,` initialiser)* `,`? `}`
ExprId Parser::initialiser(const TypeSpecifier& specifier) {
  if (!at(TokenKind::left_brace) || !context_.is_enabled(Extension::language_420pack)) {
    return assignment();
  }
  const ir::Module& module = context_.module;
  const Location location = take().location;
  const std::size_t start = arguments_.size();
  // This takes more stack than a bracket.
  enter_bracket();
  enter_bracket();
  do {
    Type part = specifier.is_unsized
                    ? specifier.type
                    : check::type_of_part(module, specifier.type, arguments_.size() - start);
    if (part.is_struct() && module[part.structure()].is_inner_array) {
      part = check::type_of_part(module, part, 0);
    }
    const ExprId value = initialiser({part});
    arguments_.push_back(value);
  } while (accept(TokenKind::comma) && !at(TokenKind::right_brace));
  bracket_depth_ -= 2;
  expect(TokenKind::right_brace, "`,` or `}`");
  const ExprId list =
      check::initialiser_list(context_, {specifier.type, location, specifier.is_unsized},
                              std::span(arguments_).subspan(start));
  arguments_.resize(start);
  return list;
}

// function: name parameters (`;` | braces)
void Parser::function(const Qualifiers& given, const TypeSpecifier& result, Identifier name) {
  parameters();
  const check::FunctionHeader header{given, result, name, parameters_};
  if (accept(TokenKind::semicolon)) {
    check::declare_prototype(context_, header);
    return;
  }
  if (!context_.is_global_scope()) fail("`;`, or a `}` before this function");
  if (!at(TokenKind::left_brace)) fail("`;` or `{`");

  const ir::FunctionId id = check::declare_definition(context_, header);
  const check::Scopes::Scope scope(context_.scopes);
  check::enter_function(context_, id);
  ++context_.tree_depth;
  const StmtId statements = braces();
  --context_.tree_depth;
  check::leave_function(context_, statements);
}

// parameters: `(` (`void` | parameter (`,` parameter)*)? `)`
// parameter: qualifiers type-specifier (name array-suffixes)?
void Parser::parameters() {
  expect(TokenKind::left_paren, "`(`");
  parameters_.clear();
  if (accept(TokenKind::right_paren)) return;
  do {
    Qualifiers given;
    qualifiers(given);
    TypeSpecifier specifier = type_specifier();
    if (specifier.type.is_void() && !specifier.is_unsized && parameters_.empty() &&
        at(TokenKind::right_paren)) {
      check::parameter_storage(context_, given);
      break;
    }
    Identifier name{.location = specifier.location};
    if (at(TokenKind::name)) {
      name = identifier("a name");
      if (at(TokenKind::left_bracket)) specifier = some_array_suffixes(specifier);
    }
    parameters_.push_back(check::make_parameter(context_, given, specifier, name));
  } while (accept(TokenKind::comma));
  expect(TokenKind::right_paren, "`,` or `)`");
}

}  // namespace esslc::parse
