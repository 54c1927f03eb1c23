#include "translator/bridge/foreign/declarations.h"

#include <algorithm>
#include <cstdlib>
#include <limits>
#include <string>
#include <utility>

namespace esslc::foreign {
namespace {

using Kind = Declaration::Kind;

// Any other qualifier is known by the type and the name that follow it. These can also stand before
// a lone name, as in `invariant colour;` or in a parameter without a name.
bool is_common_qualifier(Spelling token) {
  return token.is_one_of("const", "in", "out", "inout", "uniform", "buffer", "highp", "mediump",
                         "lowp", "precision", "invariant", "precise", "flat", "smooth",
                         "noperspective", "centroid", "sample", "patch", "coherent", "volatile",
                         "restrict", "readonly", "writeonly", "nonuniformEXT", "spirv_by_reference",
                         "spirv_literal");
}

}  // namespace

// Statements nest thousands deep, so the open ones are kept in `scopes_` and not on the stack.
class Declarations::Parser {
 public:
  explicit Parser(Declarations& result) : result_(result), shader_(result.shader) {}

  void run() {
    while (at_ < shader_.size()) statement();
  }

 private:
  struct Scope {
    enum class End : std::uint8_t { brace, statement, statement_or_else, statement_and_while };

    End end = End::brace;
    Declaration* function = nullptr;                      // if this is its body
    std::vector<std::pair<WordId, Declaration*>> hidden;  // by each name that it declares
  };

  void statement() {
    const Spelling token = peek();
    if (token == "{") {
      scopes_.emplace_back();
      ++at_;
    } else if (token == "}") {
      ++at_;
      close_braces();
    } else if (token == "[") {
      attributes();
    } else if (token.is_one_of("if", "for", "while", "switch") && after(at_) == "(") {
      head_of_control();
    } else if (token == "do") {
      scopes_.push_back({Scope::End::statement_and_while});
      ++at_;
    } else if (token == "case" || token == "default") {
      label();
    } else if (token.is_directive() || token.is_closer()) {
      ++at_;
    } else {
      const std::size_t depth = scopes_.size();
      declaration_or_expression();
      if (scopes_.size() == depth) end_statement();
    }
  }

  // ( 'if' | 'for' | 'while' | 'switch' ) '(' ( declaration | expression | ';' )* ')'
  void head_of_control() {
    scopes_.push_back({peek() == "if" ? Scope::End::statement_or_else : Scope::End::statement});
    const std::size_t opener = shader_.next(at_);
    for (at_ = shader_.first_inside(opener); at_ < shader_.closer_of(opener);) {
      declaration_or_expression();
    }
    at_ = std::max(at_, shader_.next(opener));
  }

  void label() {
    const std::size_t first = at_;
    for (int colons = 1; colons != 0 && at_ < shader_.size(); advance()) {
      colons += (peek() == "?" ? 1 : 0) - (peek() == ":" ? 1 : 0);
    }
    resolve(first, at_);
  }

  // '[' '[' attribute ( ',' attribute )* ']' ']'
  void attributes() {
    if (shader_[at_ + 1] == "[") resolve_values(at_ + 1);
    advance();
  }

  void close_scope() {
    for (auto& hidden = scopes_.back().hidden; !hidden.empty(); hidden.pop_back()) {
      result_.visible_[index_of(hidden.back().first)] = hidden.back().second;
    }
    if (scopes_.back().function != nullptr) scopes_.back().function->end = at_;
    scopes_.pop_back();
  }

  void close_braces() {
    while (scopes_.back().end != Scope::End::brace) close_scope();
    if (scopes_.size() > 1) close_scope();
    end_statement();
  }

  // Ends each `if` and each loop whose body has just ended.
  void end_statement() {
    while (peek().is_directive()) ++at_;
    while (scopes_.back().end != Scope::End::brace) {
      const Scope::End end = scopes_.back().end;
      close_scope();
      // The `while (...);` of a `do` is read as a loop of its own, which then ends the outer ones.
      if (end == Scope::End::statement_and_while) return;
      if (end == Scope::End::statement_or_else && peek() == "else") {
        scopes_.push_back({Scope::End::statement});
        return advance();
      }
    }
  }

  // Reads through the semicolon, or into a function's body.
  void declaration_or_expression(Declaration* owner = nullptr) {
    const std::size_t first = at_;
    if (const std::optional<Declaration> head = qualified_type()) {
      const bool is_function = owner == nullptr && scopes_.size() == 1 && after(at_) == "(";
      if (is_function && function(*head)) return;
      while (!is_function && declarator(*head, owner) && peek() == ",") advance();
    }
    do {
      expression();
    } while (accept(','));
    if (!accept(';') && at_ == first) advance();
  }

