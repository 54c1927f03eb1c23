#pragma once

#include <cstddef>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <tuple>
#include <variant>

#include "translator/project/base/mapped_text.h"
#include "translator/project/scripts/modules.h"
#include "translator/project/scripts/script.h"

namespace esslc::project {

struct StringValue {
  MappedText text;
  bool is_rewritten = false;  // by `replace` or a template's tag, in a way that is not followed
};

// An object literal, or at the token 0 a whole module.
struct ObjectValue {
  Script* script;
  TokenId opener;
};

// The first stands for whatever is known only when the script runs.
using ScriptValue = std::variant<std::monostate, double, StringValue, ObjectValue>;

// Works out strings and numbers without running anything: literals, templates, sums, `join`,
// arithmetic, and the constants that those name, through imports. What is unknown leaves a hole in
// a string. Its time and memory are bounded, and past that all is unknown.
class Evaluator {
 public:
  explicit Evaluator(Modules& modules) : modules_(modules) {}

  // Of the operands from `at` on that `+` and tighter operators join. It moves `at` past them.
  ScriptValue sum(Script& script, TokenId& at);
  // Of a literal or a template alone.
  ScriptValue literal(Script& script, TokenId at) { return primary(script, at); }
  // Of the whole expression that starts at a token.
  ScriptValue expression(Script& script, TokenId at);
  StringValue joined(Script& script, TokenId array, const MappedText& separator);
  ScriptValue exported(Script& script, std::string_view name);

  // The files from which values were sought.
  const std::set<std::string>& imported_files() const { return imported_files_; }

 private:
  ScriptValue product(Script& script, TokenId& at);
  ScriptValue operand(Script& script, TokenId& at);
  ScriptValue primary(Script& script, TokenId& at);
  StringValue template_at(Script& script, TokenId opener, bool is_raw);
  ScriptValue member(const ScriptValue& object, Script& user, std::string_view name);
  ScriptValue call(Script& script, ScriptValue receiver, TokenId method);
  ScriptValue named(Script& script, TokenId name);
  ScriptValue imported(Script& script, TokenId name);
  ScriptValue from_module(Script& importer, TokenId specifier,
                          std::optional<std::string_view> name);
  template <typename Work>
  ScriptValue once(const Script& script, TokenId at, std::string_view name, const Work& work);
  void append(StringValue& string, const ScriptValue& value, const FileRange& expression);
  bool afford(const MappedText& text);

  using Key = std::tuple<const Script*, TokenId, std::string_view>;

  Modules& modules_;
  std::map<Key, ScriptValue> known_;
  std::set<std::string> imported_files_;
  int depth_ = 0;
  std::size_t bytes_copied_ = 0;
};

}  // namespace esslc::project
