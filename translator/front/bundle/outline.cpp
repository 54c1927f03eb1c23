#include "translator/front/bundle/outline.h"

#include <limits>
#include <optional>
#include <utility>

namespace esslc::bundle {
namespace {

// What lies deeper is left as it is.
constexpr std::uint32_t max_statement_depth = 100;

// A chunk, or a line that an engine may replace with code.
bool may_become_code(const Text& text, const Directive& directive) {
  if (directive.word != pp::Word::pragma) {
    return directive.word == pp::Word::include || directive.word == pp::Word::none;
  }
  const std::string_view name = directive.rest.empty() ? "" : text.spelling(directive.rest[0]);
  return name != "optimize" && name != "debug" && name != "STDGL";
}

// three.js finds such a loop by its very words, and writes out its body without the braces.
bool starts_unrolled_loop(const Text& text, const Directive& directive) {
  return directive.word == pp::Word::pragma && !directive.rest.empty() &&
         text.spelling(directive.rest[0]) == "unroll_loop_start";
}

// Reads the groups of a conditional one after the other, as if all were active. That is sound where
// all its directives stand in one place: between the statements of one list, or within one pair of
// brackets of an expression.
class Outliner {
 public:
  Outliner(const Text& text, Scopes& scopes) : text_(text), scopes_(scopes) {}

  Outline read() && {
    while (!is(TokenKind::end)) {
      const TokenIndex begin = at_;
      const std::uint32_t exposures = scopes_.exposure_count();
      is_removable_ = false;
      must_stay_ = false;
      List globals{.place = whole_text, .depth = depth_};
      read_list_item(globals);
      outline_.items.push_back(
          {{begin, at_}, is_removable_ && !must_stay_, scopes_.exposure_count() != exposures});
    }
    return std::move(outline_);
  }

 private:
  // Where a directive stands: in a list, in an expression, or between two of its brackets. Places
  // are numbered as they begin, so one that lies within another is greater.
  using Place = std::uint32_t;
  static constexpr Place whole_text = 0;
  static constexpr Place no_one_place = std::numeric_limits<Place>::max();

  enum class Shape : std::uint8_t {
    unclear,
    closed,
    open_if,  // an `else` that followed would belong to it
    declaration,
  };

  struct List {
    Place place;
    int depth;  // of brackets
    std::uint32_t statement_count = 0;
    Shape last = Shape::closed;
  };

  enum class Declares : std::uint8_t { variables, loop_variables, fields, block_members };

  struct Qualifiers {
    bool is_const = false;
    bool is_interface = false;
  };

  // Counts what makes code other than it seems.
  struct Doubts {
    std::uint32_t about_statements;
    std::uint32_t about_expressions;
  };

  class InnerScope {
   public:
    explicit InnerScope(Outliner& outliner) : scopes_(outliner.scopes_) {
      scopes_.open(outliner.at_);
    }
    ~InnerScope() { scopes_.close(); }

   private:
    Scopes& scopes_;
  };

  // ---- Tokens. A function that returns false, or `unclear`, has called `give_up`.

  bool is(TokenKind kind) const { return text_[at_].kind == kind; }
  Keyword keyword() const { return text_.keyword_of(text_[at_]); }
  bool is_identifier() const { return is(TokenKind::name) && keyword() == Keyword::none; }
  // Only after a token that is not the end.
  TokenKind following() const { return text_[at_ + 1].kind; }

  TokenIndex take() {
    depth_ += nesting_change_of(text_[at_]);
    return at_++;
  }
  bool take_if(TokenKind kind) {
    if (!is(kind)) return false;
    take();
    return true;
  }
  bool expect(TokenKind kind) { return take_if(kind) || give_up(); }

  bool give_up() {
    scopes_.expose();
    return false;
  }

  Doubts doubts() const {
    const std::uint32_t count = scopes_.exposure_count() + directive_count_;
    return {count, count + scopes_.macro_use_count()};
  }