  // qualifier* ( 'struct' name? members | name members | name parameters? ) length*
  //
  // If this is not the start of a declaration, it reads nothing.
  std::optional<Declaration> qualified_type() {
    Declaration head{.start = at_};
    while (is_qualifier(at_)) {
      advance();
      if (peek() != "(") continue;
      resolve_values(at_);
      advance();
    }
    head.type = at_;
    const bool has_members = is_name(peek()) && (peek() == "struct" || after(at_) == "{");
    if (has_members) {
      head.structure = &structure(head);
    } else if (is_name(peek()) && peek() != "return") {
      head.structure = type_name();
    }
    head.lengths = lengths();
    if (has_members || (at_ != head.type && is_name(peek()))) return head;
    at_ = head.start;
    return std::nullopt;
  }

  bool is_qualifier(std::size_t index) const {
    const Spelling token = shader_[index];
    if (!is_name(token) || token == "struct" || visible_at(index) != nullptr) return false;
    if (after(index) == "(") {
      return token == "layout" || token == "subroutine" ||
             (token.starts_with("spirv_") && token != "spirv_type");
    }
    if (is_common_qualifier(token)) return true;
    const std::size_t second = shader_.next(index);
    if (!is_name(shader_[second])) return false;
    const Spelling third = shader_[shader_.past_subscripts(shader_.next(second))];
    return is_name(third) || third == "{" || third == "<" ||
           shader_[second].is_one_of("layout", "spirv_type");
  }

  // Gives the struct or the block of this name, if it is one.
  Declaration* type_name() {
    const std::size_t name = at_;
    Declaration* const found = visible_at(at_);
    advance();
    if (shader_[name] == "spirv_type") {
      resolve_values(at_);
      advance();
    } else if (found == nullptr && peek() == "<") {
      while (at_ < shader_.size() && !peek().is_one_of(";", ")", "}") && !accept('>')) advance();
    }
    resolve(name, at_);
    return found != nullptr && found->kind >= Kind::structure ? found : nullptr;
  }

  Declaration& structure(const Declaration& head) {
    const bool is_block = peek() != "struct";
    if (!is_block && after(at_) != "{") advance();
    Declaration& declared = add(head, is_block ? Kind::block : Kind::structure);
    advance();
    if (peek() == "{") {
      const std::size_t opener = at_;
      for (at_ = shader_.first_inside(opener); at_ < shader_.closer_of(opener);) {
        declaration_or_expression(&declared);
      }
      at_ = shader_.next(opener);
    }
    declared.end = at_;
    // The names of input and output blocks mean nothing inside the shader.
    const bool is_named = is_block ? result_.has_qualifier(declared, "uniform") ||
                                         result_.has_qualifier(declared, "buffer")
                                   : shader_[declared.name] != "struct";
    if (is_named) bind(declared);
    if (is_block && !is_name(peek())) {
      for (const Declaration* member : declared.members) bind(*result_.referents_[member->name]);
    }
    return declared;
  }

  // name length* ( '=' expression )?
  bool declarator(const Declaration& head, Declaration* owner) {
    if (!is_name(peek())) return false;
    Declaration& declared = add(head, owner == nullptr ? Kind::variable : Kind::member);
    advance();
    const std::vector<std::size_t> own = lengths();
    declared.lengths.insert(declared.lengths.begin(), own.begin(), own.end());
    if (accept('=')) {
      declared.initialiser = at_;
      expression();
    }
    declared.end = at_;
    if (owner == nullptr) {
      bind(declared);
    } else {
      declared.owner = owner;
      declared.is_global = false;
      owner->members.push_back(&declared);
      result_.members_.emplace(std::pair(owner, shader_.word(declared.name)), &declared);
    }
    return true;
  }

  // name '(' parameter* ')' attributes? ( '{' | ';' ). Gives whether a body has been opened.
  bool function(const Declaration& head) {
    Declaration& declared = add(head, Kind::function);
    bind(declared);
    scopes_.push_back({.function = &declared});
    const std::size_t opener = shader_.next(at_);
    for (at_ = shader_.first_inside(opener); at_ < shader_.closer_of(opener); advance()) {
      if (const std::optional<Declaration> parameter = qualified_type()) {
        declarator(*parameter, nullptr);
      }
      expression();
    }
    at_ = shader_.next(opener);
    if (peek() == "[") attributes();
    if (accept('{')) return true;
    close_scope();
    return false;
  }

  // Past the limit on dimensions, one more is enough to show it.
  std::vector<std::size_t> lengths() {
    std::vector<std::size_t> openers;
    for (; peek() == "["; advance()) {
      if (openers.size() <= max_dimensions) openers.push_back(at_);
      resolve(at_, shader_.closer_of(at_));
    }
    return openers;
  }

