#include "translator/front/check/advice.h"
#include "translator/front/check/compatibility.h"
#include "translator/front/check/structs.h"
#include "translator/front/parse/parser.h"

namespace esslc::parse {

// A reserved word is reported, and then serves as the name.
Identifier Parser::identifier(std::string_view what) {
  if (!at(TokenKind::name)) fail(what);
  const Identifier name{peek().name(), peek().location};
  if (const Keyword keyword = keyword_of(peek()); keyword != Keyword::none) {
    const bool may_surprise =
        keyword == Keyword::reserved ||
        (row_of(peek()).essl300_extension != Extension::none && !context_.is_desktop());
    if (!may_surprise) fail(what);
    check::report_reserved_word(context_, name);
  }
  take();
  return name;
}

const KeywordRow& Parser::take_keyword() {
  const Token& token = take();
  const KeywordRow& row = row_of(token);
  if (context_.is_desktop()) return row;
  Extension extension = context_.is_essl100() ? row.essl100_extension : row.essl300_extension;
  // In ESSL 3.00, the 1.00 extension still provides samplerExternalOES, but not its functions.
  if (extension == Extension::image_external_essl3 &&
      context_.is_enabled(Extension::image_external)) {
    extension = Extension::image_external;
  }
  if (extension != Extension::none) context_.require(extension, token.location, row.text);
  return row;
}

// qualifiers: (`invariant` | layout | interpolation | sampling | storage | precision)*
void Parser::qualifiers(Qualifiers& found) {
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
  const Token& token = peek();
  TypeSpecifier specifier{.location = token.location};
  const Keyword keyword = keyword_of(token);
  if (keyword == Keyword::type) {
    specifier.type = take_keyword().type;
    if (specifier.type.holds_struct()) {
      specifier.type = check::resolve_builtin_type(context_, specifier.type);
    }
  } else if (accept(Keyword::struct_)) {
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
  return at(TokenKind::left_bracket) ? array_suffixes(specifier) : specifier;
}

// array-suffixes: (`[` assignment? `]`)*
TypeSpecifier Parser::array_suffixes(TypeSpecifier specifier) {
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
