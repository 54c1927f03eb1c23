#include "translator/project/containers/shader_strings.h"

#include <algorithm>
#include <deque>
#include <map>
#include <set>
#include <utility>

#include "translator/project/base/text.h"
#include "translator/project/containers/stage_words.h"

namespace esslc::project {
namespace {

constexpr std::size_t steps_for_a_shader = 500;  // which bounds their number too
constexpr int most_brackets_climbed = 16;
constexpr int longest_annotation = 16;  // in tokens

constexpr std::string_view operators_within_sum = " + - * / % . ?. ! ++ -- typeof await new ";
constexpr std::string_view searching_methods =
    " replace replaceAll indexOf lastIndexOf includes split search match startsWith endsWith "
    "RegExp test ";
constexpr std::string_view rewriting_methods = " replace replaceAll concat split slice substring ";

bool is_literal(const Tokens& t, TokenId id) {
  return t.is(id, TokenKind::string) || t.is(id, TokenKind::jsx_string) ||
         t.is(id, TokenKind::template_text);
}

bool is_method_call(const Tokens& t, TokenId arguments, std::string_view methods) {
  return t.is(arguments, "(") && t.is_one_of(arguments - 1, methods);
}

// Whether a larger text is the smaller with more GLSL around it, and not a message or a key.
bool extends_shader(std::string_view larger, std::string_view smaller) {
  smaller = trim_start(trim_end(smaller));
  const std::size_t at = larger.find(smaller);
  if (at == larger.npos) return false;
  const std::string rest = without_comments(std::string(larger).replace(at, smaller.size(), "\n"));
  if (find_entry_point(rest) || has_quotes(rest)) return false;
  const std::string_view added = trim_start(trim_end(rest));
  return added.starts_with('#') || added.ends_with('}') || added.ends_with(';') ||
         looks_like_glsl(added);
}

class StringFinder {
 public:
  StringFinder(Script& script, Evaluator& evaluator)
      : script_(script), t_(script.tokens()), evaluator_(evaluator) {}

  std::vector<ShaderString> find(bool takes_named_templates) {
    for (TokenId id = 1; id < t_.size(); ++id) {
      if (!is_literal(t_, id) || !holds_entry(id) || !script_.spend(steps_for_a_shader)) continue;
      add_literal(t_.is(id, TokenKind::template_text) ? t_[id].parent : id);
    }
    for (TokenId id = 1; takes_named_templates && id < t_.size(); ++id) {
      if (t_.is(id, TokenKind::opener) && t_.is(id, "`")) add_named_template(id);
    }
    // The list grows, by the larger strings that are made of those before.
    std::vector<bool> gives_way;
    while (gives_way.size() < found_.size()) {
      gives_way.push_back(follow_uses(found_[gives_way.size()]));
    }
    std::vector<ShaderString> strings;
    for (std::size_t i = 0; i < found_.size(); ++i) {
      if (!gives_way[i]) strings.push_back(std::move(found_[i]));
    }
    std::ranges::sort(strings, {}, &ShaderString::first);
    return strings;
  }

 private:
  bool holds_entry(TokenId literal) const {
    const std::string_view text = t_.text(literal);
    // The next literal of a sum or an array may have the name.
    return may_hold_shader(text) ||
           (contains(text, "void") && contains(t_.text(literal + 2).substr(0, 8), "main"));
  }

  TokenId start_of_sum(TokenId at) const {
    if (t_.is(t_[at].parent, "<")) return at;
    while (script_.spend() && !t_.ends_expression(at) &&
           (t_.ends_operand(at - 1) || t_.is_one_of(at - 1, operators_within_sum))) {
      at = t_.before(at);
    }
    return at;
  }

  bool sum_ends_item(TokenId at) const {
    do {
      if (t_.is(at, TokenKind::punctuator) && !t_.is_one_of(at, operators_within_sum)) return false;
      at = t_.after(at);
    } while (!t_.ends_expression(at) && script_.spend());
    return true;
  }

  // The first token of the largest string expression that an operand is part of.
  TokenId start_of_string(TokenId at) const {
    for (int climbed = 0;; ++climbed) {
      at = start_of_sum(at);
      const TokenId list = t_[at].parent;
      const bool is_item = t_.is_one_of(at - 1, " ( [ , ${ ") && sum_ends_item(at);
      if (!is_item || climbed == most_brackets_climbed) return at;
      const bool is_joined = t_.is(list, "[") && t_.is(t_.after(list) + 1, "join");
      const bool is_grouped = t_.is(list, "(") && at == list + 1 && !t_.ends_operand(list - 1);
      if (t_.is(list, "${")) {
        at = t_[list].parent;
      } else if (is_joined || is_grouped || is_method_call(t_, list, " concat ")) {
        at = list;
      } else {
        return at;
      }
    }
  }