  // Up to a comma, a semicolon or a closing bracket.
  void expression() {
    const std::size_t first = at_;
    at_ = shader_.end_of_expression(at_);
    resolve(first, at_);
  }

  Declaration& add(const Declaration& head, Kind kind) {
    Declaration& declared = result_.all_.emplace_back(head);
    declared.kind = kind;
    declared.number = static_cast<std::uint32_t>(result_.all_.size() - 1);
    declared.name = std::min(at_, shader_.size() - 1);
    declared.end = shader_.size();
    declared.is_global = scopes_.size() == 1;
    result_.referents_[declared.name] = &declared;
    return declared;
  }

  void bind(Declaration& declared) {
    const WordId word = shader_.word(declared.name);
    if (word == WordId::none) return;
    scopes_.back().hidden.emplace_back(word,
                                       std::exchange(result_.visible_[index_of(word)], &declared));
  }

  void resolve(std::size_t first, std::size_t end) {
    for (std::size_t i = first; i < std::min(end, shader_.size()); ++i) {
      if (shader_[i] == ".") {
        i = shader_.next(i) - (is_name(after(i)) ? 0 : 1);
      } else if (is_name(shader_[i])) {
        resolve_name(i);
      }
    }
  }

  // Also resolves the members that are selected from it, as in `lights[i].shadow.bias`.
  void resolve_name(std::size_t index) {
    Declaration* found = visible_at(index);
    while (found != nullptr) {
      result_.referents_[index] = found;
      for (Declaration* each : {found, found->structure, found->owner}) {
        if (each != nullptr) each->is_used = true;
      }
      const std::size_t dot = shader_.past_subscripts(shader_.next(index));
      if (found->structure == nullptr || shader_[dot] != ".") return;
      index = shader_.next(dot);
      const auto member = result_.members_.find({found->structure, shader_.word(index)});
      found = member == result_.members_.end() ? nullptr : member->second;
    }
  }

  // In `layout(std140, binding = first)` and the like, only `first` can be a user's name.
  void resolve_values(std::size_t opener) {
    const bool has_bare_words = shader_[opener] == "[" || shader_[opener - 1] == "layout";
    for (std::size_t i = opener + 1; i < shader_.closer_of(opener);) {
      const std::size_t end = shader_.end_of_expression(i);
      resolve(has_bare_words || after(i) == "=" ? i + 1 : i, end);
      i = end + 1;
    }
  }

  Declaration* visible_at(std::size_t index) const { return result_.visible(shader_.word(index)); }
  Spelling peek() const { return shader_[at_]; }
  Spelling after(std::size_t index) const { return shader_[shader_.next(index)]; }
  // Passes a whole bracket.
  void advance() { at_ = shader_.next(at_); }
  bool accept(char punctuator) {
    if (peek().size() != 1 || peek().front() != punctuator) return false;
    at_ = shader_.first_inside(at_);
    return true;
  }

  Declarations& result_;
  const Shader& shader_;
  std::vector<Scope> scopes_ = std::vector<Scope>(1);
  std::size_t at_ = 0;
};

Declarations::Declarations(const Shader& source)
    : shader(source), referents_(source.size()), visible_(source.word_limit()) {
  Parser(*this).run();
}

const Declaration* Declarations::find_member(const Declaration& structure,
                                             std::string_view name) const {
  const auto found = members_.find({&structure, shader.find_word(name)});
  return found == members_.end() ? nullptr : found->second;
}

bool Declarations::has_qualifier(const Declaration& declaration, std::string_view word) const {
  for (std::size_t i = declaration.start; i < declaration.type; i = shader.next(i)) {
    if (shader[i] == word) return true;
  }
  return false;
}

std::optional<std::size_t> Declarations::find_layout(const Declaration& declaration,
                                                     std::string_view word) const {
  for (std::size_t i = declaration.start; i < declaration.type; ++i) {
    if (shader[i] == word && shader.is_layout_qualifier(i)) return i;
  }
  return std::nullopt;
}

std::optional<std::uint32_t> Declarations::plain_integer(std::size_t first, std::size_t end) const {
  const Declaration* constant = end == first + 1 ? referent(first) : nullptr;
  if (constant != nullptr && constant->initialiser) {
    first = *constant->initialiser;
    end = constant->end;
  }
  if (end != first + 1 || first >= shader.size() || !is_digit(shader[first].front())) return {};
  const unsigned long long value = std::strtoull(std::string(shader[first]).c_str(), nullptr, 0);
  return static_cast<std::uint32_t>(
      std::min<unsigned long long>(value, std::numeric_limits<std::uint32_t>::max()));
}

}  // namespace esslc::foreign