  // ---- Directives

  bool read_directive(Place place) {
    if (text_.directive_at(at_).continues_conditional() && places_.back() != place) {
      return give_up();
    }
    take_directive(place);
    return true;
  }

  void take_directive(Place place) {
    scopes_.follow_directive(at_);
    const Directive directive = text_.directive_at(take());
    ++directive_count_;
    if (directive.opens_conditional()) places_.push_back(place);
    if (directive.continues_conditional()) places_.back() = place;
    if (directive.word == pp::Word::endif) places_.pop_back();
    if (may_become_code(text_, directive)) {
      scopes_.expose();
      must_stay_ = true;
    }
    is_before_unrolled_loop_ = starts_unrolled_loop(text_, directive);
  }

  bool has_open_conditional_from(Place place) const {
    return !places_.empty() && places_.back() >= place;
  }

  bool leave(Place place) { return !has_open_conditional_from(place) || give_up(); }

  // ---- Statements

  // { item... }
  std::optional<List> read_block() {
    const InnerScope scope(*this);
    if (!expect(TokenKind::left_brace)) return {};
    List list{.place = ++last_place_, .depth = depth_};
    while (!is(TokenKind::right_brace)) {
      if (!read_list_item(list)) return {};
    }
    if (!leave(list.place)) return {};
    take();
    return list;
  }

  bool read_list_item(List& list) {
    if (is(TokenKind::directive)) return read_directive(list.place);
    ++list.statement_count;
    list.last = std::exchange(is_before_unrolled_loop_, false) ? Shape::unclear : read_statement();
    return list.last != Shape::unclear || skip_statement(list);
  }

  // Moves to where a statement of the list has ended in every group. False if that lies outside it.
  bool skip_statement(const List& list) {
    give_up();
    must_stay_ = true;
    while (!is(TokenKind::end)) {
      if (is(TokenKind::directive)) {
        const bool continues = text_.directive_at(at_).continues_conditional();
        if (continues && places_.back() < list.place) return false;
        take_directive(no_one_place);
        continue;
      }
      if (is(TokenKind::right_brace) && depth_ <= list.depth && list.place != whole_text) {
        return true;
      }
      const bool ends = is(TokenKind::semicolon) || is(TokenKind::right_brace);
      take();
      if (ends && depth_ <= list.depth && !has_open_conditional_from(list.place + 1)) return true;
    }
    return false;
  }

  Shape read_statement() {
    Shape shape = Shape::unclear;
    if (++statement_depth_ <= max_statement_depth) shape = read_statement_of_any_kind();
    --statement_depth_;
    if (shape == Shape::unclear) give_up();
    return shape;
  }

  Shape read_statement_of_any_kind() {
    const auto closed_if = [](bool is_read) { return is_read ? Shape::closed : Shape::unclear; };
    if (is(TokenKind::left_brace)) return closed_if(read_block().has_value());
    if (starts_declaration()) {
      return read_declaration(Declares::variables) ? Shape::declaration : Shape::unclear;
    }
    const Keyword word = keyword();
    if (word == Keyword::none) return closed_if(read_expression_before(TokenKind::semicolon));
    take();
    switch (word) {
      case Keyword::if_: return read_rest_of_if();
      case Keyword::else_: return read_body();  // a directive has parted it from its `if`
      case Keyword::for_: return read_rest_of_for();
      case Keyword::while_: return read_condition() ? read_body() : Shape::unclear;
      case Keyword::do_: return closed_if(read_rest_of_do());
      case Keyword::switch_: return closed_if(read_condition() && read_block());
      case Keyword::case_:
      case Keyword::default_: return closed_if(read_expression_before(TokenKind::colon));
      case Keyword::break_:
      case Keyword::continue_:
      case Keyword::return_:
      case Keyword::discard: return closed_if(read_expression_before(TokenKind::semicolon));
      case Keyword::precision:
        return read_qualifiers() && read_type() && expect(TokenKind::semicolon) ? Shape::declaration
                                                                                : Shape::unclear;
      default: return Shape::unclear;
    }
  }