  std::optional<ShaderString> make(ScriptValue value, TokenId first, TokenId end) const {
    auto* string = std::get_if<StringValue>(&value);
    if (!string) return std::nullopt;
    const auto entry = find_entry_point(without_comments(string->text.text()));
    const bool is_piece = string->is_rewritten || t_.is(first - 1, "+=");
    return ShaderString{first,
                        end,
                        std::move(*string),
                        script_.range_of(first, end),
                        entry,
                        {site_of(first, end)},
                        is_piece};
  }

  std::optional<ShaderString> evaluate(TokenId first) const {
    TokenId end = first + 1;
    if (t_.is(first, TokenKind::jsx_string)) {
      return make(evaluator_.literal(script_, first), first, end);
    }
    ScriptValue value = evaluator_.sum(script_, end = first);
    return make(std::move(value), first, end);
  }

  // Some engines take an array of lines, and join it themselves.
  std::optional<ShaderString> evaluate_lines(TokenId array) const {
    MappedText line_end;
    line_end.append("\n", script_.range_of(array, array + 1));
    return make(evaluator_.joined(script_, array, line_end), array, t_.after(array));
  }

  void add_literal(TokenId literal) {
    const TokenId first = start_of_string(literal);
    if (!starts_.insert(first).second) return;
    std::optional<ShaderString> string = evaluate(first);
    const TokenId list = t_[first].parent;
    const auto is_whole = [](const auto& s) { return s && s->entry && s->entry->is_closed; };
    if (!is_whole(string) && t_.is(list, "[")) {
      if (!starts_.insert(list).second) return;
      if (auto lines = evaluate_lines(list); is_whole(lines)) {
        string = std::move(lines);
        string->is_piece = true;
      }
    }
    // The literal may be whole by itself, where what is done with it cannot be followed.
    const bool is_concatenated = is_method_call(t_, t_[literal].parent, " concat ") ||
                                 t_.is(t_.after(literal) + 1, "concat");
    if (!string || !string->entry || (is_concatenated && !string->value.text.holes().empty())) {
      auto alone = make(evaluator_.literal(script_, literal), literal, t_.after(literal));
      if (is_whole(alone)) {
        if (literal != first) starts_.erase(first);
        string = std::move(alone);
        string->is_piece = true;
      }
    }
    if (!string || !string->entry) return;
    if (is_method_call(t_, list, searching_methods)) {
      if (!is_whole(string)) return;
      string->is_piece = true;
    }
    found_.push_back(std::move(*string));
  }

  void add_named_template(TokenId opener) {
    const TokenId first = start_of_string(opener);
    auto string = starts_.contains(first) ? std::nullopt : evaluate(first);
    if (!string || !stage_told_by(string->sites[0].name)) return;
    starts_.insert(first);
    found_.push_back(std::move(*string));
  }

  // The name in `a.name =`, `a['name'] =` or `name: Type =`.
  TokenId target_of(TokenId sign) const {
    TokenId at = sign;
    for (int size = 0; size < longest_annotation && !t_.ends_expression(at); ++size) {
      at = t_.before(at);
      const bool starts_member = t_.ends_expression(at - 1) || t_.is(at - 2, TokenKind::name) ||
                                 t_.is_one_of(at - 2, " { ; , ");
      if (t_.is(at, ":") && starts_member && !t_.is(at - 2, "case")) return at - 1;
      if (t_.is_one_of(at, " . = ") || t_.is(at - 1, TokenKind::opener)) break;
    }
    return t_.is(sign - 1, "]") && t_.is(sign - 2, TokenKind::string) ? sign - 2 : sign - 1;
  }

