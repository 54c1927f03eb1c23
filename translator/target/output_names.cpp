#include "translator/target/output_names.h"

#include "builtins/language/functions.h"
#include "builtins/language/keywords.h"
#include "translator/target/wgsl_words.h"

namespace esslc {
namespace {

// A member of a block of varyings has a dot, and browsers refuse two underscores in a row.
bool is_ill_formed(std::string_view name) {
  return name.find('.') != name.npos || name.find("__") != name.npos;
}

std::string well_formed(std::string_view name) {
  std::string result(generated_prefix);
  for (const char c : name) {
    if (c == '_' && result.ends_with('_')) result += 'u';
    if (c == '.' && result.ends_with('_')) result += 'd';
    result += c == '.' ? '_' : c;
  }
  return result;
}

bool is_legacy_look_up(std::string_view function) {
  return function.starts_with("texture2D") || function.starts_with("texture3D") ||
         function.starts_with("textureCube") || function.starts_with("shadow");
}

bool replaces_legacy_look_up(std::string_view function) {
  return function.starts_with("texture") && !is_legacy_look_up(function) &&
         !function.ends_with("Size") && !function.ends_with("Offset");
}

// WGSL keeps these for itself.
bool is_mostly_underscores(std::string_view name) { return name == "_" || name.starts_with("__"); }

}  // namespace

bool clashes_in_wgsl(const NameTable& names, NameId id, NameKind kind) {
  const std::string_view name = names.text(id);
  if (is_mostly_underscores(name)) return true;
  const std::string_view word = name.substr(0, name.find_last_not_of('_') + 1);
  if (is_wgsl_keyword(word)) return true;
  if (kind == NameKind::member) return false;
  if (is_wgsl_predeclared(word)) return true;
  // A global would hide a built-in function from the code above it too.
  if (word.size() != name.size()) return is_essl_function(names[names.find(word)].builtin_function);
  return kind != NameKind::local && is_essl_function(names[id].builtin_function);
}

std::string join_names(std::string start, std::string_view name) {
  if (!name.empty() && !name.starts_with('_')) start += '_';
  return start.append(name);
}

bool OutputNames::clashes(NameId id, NameKind kind) const {
  if (id == NameId::none) return false;
  const Name& name = names_[id];
  if (name.text().starts_with(generated_prefix)) return true;
  if (id == draw_id_name_ && kind != NameKind::member) return true;
  if (!source_.is_es && clashes_from_desktop(name)) return true;
  if (target_.reserved_words != ReservedWords::glsl) {
    return target_.reserved_words == ReservedWords::wgsl && clashes_in_wgsl(names_, id, kind);
  }
  // Drivers define macros that start with `GL_`. Browsers let a few fields start with `gl_`.
  if (name.text().starts_with("GL_")) return true;
  if (name.text().starts_with("gl_")) return kind != NameKind::callable;
  return clashes_with_word(find_reserved(name.text()), kind) ||
         (name.builtin_function != 0 &&
          (!source_.is_es || is_essl_function(name.builtin_function)) &&
          clashes_with_function(name.text(), kind));
}

std::string OutputNames::replacement(NameId id) const {
  const std::string_view name = names_.text(id);
  if (!source_.is_es && is_ill_formed(name)) return well_formed(name);
  if (target_.reserved_words == ReservedWords::wgsl && id != draw_id_name_ &&
      (source_.is_es || !name.starts_with("gl_")) && !name.starts_with(generated_prefix) &&
      !is_mostly_underscores(name)) {
    return std::string(name) + '_';
  }
  return join_names(
      id == draw_id_name_ && !name.starts_with(generated_prefix) ? "esslc_own" : "esslc", name);
}

// What only a name in desktop GLSL can run into.
bool OutputNames::clashes_from_desktop(const Name& name) const {
  const std::string_view text = name.text();
  if (text.find('.') != text.npos) {
    return !target_.dialect || !target_.dialect->has_varying_blocks();
  }
  if (text.starts_with("gl_")) {
    return text != "gl_DepthRangeParameters" && !keeps_language(target_, source_.version);
  }
  if (!target_.is_glsl() || target_.dialect == source_) return false;
  if (target_.is_es() &&
      (is_ill_formed(text) || text.starts_with("webgl_") || text.starts_with("_webgl_"))) {
    return true;
  }
  const KeywordRow& word = keyword_table::rows[name.keyword];
  return word.keyword_in(target_.dialect->version, {}) != Keyword::none;
}

bool OutputNames::clashes_with_word(Reserved where, NameKind kind) const {
  const Dialect dialect = *target_.dialect;
  if (where == Reserved::nowhere) return false;
  if (where == Reserved::as_inserted_call) return kind != NameKind::member;
  if (dialect == source_) return where == Reserved::everywhere;
  switch (where) {
    case Reserved::as_function: return kind == NameKind::callable;
    case Reserved::as_essl_function:
      return kind == NameKind::callable || (kind == NameKind::global && dialect.version == 300);
    case Reserved::on_desktop: return !dialect.is_legacy() && !dialect.is_es;
    case Reserved::when_modern: return !dialect.is_legacy();
    default: return true;
  }
}

bool OutputNames::clashes_with_function(std::string_view name, NameKind kind) const {
  const Dialect dialect = *target_.dialect;
  // Dialects disagree on whether a user's overload hides the built-in ones.
  if (kind == NameKind::callable) return true;
  if (kind == NameKind::member || keeps_language(target_, source_.version)) return false;
  if (dialect == source_ && source_.is_es) return false;
  // Strict ESSL 3.00 compilers count built-in functions as part of the global scope.
  if (kind == NameKind::global && dialect.version == 300) return true;
  // Dialects name texture functions differently, and a user's name may hide the target's.
  if (dialect.is_legacy()) return is_legacy_look_up(name);
  return (source_.is_legacy() || !source_.is_es) && replaces_legacy_look_up(name);
}

}  // namespace esslc
