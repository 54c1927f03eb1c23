#include "translator/front/check/advice.h"

#include "builtins/language/keywords.h"
#include "builtins/language/variables.h"
#include "translator/front/check/functions.h"

namespace esslc::check {
namespace {

struct Replacement {
  std::string_view word;
  Versions versions;
  std::string_view help;
};

constexpr std::string_view use_draw_id = "in WebGL it is `gl_DrawID`, from GL_ANGLE_multi_draw";
constexpr std::string_view use_output =
    "ESSL 3.00 has none; declare an output, as in `out vec4 colour;`";

constexpr Replacement replacements[] = {
    {"gl_DrawIDARB", Versions::both, use_draw_id},
    {"gl_DrawIndex", Versions::both, use_draw_id},
    {"gl_VertexIndex", Versions::essl300, "in WebGL it is `gl_VertexID`"},
    {"gl_InstanceIndex", Versions::essl300, "in WebGL it is `gl_InstanceID`"},
    {"gl_FragColor", Versions::essl300, use_output},
    {"gl_FragData", Versions::essl300, use_output},
    {"gl_FragDepthEXT", Versions::essl300, "in ESSL 3.00 it is `gl_FragDepth`"},
    {"gl_FragDepth", Versions::essl100,
     "in ESSL 1.00 it is `gl_FragDepthEXT`, from GL_EXT_frag_depth"},
    {"texture", Versions::essl100, "in ESSL 1.00 it is `texture2D` or `textureCube`"},
    {"attribute", Versions::essl300, "in ESSL 3.00, write `in`"},
    {"varying", Versions::essl300,
     "in ESSL 3.00, write `out` in the vertex shader and `in` in the fragment shader"},
};

constexpr std::string_view needs_300 = "it needs ESSL 3.00: `#version 300 es` on the first line";

std::string_view replacement_for(const Context& context, std::string_view word) {
  for (const Replacement& replacement : replacements) {
    if (replacement.word == word && includes(replacement.versions, context.module.version)) {
      return replacement.help;
    }
  }
  return {};
}

std::string only_in_other_stage(const Context& context) {
  return fmt::format("only a {} shader has it", context.is_vertex() ? "fragment" : "vertex");
}

// What Vulkan adds to desktop GLSL, and what the IR cannot hold of OpenGL's.
bool is_known_to_glslang(const Context& context, std::string_view word, Wanted wanted) {
  if (wanted == Wanted::type) {
    return word.starts_with("texture") || word.starts_with("subpassInput") || word == "sampler" ||
           word == "samplerShadow";
  }
  if (wanted == Wanted::function) {
    return word.size() == 6 && word.starts_with("noise") && word[5] >= '1' && word[5] <= '4';
  }
  return context.is_vertex() ? word == "gl_VertexIndex" || word == "gl_InstanceIndex"
                             : word == "gl_PrimitiveID" && context.module.version >= 150;
}

std::string why_absent_from_glsl(const Context& context, NameId id, Wanted wanted) {
  const Name& name = context.module.names()[id];
  Versions versions = keyword_table::rows[name.keyword].desktop.versions;
  if (name.keyword == 0) versions = Versions::neither;
  bool is_in_other_stage = false;
  const auto add = [&](Availability availability) {
    if (availability.extension == Extension::none) versions = versions | availability.versions;
    is_in_other_stage |= availability.has_version(context.module.version) &&
                         !availability.has_stage(context.module.stage);
  };
  if (wanted == Wanted::function) {
    for (const FunctionRow& row : overloads_of(context, id)) add(row.availability);
  } else if (wanted == Wanted::variable) {
    for (const VariableRow& row : variable_rows()) {
      if (row.name == name.text()) add(row.availability);
    }
  }
  if (is_in_other_stage) return only_in_other_stage(context);
  const int first = first_glsl_in(versions);
  return first > context.module.version ? fmt::format("it needs `#version {}`", first) : "";
}

// Why a name that the language has elsewhere is missing here, or nothing if it is no such name.
std::string why_absent(const Context& context, NameId id, Wanted wanted) {
  if (context.is_desktop()) return why_absent_from_glsl(context, id, wanted);
  const Name& name = context.module.names()[id];
  bool is_in_version = false;
  bool is_in_essl = false;
  const int version = context.module.version;
  if (wanted == Wanted::function && is_essl_function(name.builtin_function)) {
    const Overloads overloads = overloads_of(context, id);
    for (const FunctionRow& row : overloads) is_in_version |= row.availability.has_version(version);
    if (!is_in_version && !context.is_essl100()) {
      return fmt::format("in ESSL 3.00 it is `{}`", name_of(overloads[0].builtin));
    }
  } else if (wanted == Wanted::variable && name.builtin_variable != 0) {
    for (const VariableRow& row : variable_rows()) {
      if (row.name != name.text()) continue;
      is_in_version |= row.availability.has_version(version);
      is_in_essl |= intersect(row.availability.versions, Versions::both);
    }
    if (!is_in_essl) return {};
  } else if (name.keyword == 0 ||
             keyword_table::rows[name.keyword].in_essl300 <= Keyword::reserved) {
    return {};
  }
  if (is_in_version) return only_in_other_stage(context);
  return context.is_essl100() ? std::string(needs_300) : std::string();
}

std::vector<std::string_view> visible_names(const Context& context, Wanted wanted) {
  using Kind = Symbol::Kind;
  std::vector<std::string_view> names;
  const std::span<const Symbol> symbols = context.scopes.symbols();
  for (const Symbol& symbol : symbols.last(std::min(symbols.size(), max_spelling_candidates))) {
    const bool is_variable = symbol.kind == Kind::variable || symbol.kind == Kind::block_member;
    if ((wanted == Wanted::variable && is_variable) ||
        (wanted == Wanted::function && symbol.kind == Kind::function) ||
        (wanted != Wanted::variable && symbol.kind == Kind::structure)) {
      names.push_back(context.text(symbol.name));
    }
  }
  const auto add_if_here = [&](std::string_view name, Availability availability) {
    if (context.has(availability)) names.push_back(name);
  };
  if (wanted == Wanted::variable) {
    for (const VariableRow& row : variable_rows()) add_if_here(row.name, row.availability);
    return names;
  }
  if (wanted == Wanted::function) {
    for (const Overloads overloads : builtin_functions()) {
      add_if_here(overloads[0].signature.name(), overloads[0].availability);
    }
  }
  for (const KeywordRow& row : keyword_table::rows) {
    const Keyword keyword = row.keyword_in(context.module.version, context.module.extensions);
    if (keyword > Keyword::reserved) names.push_back(row.text);
  }
  return names;
}

}  // namespace

void report_undeclared(Context& context, Identifier identifier, Wanted wanted) {
  const std::string_view word = context.text(identifier.name);
  if (context.is_desktop() && is_known_to_glslang(context, word, wanted)) {
    context.leave_to_glslang(identifier.location, fmt::format("`{}`", word));
    context.scopes.add({.name = identifier.name});
    return;
  }
  const Name& name = context.module.names()[identifier.name];
  context.rules_out_glsl110 |= name.keyword == 0 && name.builtin_function == 0 &&
                               name.builtin_variable == 0 && word != "ftransform";
  const Rule& rule = wanted == Wanted::type ? rules::unknown_type : rules::undeclared_identifier;
  const Diagnostics::Report report = context.report(rule, identifier.location, word);

  std::string help(replacement_for(context, word));
  if (help.empty()) help = why_absent(context, identifier.name, wanted);
  if (help.empty()) {
    advise_spelling(report, word, visible_names(context, wanted));
  } else {
    report.help(help);
  }
  if (context.scopes.find(identifier.name) == nullptr) {
    context.scopes.add({.name = identifier.name});
  }
}

void report_reserved_word(Context& context, Identifier word) {
  const std::string_view text = context.text(word.name);
  std::string help(replacement_for(context, text));
  const KeywordRow& row = keyword_table::rows[context.module.names()[word.name].keyword];
  if (context.is_essl100() && row.in_essl300 > Keyword::reserved) help = needs_300;
  if (context.is_desktop() && row.desktop_keyword() != Keyword::reserved) {
    help = why_absent(context, word.name, Wanted::type);
  }
  const std::string language =
      (context.is_desktop() ? "GLSL " : "ESSL ") + number_of_version(context.module.version);
  context.report(rules::reserved_word, word.location, text, language).help(help);
}

void report_mismatch(Context& context, std::string_view what, Type expected, const Expr& found) {
  if (expected.is_error() || found.type.is_error()) return;
  const Diagnostics::Report report =
      context.report(rules::type_mismatch, found.location, what, context.spell(expected),
                     context.spell(found.type));
  if (expected.is_basic() && found.type == expected.with_base(found.type.base())) {
    advise_conversion(context, report, expected.base(), found);
  }
}

void advise_conversion(const Context& context, Diagnostics::Report report, Base wanted,
                       const Expr& value) {
  if (!value.type.is_basic() || value.type.is_matrix() || value.type.base() == wanted) return;
  const bool is_literal = value.op == Op::constant && value.type == int_type;
  if (is_literal && wanted == Base::floating) {
    report.help(fmt::format("write `{0}.0` for `{0}`", value.values[0].as_int()));
  } else if (is_literal && wanted == Base::unsigned_integer && value.values[0].as_int() >= 0) {
    report.help(fmt::format("write `{0}u` for `{0}`", value.values[0].as_int()));
  } else {
    report.help(fmt::format("{}write `{}(...)`",
                            context.is_desktop() ? "" : "ESSL converts nothing by itself; ",
                            context.spell(value.type.with_base(wanted))));
  }
}

std::string list_types(const Context& context, std::span<const Type> types) {
  constexpr std::size_t most_shown = 12;
  std::string list;
  for (std::size_t i = 0; i < std::min(types.size(), most_shown); ++i) {
    list += (i == 0 ? "" : ", ") + context.spell(types[i]);
  }
  return types.size() > most_shown ? list + ", ..." : list;
}

void advise_spelling(Diagnostics::Report report, std::string_view word,
                     std::span<const std::string_view> candidates) {
  if (const auto closest = closest_spelling(word, candidates)) {
    report.help(fmt::format("did you mean `{}`?", *closest));
  }
}

}  // namespace esslc::check