  Site site_of(TokenId first, TokenId end) const {
    const auto named = [this](TokenId name, std::optional<TokenId> group = {}) {
      return Site{script_.key_text(name), name, group};
    };
    const TokenId list = t_[first].parent;
    if (t_.is(list, "<")) return named(first - 2, list);
    if (!t_.ends_expression(end)) return {};
    if (t_.is(first - 1, "=")) return named(target_of(first - 1));
    if (t_.is(list, "{") && t_.is(t_[list].parent, "<")) return named(list - 2, t_[list].parent);
    if (t_.is(list, "{") && t_.is(first - 1, ":") && t_.is_one_of(first - 3, " { , ")) {
      return named(first - 2, list);
    }
    if (!t_.is_one_of(first - 1, " ( [ { , ") || t_.is(list - 1, "export")) return {};
    return t_.is(list, "{") ? named(first, list) : Site{.group = list};
  }

  // Whether anything of that name is added to or rewritten, as in `shader.fragment.replace(...)`.
  bool is_changed(std::string_view name) {
    const auto [entry, is_new] = changed_names_.try_emplace(name);
    if (!is_new) return entry->second;
    return entry->second = std::ranges::any_of(script_.occurrences(name), [this](TokenId at) {
             if (t_.is_one_of(at + 1, " + += ")) return true;
             if (t_.is(at + 1, ".")) return t_.is_one_of(at + 2, rewriting_methods);
             const TokenId list = t_[at].parent;
             return t_.ends_expression(at + 1) &&
                    (t_.is(list, "${") || t_.is(start_of_member(at) - 1, "+"));
           });
  }

  TokenId start_of_member(TokenId name) const {
    while (t_.is_member(name) && script_.spend()) name = t_.before(name - 1);
    return name;
  }

  // Notes where the string's constant is used. True if the string serves only to make larger ones.
  bool follow_uses(ShaderString& string) {
    const TokenId name = string.sites[0].name_token;
    const Declaration* declaration =
        t_.is(string.first - 1, "=") && t_.is(name, TokenKind::name) && !t_.is_member(name)
            ? script_.declaration_of(name)
            : nullptr;
    bool is_extended = false;
    bool is_used_whole = false;
    for (const TokenId use :
         declaration ? script_.references_to(*declaration) : std::vector<TokenId>()) {
      const TokenId first = start_of_string(use);
      if (first == use && t_.ends_expression(use + 1)) {
        string.sites.push_back(site_of(use, use + 1));
        is_used_whole |= string.sites.back().group.has_value();
      } else if (first != use || t_.is_one_of(use + 1, " + += ") ||
                 (t_.is(use + 1, ".") && t_.is_one_of(use + 2, rewriting_methods))) {
        string.is_piece = true;
        is_extended |= add_larger(string, first);
      }
    }
    for (const Site& site : string.sites) {
      const bool is_own_variable = declaration && site.name == t_.text(name) && !site.group;
      if (!site.name.empty() && !is_own_variable) string.is_piece |= is_changed(site.name);
    }
    const bool is_closed = string.entry && string.entry->is_closed;
    return is_extended && !(is_used_whole && is_closed);
  }

  bool add_larger(const ShaderString& smaller, TokenId first) {
    if (!smaller.entry) return false;
    if (starts_.contains(first)) return !smaller.entry->is_closed;
    if (!script_.spend(steps_for_a_shader)) return false;
    std::optional<ShaderString> larger = evaluate(first);
    if (!larger || !larger->entry) return false;
    const MappedText& text = larger->value.text;
    if ((smaller.entry->is_closed && !text.holes().empty()) ||
        !extends_shader(text.text(), smaller.value.text.text())) {
      return false;
    }
    starts_.insert(first);
    larger->home = smaller.home;
    found_.push_back(std::move(*larger));
    return true;
  }

  Script& script_;
  const Tokens& t_;
  Evaluator& evaluator_;
  std::deque<ShaderString> found_;  // which keeps their addresses as it grows
  std::set<TokenId> starts_;
  std::map<std::string_view, bool> changed_names_;
};

}  // namespace

std::vector<ShaderString> find_shader_strings(Script& script, Evaluator& evaluator,
                                              bool takes_named_templates) {
  return StringFinder(script, evaluator).find(takes_named_templates);
}

std::optional<StringValue> text_of_module(Script& script, Evaluator& evaluator) {
  ScriptValue value = evaluator.exported(script, "default");
  const Tokens& t = script.tokens();
  for (TokenId id = 1; id < t.size() && !std::holds_alternative<StringValue>(value); ++id) {
    if (t.is(id, TokenKind::opener) && t.is(id, "`")) value = evaluator.literal(script, id);
  }
  auto* string = std::get_if<StringValue>(&value);
  return string ? std::optional(std::move(*string)) : std::nullopt;
}

}  // namespace esslc::project
