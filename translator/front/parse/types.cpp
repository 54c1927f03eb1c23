#include "translator/front/check/advice.h"
#include "translator/front/check/compatibility.h"
#include "translator/front/check/structs.h"
#include "translator/front/parse/parser.h"

namespace esslc::parse {

Identifier Parser::identifier(std::string_view what) {
  if (!at(TokenKind::name)) fail(what);
  if (keyword_of(peek()) != Keyword::none) refuse_keyword_as_name(what);
  const Token& word = take();
  return {word.name(), word.location};
}

// A reserved word is reported, and then serves as the name.
void Parser::refuse_keyword_as_name(std::string_view what) {
  const bool may_surprise =
      keyword_of(peek()) == Keyword::reserved ||
      (row_of(peek()).essl300_extension != Extension::none && !context_.is_desktop());
  if (!may_surprise) fail(what);
  check::report_reserved_word(context_, {peek().name(), peek().location});
}

inline const KeywordRow& Parser::take_keyword() {
  const KeywordRow& row = row_of(peek());
  const Location location = take().location;
  if (row.essl100_extension != Extension::none || row.essl300_extension != Extension::none) {
    require_extension_of(row, location);
  }
  return row;
}

void Parser::require_extension_of(const KeywordRow& row, Location location) {
  if (context_.is_desktop()) return;
  Extension extension = context_.is_essl100() ? row.essl100_extension : row.essl300_extension;
  // In ESSL 3.00, the 1.00 extension still provides samplerExternalOES, but not its functions.
  if (extension == Extension::image_external_essl3 &&
      context_.is_enabled(Extension::image_external)) {
    extension = Extension::image_external;
  }
  context_.require(extension, location, row.text);
}

// qualifiers: (`invariant` | layout | interpolation | sampling | storage | precision)*
void Parser::some_qualifiers(Qualifiers& found) {
  for (;;) {
    const Token& token = peek();
    Keyword keyword = keyword_of(token);
    if (keyword == Keyword::reserved) {
      // The other version's qualifier means what it does there, so that the declaration stands.
      keyword = std::max(row_of(token).in_essl100, row_of(token).in_essl300);
      if (is_qualifier(keyword)) {
        check::report_reserved_word(context_, {token.name(), token.location});
      }
    }
    if (!is_qualifier(keyword)) return;
    take_keyword();
    check::add_qualifier(context_, found, keyword, token);
    if (keyword == Keyword::layout) layout(found);
  }
}

// layout: `layout` `(` name (`=` integer)? (`,` name (`=` integer)?)* `)`
void Parser::layout(Qualifiers& found) {
  expect(TokenKind::left_paren, "`(`");
  do {
    if (!at(TokenKind::name) || is_struct_name(peek())) fail("a layout qualifier");
    const Token& word = take();
    std::optional<std::uint32_t> value;
    if (accept(TokenKind::equal)) {
      if (!at(TokenKind::int_literal) && !at(TokenKind::uint_literal)) fail("an integer");
      value = take().value;
    }
    check::add_layout(context_, found, word, value);
  } while (accept(TokenKind::comma));
  expect(TokenKind::right_paren, "`,` or `)`");
}

// type-specifier: (type-keyword | struct-name | struct-definition) array-suffixes
TypeSpecifier Parser::type_specifier() {
  if (keyword_of(peek()) != Keyword::type) return array_suffixes(struct_specifier());
  const Location location = peek().location;
  const Type type = take_keyword().type;
  return array_suffixes(
      {type.holds_struct() ? check::resolve_builtin_type(context_, type) : type, location});
}

// Of the above, struct-name or struct-definition.
TypeSpecifier Parser::struct_specifier() {
  const Token& token = peek();
  TypeSpecifier specifier{.location = token.location};
  const Keyword keyword = keyword_of(token);
  if (accept(Keyword::struct_)) {
    specifier.type = struct_definition(token.location);
    specifier.defines_struct = true;
  } else if (keyword != Keyword::none || token.kind != TokenKind::name) {
    fail("a type");
  } else if (const check::Symbol* symbol = context_.scopes.find(take().name());
             is_struct_name(token)) {
    specifier.type = Type::of(symbol->structure());
  } else {
    if (symbol == nullptr || symbol->kind != check::Symbol::Kind::reported) {
      check::report_undeclared(context_, {token.name(), token.location}, check::Wanted::type);
    }
    if (!at(TokenKind::name) || keyword_of(peek()) != Keyword::none) throw SyntaxError{};
  }
  return specifier;
}

// array-suffixes: (`[` assignment? `]`)*
TypeSpecifier Parser::some_array_suffixes(TypeSpecifier specifier) {
  while (at(TokenKind::left_bracket)) {
    const Location location = take().location;
    enter_bracket();
    const ExprId size = at(TokenKind::right_bracket) ? ExprId::none : assignment();
    --bracket_depth_;
    expect(TokenKind::right_bracket, "`]`");
    // The first size is the outermost.
    if (at(TokenKind::left_bracket) && context_.is_enabled(Extension::arrays_of_arrays)) {
      enter_bracket();
      specifier = array_suffixes(specifier);
      --bracket_depth_;
    }
    specifier = check::array_of(context_, specifier, size, location);
  }
  return specifier;
}

// struct-definition: `struct` name? fields
Type Parser::struct_definition(Location location) {
  const Identifier name =
      at(TokenKind::left_brace) ? Identifier{.location = location} : identifier("a name or `{`");
  const std::size_t start = fields_.size();
  // A nested struct definition takes much more stack than a bracket, so it counts as several.
  constexpr std::uint32_t weight = 8;
  bracket_depth_ += weight - 1;
  enter_bracket();
  const Type type = check::declare_struct(context_, name, fields(nullptr));
  bracket_depth_ -= weight;
  fields_.resize(start);
  return type;
}

// fields: `{` (qualifiers type-specifier name array-suffixes (`,` name array-suffixes)* `;`)+ `}`
// They are left on `fields_`, for the caller to pop.
std::span<const ir::Field> Parser::fields(const Qualifiers* block) {
  expect(TokenKind::left_brace, "`{`");
  const std::size_t start = fields_.size();
  do {
    Qualifiers given;
    qualifiers(given);
    const TypeSpecifier specifier = type_specifier();
    do {
      const Identifier name = identifier("a field's name");
      const ir::Field field =
          check::make_field(context_, block, given, array_suffixes(specifier), name);
      fields_.push_back(field);
    } while (accept(TokenKind::comma));
    expect_semicolon();
  } while (!accept(TokenKind::right_brace));
  return std::span(fields_).subspan(start);
}

}  // namespace esslc::parse
