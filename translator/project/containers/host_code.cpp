#include "translator/project/containers/host_code.h"

#include <algorithm>

#include "translator/project/base/text.h"
#include "translator/project/containers/glsl_text.h"
#include "translator/project/scripts/literals.h"

namespace esslc::project {
namespace {

constexpr int deepest_constructor = 8;  // in brackets, from `super` to its class

// Of `new THREE.Name(`, `name(`, `<T.Name`, or the class whose constructor calls `super(`.
std::string_view name_of_receiver(const Tokens& t, TokenId group) {
  if (t.is(group, "<")) {
    TokenId name = group + 1;
    while (t.is(name + 1, ".")) name += 2;
    return t.text(name);
  }
  if (t.is(group, "{") && t.is(group - 1, "(")) --group;
  if (!t.is(group, "(") || !t.is(group - 1, TokenKind::name)) return {};
  if (!t.is(group - 1, "super")) return t.text(group - 1);
  for (int depth = 0; depth < deepest_constructor; ++depth) {
    group = t[group].parent;
    if (t.is(group - 2, "extends") || t.is(group - 4, "extends")) return t.text(group - 1);
  }
  return {};
}

std::optional<std::string> glsl_version_of(Script& script, TokenId group) {
  const Tokens& t = script.tokens();
  if (script.has_spread(group) || script.assigns_member("glslVersion")) return std::nullopt;
  std::optional<TokenId> value = script.value_of_key(group, "glslVersion");
  if (!value) return "GLSL1";
  while (t.is(*value + 1, ".")) *value += 2;
  if (!t.ends_expression(*value + 1)) return std::nullopt;
  const std::string_view word = script.key_text(*value);
  if (word == "GLSL3" || word == "300 es") return "GLSL3";
  if (word == "GLSL1" || word == "100" || word == "null") return "GLSL1";
  return std::nullopt;
}

std::optional<std::string> macro_text(const ScriptValue& value) {
  if (const double* number = std::get_if<double>(&value)) return spelling_of_number(*number);
  const auto* string = std::get_if<StringValue>(&value);
  if (!string || !string->text.holes().empty()) return std::nullopt;
  return string->text.text();
}

void read_defines(const ObjectValue& object, Evaluator& evaluator, Material& material) {
  Script& script = *object.script;
  const Tokens& t = script.tokens();
  for (TokenId key = object.opener + 1; key < t[object.opener].partner && script.spend();
       key = t.after(key)) {
    if (key != object.opener + 1 && !t.is(key - 1, ",")) continue;
    const TokenId value = t.is(key + 1, ":") ? key + 2 : key;
    const bool is_word = t.ends_expression(value + 1);
    if (is_word && t.is(value, "false")) continue;
    std::optional<std::string> text =
        is_word && t.is(value, "true") ? "true" : macro_text(evaluator.expression(script, value));
    if (text && is_identifier(script.key_text(key))) {
      material.defines.push_back({std::string(script.key_text(key)), std::move(text)});
    } else {
      material.has_unknown_defines = true;
    }
  }
}

}  // namespace

Material material_at(Script& script, Evaluator& evaluator, TokenId group) {
  const Tokens& t = script.tokens();
  Material material{.kind = std::string(name_of_receiver(t, group))};
  if (!t.is_one_of(group, " { < ")) return material;
  material.glsl_version = glsl_version_of(script, group);
  if (const auto defines = script.value_of_key(group, "defines")) {
    const ScriptValue value = evaluator.expression(script, *defines);
    const auto* object = std::get_if<ObjectValue>(&value);
    if (object && object->opener != 0) {
      read_defines(*object, evaluator, material);
    } else {
      material.has_unknown_defines = true;
    }
  }
  return material;
}

std::vector<std::string> imports_of(const Script& script) {
  const Tokens& t = script.tokens();
  std::vector<std::string> imports;
  for (TokenId id = 1; id < t.size(); ++id) {
    if (!t.is(id, TokenKind::string)) continue;
    if (t.is_one_of(id - 1, " from import ") ||
        (t.is(id - 1, "(") && t.is_one_of(id - 2, " require import "))) {
      imports.emplace_back(script.key_text(id));
    }
  }
  sort_and_deduplicate(imports);
  return imports;
}

bool calls_shader_source(Script& script) { return !script.occurrences("shaderSource").empty(); }

bool may_complete_shaders(Script& script) {
  const Tokens& t = script.tokens();
  for (const std::string_view word :
       {"export", "exports", "trim", "trimStart", "replace", "replaceAll", "concat", "fetch"}) {
    if (!script.occurrences(word).empty()) return true;
  }
  for (TokenId id = 1; id < t.size(); ++id) {
    const std::string_view text = t.text(id);
    const bool is_text = t.is(id, TokenKind::string) || t.is(id, TokenKind::template_text);
    if (is_text && !may_hold_shader(text) && (contains(text, "#define") || looks_like_glsl(text))) {
      return true;
    }
    const TokenId joined = t.is(id, "${") ? t[id].parent : id;
    if (t.is_one_of(id, " + ${ ") && t.is(t[joined].parent - 1, "shaderSource")) return true;
  }
  return false;
}

}  // namespace esslc::project
