#include "translator/front/preprocess/macros.h"

#include <algorithm>
#include <array>
#include <utility>

namespace esslc::pp {
namespace {

// GL_ARB_gpu_shader5, but neither GL_core_profile nor GL_COMPUTE_SHADER, nor what esslc supplies.
bool is_driver_extension(std::string_view name) {
  const auto is_lower_case = [](char c) { return c >= 'a' && c <= 'z'; };
  return name.starts_with("GL_") && name.size() > 3 && !is_lower_case(name[3]) &&
         std::ranges::any_of(name, is_lower_case) && !is_supplied_extension(name);
}

struct Predefined {
  std::string_view name;
  MacroKind kind = MacroKind::extension;
  Extension extension = Extension::none;
};

constexpr Predefined language_macros[] = {
    {"__LINE__", MacroKind::line},
    {"__FILE__", MacroKind::file},
    {"__VERSION__", MacroKind::version},
    {"GL_ES", MacroKind::es_only},
    {high_precision_macro, MacroKind::high_precision},
    {"GL_core_profile", MacroKind::core_profile},
    {"GL_compatibility_profile", MacroKind::compatibility_profile},
};

// By id, from 1.
constexpr auto predefined_macros = [] {
  std::array<Predefined, std::size(language_macros) + std::size(extension_rows)> all;
  auto next = std::ranges::copy(language_macros, all.begin() + 1).out;
  for (std::size_t index = 0; index < std::size(extension_rows); ++index) {
    const auto extension = static_cast<Extension>(index);
    // WebGL takes the directive of the first multiview extension, but hides its macro.
    if (extension == Extension::multiview) continue;
    *next++ = {extension_rows[index].name, MacroKind::extension, extension};
  }
  return all;
}();

}  // namespace

void MacroTable::add_names(NameTable& names) {
  for (std::uint32_t id = 1; id < predefined_macros.size(); ++id) {
    names[names.intern(predefined_macros[id].name)].macro = MacroId{id};
  }
}

MacroTable::MacroTable(Context& context, ExtensionTracker& extensions)
    : context_(context), extensions_(extensions), predefined_limit_(predefined_macros.size()) {
  macros_.reserve(128);
  macros_.resize(predefined_limit_);
  for (std::uint32_t id = 1; id < predefined_limit_; ++id) {
    macros_[id].kind = predefined_macros[id].kind;
    macros_[id].extension = predefined_macros[id].extension;
  }
}

void MacroTable::add(const Macro& macro) {
  const auto id = static_cast<MacroId>(macros_.size());
  macros_.emplace_back(macro).hidden = std::exchange(context_.names[macro.name].macro, id);
}

void MacroTable::note_first_read(MacroId id) {
  (*this)[id].is_watched = false;
  first_reads_.push_back(index_of(id) - predefined_limit_);
}

void MacroTable::clear() {
  for (const Macro& macro : own()) {
    context_.names[macro.name].macro = macro.hidden;
  }
  macros_.resize(predefined_limit_);
  tokens_.truncate(0);
  first_reads_.clear();
  parameter_numbers_.clear();
  foreign_macros_ = nullptr;
}

void MacroTable::ask_for_unknown(const ForeignMacros& macros, std::string version) {
  foreign_macros_ = &macros;
  foreign_version_ = std::move(version);
}

std::optional<int> MacroTable::ask(NameId name) const {
  const std::string_view text = context_.names.text(name);
  if (!text.starts_with("GL_") && text != "VULKAN") return {};
  const std::optional<int> value =
      (*foreign_macros_)(text, foreign_version_, context_.shader.stage);
  if (!is_driver_extension(text)) return value;

  std::optional<bool> is_defined = context_.device.assumes(text);
  if (!is_defined) is_defined = extensions_.settle_foreign(text, value.has_value());
  if (!is_defined) {
    context_.device.note_test(text, value.has_value());
    return value;
  }
  return *is_defined ? std::optional(1) : std::nullopt;
}

void MacroTable::note_predefined_test(MacroId id) {
  const Macro& macro = (*this)[id];
  // ESSL 3.00 and WebGL 2 always have highp.
  const bool may_lack_highp =
      context_.shader.version == 100 && context_.shader.profile != Profile::webgl2;
  const bool is_choice = macro.kind == MacroKind::extension
                             ? extensions_.is_left_to_device(macro.extension)
                             : macro.kind == MacroKind::high_precision && may_lack_highp;
  if (is_choice) context_.device.note_test(predefined_macros[index_of(id)].name, applies(id));
}

// glslang predefines more macros than we do, and its text leaves their tests to the driver.
void MacroTable::note_unknown_test(NameId name) {
  const std::string_view text = context_.names.text(name);
  if (text.starts_with("GL_") || text == "VULKAN") context_.shader.refer(Referral::always);
}

bool MacroTable::applies(MacroId predefined) {
  const Macro& macro = (*this)[predefined];
  Preprocessed& shader = context_.shader;
  shader.reads_predefined_macros = true;
  if (macro.kind == MacroKind::extension) return extensions_.is_available(macro.extension);
  if (macro.kind == MacroKind::high_precision) {
    if (!shader.is_es) return !shader.is_foreign && shader.version >= 130;
    return context_.device.assumes(high_precision_macro).value_or(true);
  }
  if (macro.kind == MacroKind::core_profile || macro.kind == MacroKind::compatibility_profile) {
    return !shader.is_es && !shader.is_foreign && shader.version >= 150 &&
           (macro.kind == MacroKind::core_profile || shader.gl_profile == GlProfile::compatibility);
  }
  return macro.kind != MacroKind::es_only || context_.shader.is_es;
}

bool MacroTable::may_define(const Token& name) {
  if (name.kind != TokenKind::name) {
    context_.report_expected("the name of a macro", name);
    return false;
  }
  const std::string_view text = context_.names.text(name.name());
  const MacroId known = find(name.name());
  if (known != MacroId::none && (*this)[known].is_predefined()) {
    context_.report(rules::predefined_macro, name, text);
    return false;
  }
  const bool is_reserved = text.starts_with("GL_") && !extensions_.frees_gl_macros();
  if (is_reserved || context_.word_of(name) == Word::defined) {
    context_.report(rules::reserved_macro_name, name, text);
    return false;
  }
  if (text.find("__") != text.npos) context_.report(rules::double_underscore_macro, name, text);
  return true;
}

void MacroTable::define(const Token* line) {
  const Token& name = line[0];
  if (!may_define(name)) return;

  Macro macro{.name = name.name(),
              .location = name.location,
              .first_token = static_cast<std::uint32_t>(tokens_.size())};
  const Token* body = line + 1;
  if (body->kind == TokenKind::left_paren && are_adjacent(name, *body)) {
    macro.kind = MacroKind::function;
    body = read_parameters(body + 1, macro);
  }
  if (body != nullptr) read_body(body, macro);
  for (const Token& parameter : tokens_.from(macro.first_token).first(macro.parameter_count)) {
    parameter_number(parameter.name()) = 0;
  }
  context_.check_token_count(tokens_.size(), name.location);
  if (body == nullptr) {
    context_.shader.is_incomplete = true;
    return;
  }

  const MacroId earlier = find(macro.name);
  if (earlier == MacroId::none) {
    add(macro);
    return;
  }
  if (!are_alike((*this)[earlier], macro)) {
    context_.report(rules::macro_redefined, name, context_.spelling(name))
        .note((*this)[earlier].location, "the earlier definition is here");
  }
  tokens_.truncate(macro.first_token);
}

std::uint32_t& MacroTable::parameter_number(NameId name) {
  if (index_of(name) >= parameter_numbers_.size()) {
    parameter_numbers_.resize(context_.names.id_limit());
  }
  return parameter_numbers_[index_of(name)];
}

// Gives the token after the `)`, or null after an error. Browsers allow a last comma.
const Token* MacroTable::read_parameters(const Token* next, Macro& macro) {
  while (next->kind == TokenKind::name) {
    std::uint32_t& number = parameter_number(next->name());
    if (number != 0) {
      context_.report(rules::duplicate_macro_parameter, *next, context_.spelling(*next));
      return nullptr;
    }
    number = ++macro.parameter_count;
    tokens_.push(*next++);
    if (next->kind != TokenKind::comma) break;
    ++next;
  }
  if (next->kind == TokenKind::right_paren) return next + 1;
  context_.report_expected(next[-1].kind == TokenKind::name ? "`,` or `)`" : "a parameter or `)`",
                           *next);
  return nullptr;
}

void MacroTable::read_body(const Token* next, Macro& macro) {
  for (; next->kind != TokenKind::newline; ++next, ++macro.body_size) {
    Token token = *next;
    if (macro.parameter_count != 0 && token.kind == TokenKind::name) {
      if (const std::uint32_t number = parameter_number(token.name())) {
        token.kind = TokenKind::parameter;
        token.value = number - 1;
      }
    }
    macro.has_paste |= token.kind == TokenKind::hash_hash;
    tokens_.push(token);
  }
}

// The same tokens, with space in the same places.
bool MacroTable::are_alike(const Macro& a, const Macro& b) const {
  if (a.kind != b.kind || a.parameter_count != b.parameter_count || a.body_size != b.body_size) {
    return false;
  }
  for (std::uint32_t index = 0; index < a.parameter_count + a.body_size; ++index) {
    const Token* x = &tokens_[a.first_token + index];
    const Token* y = &tokens_[b.first_token + index];
    if (context_.spelling(*x) != context_.spelling(*y)) return false;
    const bool follows_token = index > a.parameter_count;
    if (follows_token && are_adjacent(x[-1], *x) != are_adjacent(y[-1], *y)) return false;
  }
  return true;
}

void MacroTable::undefine(const Token* line) {
  const Token& name = line[0];
  if (name.kind != TokenKind::name) {
    context_.report_expected("the name of a macro", name);
    return;
  }
  if (line[1].kind != TokenKind::newline) context_.report_expected("the end of the line", line[1]);

  const MacroId id = find(name.name());
  if (id == MacroId::none) return;
  const Macro& macro = (*this)[id];
  if (macro.is_predefined()) {
    context_.report(rules::predefined_macro, name, context_.spelling(name));
  } else if (macro.is_invoked) {
    context_.report(rules::macro_in_use, name, context_.spelling(name));
  } else {
    context_.names[name.name()].macro = macro.hidden;
  }
}

std::vector<std::string_view> MacroTable::defined_names() {
  std::vector<std::string_view> names;
  constexpr std::size_t enough = 10'000;
  for (std::uint32_t id = 1; id < std::min(macros_.size(), enough); ++id) {
    const Name& name =
        context_.names[id < predefined_limit_ ? context_.names.find(predefined_macros[id].name)
                                              : macros_[id].name];
    const bool is_current = name.macro == MacroId{id} && macros_[id].kind < MacroKind::core_profile;
    if (is_current) names.push_back(name.text());
  }
  return names;
}

}  // namespace esslc::pp