  bool read_condition() {
    return expect(TokenKind::left_paren) && read_expression_before(TokenKind::right_paren);
  }

  // ( expression ) body [ else body ]
  Shape read_rest_of_if() {
    if (!read_condition() || read_body() == Shape::unclear) return Shape::unclear;
    if (keyword() != Keyword::else_) return Shape::open_if;
    take();
    return read_body();
  }

  // ( declaration-or-expression ; expression ; expression ) body
  Shape read_rest_of_for() {
    const InnerScope scope(*this);
    const bool has_header = expect(TokenKind::left_paren) &&
                            (starts_declaration() ? read_declaration(Declares::loop_variables)
                                                  : read_expression_before(TokenKind::semicolon)) &&
                            read_expression_before(TokenKind::semicolon) &&
                            read_expression_before(TokenKind::right_paren);
    const Shape shape = has_header ? read_body() : Shape::unclear;
    // An `else` in a group that follows would still be in the loop.
    if (shape == Shape::open_if && keyword() != Keyword::else_ && may_else_follow()) {
      scopes_.expose();
    }
    return shape;
  }

  // body while ( expression ) ;
  bool read_rest_of_do() {
    if (read_body() == Shape::unclear || keyword() != Keyword::while_) return false;
    take();
    return read_condition() && expect(TokenKind::semicolon);
  }

  // The statement that a loop, an `if` or an `else` governs.
  Shape read_body() {
    if (!is(TokenKind::left_brace)) {
      const Shape shape = read_statement();
      if (shape != Shape::declaration) return shape;
      give_up();
      return Shape::unclear;
    }
    const TokenIndex opening = at_;
    const Doubts before = doubts();
    const std::optional<List> block = read_block();
    if (!block) return Shape::unclear;
    const bool needs_braces = block->statement_count != 1 || block->last == Shape::declaration ||
                              doubts().about_statements != before.about_statements ||
                              (block->last == Shape::open_if && may_else_follow());
    if (needs_braces) return Shape::closed;
    outline_.needless_tokens.insert(outline_.needless_tokens.end(), {opening, at_ - 1});
    return block->last;
  }

  bool may_else_follow() const {
    if (is_identifier()) return scopes_.find(text_[at_]) == nullptr;
    return keyword() == Keyword::else_ || is(TokenKind::directive) || is(TokenKind::end);
  }

  // ---- Declarations

  bool is_structure() const {
    const Binding* binding = is_identifier() ? scopes_.find(text_[at_]) : nullptr;
    return binding != nullptr && binding->is_structure;
  }

  bool starts_declaration() const {
    const Keyword word = keyword();
    return is_qualifier(word) || word == Keyword::type || word == Keyword::struct_ ||
           (is_structure() && following() != TokenKind::left_paren);
  }

  // qualifiers type [ declarator , ... ] ;   or a function, a block, or `invariant name, ... ;`
  bool read_declaration(Declares what) {
    const TokenIndex begin = at_;
    const Doubts before = doubts();
    const std::optional<Qualifiers> qualifiers = read_qualifiers();
    if (!qualifiers) return false;
    const bool is_interface = qualifiers->is_interface || what == Declares::block_members;
    if (qualifiers->is_interface && !starts_declaration()) {
      if (!is_identifier() || following() != TokenKind::left_brace) {
        return read_expression_before(TokenKind::semicolon);
      }
      take();
      if (!read_members(Declares::block_members)) return false;
    } else if (!read_type()) {
      return false;
    }

    const TokenIndex first_name = at_;
    const bool is_item = statement_depth_ == 1 && what == Declares::variables;
    if (is_item && is_identifier() && following() == TokenKind::left_paren) {
      return read_rest_of_function(begin);
    }
    const bool has_no_name = take_if(TokenKind::semicolon);
    if (!has_no_name && !read_declarators(what, is_interface)) return false;
    if (is_item) is_removable_ = !is_interface && (qualifiers->is_const || has_no_name);
    if (what == Declares::variables && !is_interface && !has_no_name &&
        doubts().about_statements == before.about_statements) {
      outline_.declarations.push_back({{begin, at_}, first_name});
    }
    return true;
  }

