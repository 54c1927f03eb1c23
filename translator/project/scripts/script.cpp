#include "translator/project/scripts/script.h"

#include <algorithm>
#include <utility>

namespace esslc::project {
namespace {

constexpr std::size_t steps_for_any_script = 2'000'000;
constexpr std::size_t steps_for_a_token = 4;
constexpr int longest_type = 64;  // in tokens
constexpr int deepest_pattern = 8;

}  // namespace

Script::Script(std::shared_ptr<const SourceFile> file, std::span<const ByteRange> code, Jsx jsx)
    : file_(std::move(file)),
      tokens_(file_->text(), code, jsx),
      steps_left_(steps_for_any_script + steps_for_a_token * tokens_.size()) {}

FileRange Script::range_of(TokenId first, TokenId end) const {
  const std::uint32_t begin = tokens_[first].bytes.begin;
  return {file_, {begin, std::max(begin, tokens_[end - 1].bytes.end)}};
}

bool Script::spend(std::size_t steps) {
  steps_left_ -= std::min(steps, steps_left_);
  return steps_left_ != 0;
}

void Script::index_names() {
  const Tokens& t = tokens_;
  is_declarator_.resize(t.size());
  std::vector<bool> is_in_declaration(t.size());  // by opener
  for (TokenId id = 1; id + 1 < t.size(); ++id) {
    const Token& token = t[id];
    const std::string_view word = t.text(id);
    if (token.kind == TokenKind::name) {
      names_[word].occurrences.push_back(id);
      if (word == "const" || word == "let" || word == "var") {
        if (t.is_member(id) || t.is(id - 1, "as")) continue;
        is_in_declaration[token.parent] = is_declarator_[id + 1] = true;
      } else if (is_in_declaration[token.parent] && !is_declarator_[id] &&
                 !t.is(id - 1, TokenKind::punctuator) && t.ends_expression(id) &&
                 !t.is_one_of(id, " as satisfies function ") &&
                 !t.is_one_of(id - 1, " as satisfies function async class ")) {
        is_in_declaration[token.parent] = false;
      }
    } else if (token.kind == TokenKind::punctuator && is_in_declaration[token.parent]) {
      if (word == ",") is_declarator_[id + 1] = true;
      if (word == ";" || word.empty()) is_in_declaration[token.parent] = false;
    }
  }
}

Script::Name& Script::entry_for(std::string_view name) {
  if (is_declarator_.empty()) index_names();
  if (const auto found = names_.find(name); found != names_.end()) return found->second;
  return names_[""];
}

std::span<const TokenId> Script::occurrences(std::string_view name) {
  return entry_for(name).occurrences;
}

// From the colon of a type annotation, if there is one, to the first of `until`.
TokenId Script::skip_type(TokenId at, std::string_view until) {
  if (!tokens_.is(at, ":")) return at;
  // The type itself may start with a brace.
  at = tokens_.after(at + 1);
  for (int size = 0; size < longest_type && spend(); ++size, at = tokens_.after(at)) {
    const bool is_in_type = tokens_.is(at, "{") && tokens_.is_one_of(at - 1, " < , | & ");
    if (tokens_.is_one_of(at, until) && !is_in_type) break;
    if (tokens_.is(at, TokenKind::closer) || tokens_.is_one_of(at, " ; const let var export ")) {
      break;
    }
  }
  return at;
}

TokenId Script::end_of_body(TokenId body) {
  if (tokens_.is(body, "{")) return tokens_.after(body);
  TokenId at = tokens_.is(body, TokenKind::closer) ? body : tokens_.after(body);
  while (!tokens_.ends_expression(at) && spend()) at = tokens_.after(at);
  return at;
}

// Nothing if the parentheses hold no parameters.
std::optional<TokenId> Script::body_after(TokenId parameters) {
  const Tokens& t = tokens_;
  if (t.is_one_of(parameters - 1, " if while switch with for ") && !t.is_member(parameters - 1)) {
    return std::nullopt;
  }
  // In `a ? f(b) : c => d`, the colon starts no type.
  const bool may_have_type = !t.is(t.before(parameters) - 1, "?") || t.is(parameters - 1, "async");
  TokenId at = t.after(parameters);
  if (may_have_type) at = skip_type(at, " { => ");
  if (t.is(at, "=>")) return at + 1;
  return t.is(at, "{") ? std::optional(at) : std::nullopt;
}

Declaration Script::in_block(Declaration::Kind kind, TokenId name, TokenId declarator) {
  const TokenId block = tokens_[declarator].parent;
  const TokenId end = tokens_.after(block);
  // A loop's variable holds in its body too.
  return {kind, name, block, tokens_.is(block, "(") ? end_of_body(end) : end};
}

// As in `const {a, b: [c]} = d`, `(a, {b}) => c` and `import {a as b} from 'c'`.
std::optional<Declaration> Script::declaration_in_pattern(TokenId name) {
  const Tokens& t = tokens_;
  TokenId at = name;
  for (int depth = 0; depth < deepest_pattern; ++depth) {
    const TokenId list = t[at].parent;
    const bool is_key = t.is(list, "{") && t.is(t.after(at), ":");
    if (is_key || !t.is_one_of(at - 1, " ( [ { , : ... as public private protected readonly ") ||
        !t.is_one_of(t.after(at), " ) ] } , = : ? ")) {
      return std::nullopt;
    }
    if (t.is(list, "(")) {
      const auto body = t.is(at - 1, ":") ? std::nullopt : body_after(list);
      if (!body) return std::nullopt;
      return Declaration{Declaration::Kind::other, name, list, end_of_body(*body)};
    }
    if (!t.is_one_of(list, " { [ ")) return std::nullopt;
    if (t.is(t.after(list), "from") && !t.is(list - 1, "export")) {
      return in_block(Declaration::Kind::import, name, list);
    }
    if (is_declarator_[list]) return in_block(Declaration::Kind::other, name, list);
    at = list;
  }
  return std::nullopt;
}

std::optional<Declaration> Script::declaration_at(TokenId name) {
  using Kind = Declaration::Kind;
  const Tokens& t = tokens_;
  if (t.is_member(name)) return std::nullopt;
  if (t.is(name + 1, "=>")) return Declaration{Kind::other, name, name, end_of_body(name + 2)};
  if (is_declarator_[name]) return in_block(Kind::variable, name, name);
  if (t.is_one_of(name - 1, " function class enum ")) return in_block(Kind::other, name, name);
  if (t.is(name - 1, "import") || (t.is(name - 1, "as") && t.is(name - 3, "import"))) {
    return in_block(Kind::import, name, name);
  }
  return declaration_in_pattern(name);
}

std::vector<Declaration> Script::find_declarations(std::span<const TokenId> occurrences) {
  std::vector<Declaration> found;
  for (const TokenId name : occurrences) {
    if (const auto declaration = declaration_at(name)) found.push_back(*declaration);
  }
  std::ranges::sort(found, {}, [](const auto& d) { return std::pair(d.scope_begin, d.name); });
  std::vector<Declaration> distinct;
  for (Declaration& declaration : found) {
    if (!distinct.empty() && distinct.back().scope_begin == declaration.scope_begin) {
      distinct.back().kind = Declaration::Kind::other;
      continue;
    }
    if (!distinct.empty()) declaration.outer = distinct.size() - 1;
    while (declaration.outer && distinct[*declaration.outer].scope_end <= declaration.scope_begin) {
      declaration.outer = distinct[*declaration.outer].outer;
    }
    distinct.push_back(declaration);
  }
  return distinct;
}

const Declaration* Script::declaration_of(TokenId name) {
  Name& entry = entry_for(tokens_.text(name));
  if (!entry.declarations) entry.declarations = find_declarations(entry.occurrences);
  const std::vector<Declaration>& all = *entry.declarations;
  const auto later = std::ranges::upper_bound(all, name, {}, &Declaration::scope_begin);
  if (later == all.begin()) return nullptr;
  for (const Declaration* found = &later[-1]; spend(); found = &all[*found->outer]) {
    if (name < found->scope_end) return found;
    if (!found->outer) break;
  }
  return nullptr;
}

std::vector<TokenId> Script::references_to(const Declaration& declaration) {
  const std::span<const TokenId> all = occurrences(tokens_.text(declaration.name));
  std::vector<TokenId> references;
  for (auto at = std::ranges::lower_bound(all, declaration.scope_begin);
       at != all.end() && *at < declaration.scope_end && spend(); ++at) {
    const bool is_key = tokens_.is(tokens_[*at].parent, "<") ||
                        (tokens_.is(*at + 1, ":") && tokens_.is_one_of(*at - 1, " { , "));
    if (*at == declaration.name || is_key || tokens_.is_member(*at)) continue;
    if (declaration_of(*at) == &declaration) references.push_back(*at);
  }
  return references;
}

bool Script::is_assigned(TokenId name) const {
  const std::string_view next = tokens_.text(name + 1);
  const bool is_assignment = tokens_.is(name + 1, TokenKind::punctuator) && next.ends_with('=') &&
                             !tokens_.is_one_of(name + 1, " == === != !== <= >= ");
  return is_assignment || tokens_.is_one_of(name + 1, " ++ -- ") ||
         tokens_.is_one_of(name - 1, " ++ -- ");
}

std::optional<TokenId> Script::constant_value(const Declaration& declaration) {
  if (declaration.kind != Declaration::Kind::variable) return std::nullopt;
  const TokenId sign = skip_type(declaration.name + 1, " = ");
  if (!tokens_.is(sign, "=")) return std::nullopt;
  if (tokens_.is(declaration.name - 1, "const")) return sign + 1;
  const auto is_written = [this](TokenId name) {
    const TokenId list = tokens_[name].parent;
    return is_assigned(name) ||
           (tokens_.is_one_of(list, " { [ ") && tokens_.is(tokens_.after(list), "="));
  };
  if (std::ranges::any_of(references_to(declaration), is_written) || !spend()) return std::nullopt;
  return sign + 1;
}

bool Script::assigns_member(std::string_view name) {
  Name& entry = entry_for(name);
  if (!entry.is_assigned_as_member) {
    entry.is_assigned_as_member = std::ranges::any_of(
        entry.occurrences, [this](TokenId at) { return tokens_.is_member(at) && is_assigned(at); });
  }
  return *entry.is_assigned_as_member;
}

std::string_view Script::key_text(TokenId key) const {
  const std::string_view text = tokens_.text(key);
  if (tokens_.is(key, TokenKind::string)) return text.substr(1, text.size() - 2);
  return tokens_.is(key, TokenKind::name) ? text : std::string_view();
}

std::optional<TokenId> Script::value_of_key(TokenId object, std::string_view key) {
  const Tokens& t = tokens_;
  const bool is_tag = t.is(object, "<");
  std::optional<TokenId> value;
  for (TokenId at = object + 1; at < t[object].partner; at = t.after(at)) {
    if (!spend()) return std::nullopt;
    if (key_text(at) != key) continue;
    if (is_tag && t.is(at + 1, "=")) value = t.is(at + 2, "{") ? at + 3 : at + 2;
    if (!is_tag && t.is_one_of(at - 1, " { , ")) value = t.is(at + 1, ":") ? at + 2 : at;
  }
  return value;
}

bool Script::has_spread(TokenId object) {
  const bool is_tag = tokens_.is(object, "<");
  for (TokenId at = object + 1; at < tokens_[object].partner; at = tokens_.after(at)) {
    if (!spend() || tokens_.is(is_tag ? at + 1 : at, "...")) return true;
  }
  return false;
}

}  // namespace esslc::project
