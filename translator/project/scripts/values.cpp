#include "translator/project/scripts/values.h"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "translator/base/format.h"
#include "translator/project/scripts/literals.h"

namespace esslc::project {
namespace {

constexpr int deepest_evaluation = 64;
constexpr std::size_t largest_string = std::size_t{4} << 20;  // with its map
constexpr std::size_t most_bytes_copied = std::size_t{128} << 20;
constexpr double most_decimals = 100;

class Descent {
 public:
  explicit Descent(int& depth) : depth_(++depth) {}
  Descent(const Descent&) = delete;
  Descent& operator=(const Descent&) = delete;
  ~Descent() { --depth_; }

  bool is_too_deep() const { return depth_ > deepest_evaluation; }

 private:
  int& depth_;
};

ScriptValue compute(char operation, const ScriptValue& left, const ScriptValue& right) {
  const double* a = std::get_if<double>(&left);
  const double* b = std::get_if<double>(&right);
  if (!a || !b) return {};
  switch (operation) {
    case '+': return *a + *b;
    case '-': return *a - *b;
    case '*': return *a * *b;
    case '/': return *b == 0 ? ScriptValue() : *a / *b;
    default: return std::fmod(*a, *b);
  }
}

// Calls `visit(first, end)` for each item between the brackets.
template <typename Visit>
void for_each_item(const Tokens& tokens, TokenId list, const Visit& visit) {
  for (TokenId first = list + 1, end = first; first < tokens[list].partner; first = ++end) {
    while (end < tokens[list].partner && !tokens.is(end, ",")) end = tokens.after(end);
    visit(first, end);
  }
}

FileRange inside_quotes(const Script& script, TokenId string) {
  FileRange range = script.range_of(string, string + 1);
  range.bytes = {range.bytes.begin + 1, std::max(range.bytes.begin + 1, range.bytes.end - 1)};
  return range;
}

// The string after the `from` that ends an import or an export.
TokenId specifier_after(const Tokens& tokens, TokenId at) {
  constexpr int most_parts = 6;  // import a, * as b from
  for (int part = 0; part < most_parts && !tokens.is(at, TokenKind::string); ++part) {
    at = tokens.after(at);
  }
  return at;
}

}  // namespace

bool Evaluator::afford(const MappedText& text) {
  if (text.memory_size() > most_bytes_copied - bytes_copied_) return false;
  bytes_copied_ += text.memory_size();
  return true;
}

void Evaluator::append(StringValue& string, const ScriptValue& value, const FileRange& expression) {
  const auto* part = std::get_if<StringValue>(&value);
  if (const double* number = std::get_if<double>(&value)) {
    string.text.append(spelling_of_number(*number), expression);
  } else if (part && string.text.memory_size() < largest_string && afford(part->text)) {
    string.text.append(part->text);
    string.is_rewritten |= part->is_rewritten;
  } else {
    string.text.append_hole(expression);
  }
}

// While it is being worked out, a value is unknown, which ends a cycle.
template <typename Work>
ScriptValue Evaluator::once(const Script& script, TokenId at, std::string_view name,
                            const Work& work) {
  const Descent descent(depth_);
  if (descent.is_too_deep()) return {};
  const auto [entry, is_new] = known_.try_emplace({&script, at, name});
  if (is_new) entry->second = work();
  const auto* string = std::get_if<StringValue>(&entry->second);
  return !string || afford(string->text) ? entry->second : ScriptValue();
}

ScriptValue Evaluator::expression(Script& script, TokenId at) {
  const Descent descent(depth_);
  if (descent.is_too_deep() || script.tokens().is(at, TokenKind::closer)) return {};
  ScriptValue value = sum(script, at);
  return script.tokens().ends_expression(at) ? std::move(value) : ScriptValue();
}

ScriptValue Evaluator::sum(Script& script, TokenId& at) {
  const Tokens& t = script.tokens();
  const TokenId first = at;
  ScriptValue left = product(script, at);
  while (t.is_one_of(at, " + - ")) {
    const TokenId sign = at++;
    const ScriptValue right = product(script, at);
    const bool joins = t.is(sign, "+") && (std::holds_alternative<StringValue>(left) ||
                                           std::holds_alternative<StringValue>(right));
    if (!joins) {
      left = compute(t.text(sign)[0], left, right);
      continue;
    }
    if (!std::holds_alternative<StringValue>(left)) {
      const ScriptValue head = std::exchange(left, StringValue());
      append(std::get<StringValue>(left), head, script.range_of(first, sign));
    }
    append(std::get<StringValue>(left), right, script.range_of(sign + 1, at));
  }
  return left;
}

ScriptValue Evaluator::product(Script& script, TokenId& at) {
  ScriptValue left = operand(script, at);
  while (script.tokens().is_one_of(at, " * / % ")) {
    const char operation = script.tokens().text(at++)[0];
    left = compute(operation, left, operand(script, at));
  }
  return left;
}

ScriptValue Evaluator::operand(Script& script, TokenId& at) {
  const Tokens& t = script.tokens();
  const TokenId first = at;
  while (t.is_one_of(at, " - + ! ~ ++ -- typeof void await new ")) ++at;
  const TokenId start = at;
  ScriptValue value = primary(script, at);
  for (;; at = t.after(at)) {
    if (t.is_one_of(at, " . ?. ") && t.is(at + 1, TokenKind::name)) {
      const bool is_call = t.is(++at + 1, "(");
      value = is_call ? call(script, std::move(value), at++) : member(value, script, t.text(at));
    } else if (t.is(at, "`") && t.is(at, TokenKind::opener)) {
      StringValue tagged = template_at(script, at, t.is(at - 1, "raw"));
      tagged.is_rewritten |= !t.is_one_of(at - 1, " raw glsl GLSL frag vert ");
      value = std::move(tagged);
    } else if (t.is(at, "[") && t[at].partner == at + 2 && t.is(at + 1, TokenKind::string)) {
      value = member(value, script, script.key_text(at + 1));
    } else if (t.is_one_of(at, " ( [ ++ -- ?. ")) {
      value = {};
    } else if (!t.is(at, "!")) {
      break;
    }
  }
  if (start == first) return value;
  return start == first + 1 && t.is(first, "-") ? compute('-', 0.0, value) : ScriptValue();
}

ScriptValue Evaluator::primary(Script& script, TokenId& at) {
  const Tokens& t = script.tokens();
  const TokenId first = at;
  if (t.is(at, TokenKind::closer) || t.is(at, TokenKind::punctuator)) return {};
  at = t.after(at);
  if (!script.spend()) return {};
  switch (t[first].kind) {
    case TokenKind::number:
      if (const auto number = number_spelt(t.text(first))) return *number;
      return {};
    case TokenKind::string: {
      StringValue string;
      append_unescaped(string.text, inside_quotes(script, first));
      return string;
    }
    case TokenKind::jsx_string: return StringValue{MappedText(inside_quotes(script, first))};
    case TokenKind::name:
      if (t.is(at, "`") || t.is(at, "(")) return {};
      if (!t.is(first, "Math") || !t.is(at, ".") || !t.is(at + 1, "PI")) {
        return named(script, first);
      }
      at += 2;
      return std::numbers::pi;
    default: break;
  }
  if (t.is(first, "`")) return template_at(script, first, false);
  if (t.is(first, "{")) return ObjectValue{&script, first};
  if (t.is(first, "(")) {
    TokenId last = first + 1;  // of `(a, b)`
    for_each_item(t, first, [&](TokenId item, TokenId) { last = item; });
    return expression(script, last);
  }
  if (!t.is(first, "[") || !t.is(at, ".") || !t.is(at + 1, "join") || !t.is(at + 2, "(")) return {};
  const TokenId arguments = at + 2;
  at = t.after(arguments);
  MappedText comma;
  comma.append(",", script.range_of(arguments, at));
  if (at == arguments + 2) return joined(script, first, comma);
  const ScriptValue separator = expression(script, arguments + 1);
  const auto* string = std::get_if<StringValue>(&separator);
  return string ? joined(script, first, string->text) : ScriptValue();
}

StringValue Evaluator::joined(Script& script, TokenId array, const MappedText& separator) {
  const ScriptValue between = StringValue{separator};
  StringValue whole;
  for_each_item(script.tokens(), array, [&](TokenId first, TokenId end) {
    if (first != array + 1) append(whole, between, script.range_of(first - 1, first));
    if (first != end) append(whole, expression(script, first), script.range_of(first, end));
  });
  return whole;
}

StringValue Evaluator::template_at(Script& script, TokenId opener, bool is_raw) {
  const Tokens& t = script.tokens();
  StringValue string;
  for (TokenId at = opener + 1; at < t[opener].partner; at = t.after(at)) {
    const FileRange range = script.range_of(at, t.after(at));
    if (t.is(at, TokenKind::opener)) {
      append(string, expression(script, at + 1), range);
    } else if (is_raw) {
      string.text.append(range);
    } else {
      append_unescaped(string.text, range);
    }
  }
  return string;
}

ScriptValue Evaluator::member(const ScriptValue& object, Script& user, std::string_view name) {
  const auto* literal = std::get_if<ObjectValue>(&object);
  if (!literal) return {};
  Script& home = *literal->script;
  if (literal->opener == 0) return exported(home, name);
  if (user.assigns_member(name) || home.assigns_member(name)) return {};
  return once(home, literal->opener, name, [&] {
    const auto value = home.value_of_key(literal->opener, name);
    return value && !home.has_spread(literal->opener) ? expression(home, *value) : ScriptValue();
  });
}

ScriptValue Evaluator::call(Script& script, ScriptValue receiver, TokenId method) {
  const Tokens& t = script.tokens();
  const TokenId arguments = method + 1;
  const bool has_arguments = t[arguments].partner != arguments + 1;
  if (const double* number = std::get_if<double>(&receiver)) {
    StringValue digits;
    const FileRange place = script.range_of(method, t.after(arguments));
    const ScriptValue argument = has_arguments ? expression(script, arguments + 1) : 0.0;
    const double* decimals = std::get_if<double>(&argument);
    if (t.is(method, "toString") && !has_arguments) {
      append(digits, receiver, place);
    } else if (t.is(method, "toFixed") && decimals && *decimals >= 0 &&
               *decimals <= most_decimals) {
      digits.text.append(fmt::format("{:.{}f}", *number, static_cast<int>(*decimals)), place);
    } else {
      return {};
    }
    return digits;
  }
  auto* string = std::get_if<StringValue>(&receiver);
  if (!string) return {};
  if (t.is_one_of(method, " trim trimStart trimLeft ") && afford(string->text)) {
    string->text = string->text.trimmed();
  } else if (t.is_one_of(method, " replace replaceAll ")) {
    string->is_rewritten = true;
  } else if (t.is(method, "concat")) {
    for_each_item(t, arguments, [&](TokenId first, TokenId end) {
      append(*string, expression(script, first), script.range_of(first, end));
    });
  } else if (!t.is_one_of(method, " toString trimEnd trimRight ")) {
    return {};
  }
  return receiver;
}

ScriptValue Evaluator::named(Script& script, TokenId name) {
  const Declaration* declaration = script.declaration_of(name);
  if (!declaration) return {};
  return once(script, declaration->name, "", [&] {
    if (declaration->kind == Declaration::Kind::import) return imported(script, declaration->name);
    const auto value = script.constant_value(*declaration);
    return value ? expression(script, *value) : ScriptValue();
  });
}

ScriptValue Evaluator::imported(Script& script, TokenId name) {
  const Tokens& t = script.tokens();
  const TokenId list = t[name].parent;
  const bool is_renamed = t.is(name - 1, "as");
  if (t.is(list, "{")) {
    return from_module(script, specifier_after(t, list),
                       script.key_text(is_renamed ? name - 2 : name));
  }
  if (is_renamed) return from_module(script, specifier_after(t, name), std::nullopt);
  return from_module(script, specifier_after(t, name), "default");
}

// Without a name, it gives the whole module.
ScriptValue Evaluator::from_module(Script& importer, TokenId specifier,
                                   std::optional<std::string_view> name) {
  const Modules::Module* module =
      importer.tokens().is(specifier, TokenKind::string)
          ? modules_.find(importer.key_text(specifier), importer.file()->path())
          : nullptr;
  if (!module) return {};
  const auto& [file, script] = *module;
  imported_files_.insert(file->path());
  if (script) return name ? exported(*script, *name) : ObjectValue{script.get(), 0};
  if (name != "default") return {};
  return StringValue{MappedText({file, file->range_of(file->text())})};
}

ScriptValue Evaluator::exported(Script& script, std::string_view name) {
  const Tokens& t = script.tokens();
  return once(script, 0, name, [&]() -> ScriptValue {
    for (const TokenId at : script.occurrences(name)) {
      const TokenId list = t[at].parent;
      if (!script.spend()) return {};
      if (name == "default" && t.is(at - 1, "export")) return expression(script, at + 1);
      if (!t.is(list, "{") || !t.is(list - 1, "export") || t.is(at + 1, "as")) continue;
      const TokenId local = t.is(at - 1, "as") ? at - 2 : at;
      if (!t.is(t.after(list), "from")) return named(script, local);
      return from_module(script, t.after(list) + 1, t.text(local));
    }
    for (const TokenId at : script.occurrences(name)) {
      if (t[at].parent != 0 || t.is_member(at)) continue;
      const Declaration* declaration = script.declaration_of(at);
      if (declaration && declaration->kind == Declaration::Kind::variable) return named(script, at);
    }
    for (const TokenId at : script.occurrences("export")) {
      if (!script.spend() || !t.is(at + 1, "*") || !t.is(at + 2, "from")) continue;
      ScriptValue value = from_module(script, at + 3, name);
      if (!std::holds_alternative<std::monostate>(value)) return value;
    }
    return {};
  });
}

}  // namespace esslc::project