  std::optional<Qualifiers> read_qualifiers() {
    Qualifiers found;
    for (Keyword word = keyword(); is_qualifier(word); word = keyword()) {
      take();
      found.is_const |= word == Keyword::const_;
      found.is_interface |= word != Keyword::const_ && word < Keyword::lowp;
      if (word == Keyword::layout && !read_layout()) return {};
    }
    return found;
  }

  // ( name [ = expression ] , ... )
  bool read_layout() {
    if (!expect(TokenKind::left_paren)) return false;
    do {
      if (!expect(TokenKind::name)) return false;
      if (take_if(TokenKind::equal) && !read_expression(TokenKind::comma)) return false;
    } while (take_if(TokenKind::comma));
    return expect(TokenKind::right_paren);
  }

  // A type's name, or struct [ name ] { members }, and then any sizes.
  bool read_type() {
    if (keyword() == Keyword::struct_) {
      take();
      if (can_declare()) scopes_.declare(take(), BindingKind::structure);
      ++statement_depth_;
      const bool is_read =
          statement_depth_ <= max_statement_depth && read_members(Declares::fields);
      --statement_depth_;
      if (!is_read) return give_up();
    } else if (is_structure()) {
      scopes_.use(take());
    } else if (keyword() == Keyword::type && !scopes_.is_macro(text_[at_])) {
      take();
    } else {
      return give_up();
    }
    return read_sizes();
  }

  // { declaration... }
  bool read_members(Declares what) {
    if (!expect(TokenKind::left_brace)) return false;
    const Place place = ++last_place_;
    while (!is(TokenKind::right_brace)) {
      const bool is_read = is(TokenKind::directive)
                               ? read_directive(place)
                               : read_qualifiers() && read_type() && read_declarators(what, true);
      if (!is_read) return false;
    }
    return leave(place) && expect(TokenKind::right_brace);
  }

  bool read_sizes() {
    while (take_if(TokenKind::left_bracket)) {
      if (!read_expression_before(TokenKind::right_bracket)) return false;
    }
    return true;
  }

  bool can_declare() const { return is_identifier() && !scopes_.is_macro(text_[at_]); }

  // name [ sizes ] [ = expression ] , ... ;
  bool read_declarators(Declares what, bool is_interface) {
    do {
      if (!can_declare()) return give_up();
      const TokenIndex name = take();
      if (!read_sizes()) return false;
      if (take_if(TokenKind::equal) && !read_expression(TokenKind::comma)) return false;
      if (what >= Declares::fields) scopes_.declare_field(text_[name]);
      if (what != Declares::fields) {
        scopes_.declare(name, is_interface ? BindingKind::named : BindingKind::own);
      }
    } while (take_if(TokenKind::comma));
    return expect(TokenKind::semicolon);
  }

  // name ( parameters ) ;   or   name ( parameters ) block
  bool read_rest_of_function(TokenIndex begin) {
    if (!can_declare()) return give_up();
    const TokenIndex name = take();
    const bool is_main = text_.spelling(text_[name]) == "main";
    bool is_prototype = false;
    {
      const InnerScope scope(*this);
      if (!read_parameters(is_main)) return false;
      is_prototype = take_if(TokenKind::semicolon);
      if (is_main && !is_prototype) outline_.main_headers.push_back({begin, at_ + 1});
      if (!is_prototype && !read_block()) return false;
    }
    // Only now, since a function that seems to call itself calls an overload of the engine's.
    if (!is_main || !is_prototype) {
      scopes_.declare(name, is_main || is_prototype ? BindingKind::named : BindingKind::own);
    }
    is_removable_ = !is_main;
    return true;
  }

