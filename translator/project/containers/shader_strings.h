#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "translator/project/containers/glsl_text.h"
#include "translator/project/scripts/values.h"

namespace esslc::project {

// Where a string is put.
struct Site {
  std::string_view name;  // of the variable, the key or the attribute; it may be empty
  TokenId name_token = 0;
  std::optional<TokenId> group;  // the opener of the object, the call, the array or the JSX tag
};

struct ShaderString {
  TokenId first = 0;
  TokenId end = 0;
  StringValue value;
  FileRange home;  // the expression that holds `main`
  std::optional<EntryPoint> entry;
  std::vector<Site> sites;  // its own, and then those of the constant that holds it
  bool is_piece = false;    // the script adds to it, or rewrites it
};

// The strings that define `main` or `mainImage`, in order. One that the script makes into a larger
// shader gives way to that. With `takes_named_templates`, a template needs no `main` if its name
// tells a stage.
std::vector<ShaderString> find_shader_strings(Script& script, Evaluator& evaluator,
                                              bool takes_named_templates);

// The default export, or else the first template: what a .glsl.js module gives an #include.
std::optional<StringValue> text_of_module(Script& script, Evaluator& evaluator);

}  // namespace esslc::project