  // ( [ qualifiers type [ name sizes ] , ... ] )
  bool read_parameters(bool is_main) {
    take();
    if (text_.spelling(text_[at_]) == "void" && following() == TokenKind::right_paren && !is_main) {
      outline_.needless_tokens.push_back(at_);
    }
    const Place place = ++last_place_;
    while (!is(TokenKind::right_paren)) {
      const bool is_read = is(TokenKind::directive) ? read_directive(place)
                                                    : take_if(TokenKind::comma) || read_parameter();
      if (!is_read) return false;
    }
    return leave(place) && expect(TokenKind::right_paren);
  }

  bool read_parameter() {
    while (is_qualifier(keyword())) {
      if (keyword() == Keyword::in) outline_.needless_tokens.push_back(at_);
      take();
    }
    if (!read_type()) return false;
    if (!can_declare()) return is(TokenKind::comma) || is(TokenKind::right_paren) || give_up();
    const TokenIndex name = take();
    if (!read_sizes()) return false;
    scopes_.declare(name, BindingKind::own);
    return true;
  }

  // ---- Expressions

  bool read_expression_before(TokenKind closing) {
    return read_expression(closing) && expect(closing);
  }

  // Perhaps an empty one. It ends before `stop`, a `;`, or a bracket that it has not opened.
  bool read_expression(TokenKind stop) {
    const TokenIndex begin = at_;
    const Doubts before = doubts();
    brackets_.assign(1, ++last_place_);
    for (;;) {
      const int change = nesting_change_of(text_[at_]);
      if (brackets_.size() == 1 && (is(stop) || is(TokenKind::semicolon) || change < 0)) break;
      if (is(TokenKind::directive)) {
        if (!read_directive(brackets_.back())) return false;
        continue;
      }
      if (change < 0) {
        if (!leave(brackets_.back())) return false;
        brackets_.pop_back();
      }
      if (!read_part_of_expression()) return give_up();
      if (change > 0) brackets_.push_back(++last_place_);
    }
    if (!leave(brackets_[0])) return false;
    const bool is_plain = doubts().about_expressions == before.about_expressions;
    if (at_ != begin) outline_.expressions.push_back({{begin, at_}, is_plain});
    return true;
  }

  bool read_part_of_expression() {
    switch (text_[at_].kind) {
      case TokenKind::end:
      case TokenKind::semicolon:
      case TokenKind::left_brace:
      case TokenKind::right_brace: return false;
      case TokenKind::dot:
        take();
        if (!is_identifier()) return false;
        if (!scopes_.is_field(text_[at_])) scopes_.expose();
        break;
      case TokenKind::name:
        if (following() == TokenKind::name) return false;
        if (keyword() == Keyword::none) {
          scopes_.use(at_);
        } else if (keyword() == Keyword::type) {
          if (nesting_change_of(text_[at_ + 1]) <= 0) return false;
        } else if (keyword() != Keyword::true_ && keyword() != Keyword::false_) {
          return false;
        }
        break;
      default: break;
    }
    take();
    return true;
  }

  const Text& text_;
  Scopes& scopes_;
  Outline outline_;

  TokenIndex at_ = 0;
  int depth_ = 0;  // of brackets of all kinds
  std::uint32_t statement_depth_ = 0;
  std::uint32_t directive_count_ = 0;
  Place last_place_ = whole_text;
  std::vector<Place> places_;    // of the open conditionals
  std::vector<Place> brackets_;  // of the current expression
  bool is_before_unrolled_loop_ = false;

  // Of the current item.
  bool is_removable_ = false;
  bool must_stay_ = false;  // it has a chunk, or it may end elsewhere than it seems to
};

}  // namespace

Outline read_outline(const Text& text, Scopes& scopes) { return Outliner(text, scopes).read(); }

}  // namespace esslc::bundle
