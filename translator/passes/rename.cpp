#include "translator/passes/rename.h"

#include <algorithm>
#include <vector>

#include "translator/ir/walk.h"
#include "translator/passes/build.h"
#include "translator/passes/dialect.h"
#include "translator/passes/reserved_words.h"

namespace esslc::passes {

using namespace ir;

namespace {

// After this prefix, a generated name goes on with a capital, a digit, or a letter and a digit. A
// user's name that is moved behind it never does.
constexpr std::string_view prefix = "esslc_";

// Two underscores in a row are reserved.
std::string join(std::string start, std::string_view name) {
  if (!name.empty() && !name.starts_with('_')) start += '_';
  return start.append(name);
}

bool is_legacy_look_up(std::string_view function) {
  return function.starts_with("texture2D") || function.starts_with("texture3D") ||
         function.starts_with("textureCube") || function.starts_with("shadow");
}

bool replaces_legacy_look_up(std::string_view function) {
  return function.starts_with("texture") && !is_legacy_look_up(function) &&
         !function.ends_with("Size") && !function.ends_with("Offset");
}

class Clashes {
 public:
  Clashes(const Module& module, const Options& options)
      : names_(module.names),
        source_{module.version, true},
        target_(dialect_of(options.target, module.version)),
        draw_id_name_(module.names.find(options.draw_id_name)) {}

  Dialect target() const { return target_; }

  bool has(NameId id, NameKind kind) const {
    if (id == NameId::none) return false;
    const Name& name = names_[id];
    if (name.text().starts_with(prefix)) return true;
    if (id == draw_id_name_ && kind != NameKind::member) return true;
    if (!target_.is_text()) return false;
    // Drivers define macros that start with `GL_`. Browsers let a few fields start with `gl_`.
    if (name.text().starts_with("GL_")) return true;
    if (name.text().starts_with("gl_")) return kind != NameKind::callable;
    return clashes_with_word(find_reserved(name.text()), kind) ||
           (name.builtin_function != 0 && clashes_with_function(name.text(), kind));
  }

  std::string replacement(NameId id) const {
    const std::string_view name = names_.text(id);
    return join(id == draw_id_name_ && !name.starts_with(prefix) ? "esslc_own" : "esslc", name);
  }

 private:
  bool clashes_with_word(Reserved where, NameKind kind) const {
    if (where == Reserved::nowhere) return false;
    if (where == Reserved::as_inserted_call) return kind != NameKind::member;
    if (target_ == source_) return where == Reserved::everywhere;
    switch (where) {
      case Reserved::as_function: return kind == NameKind::callable;
      case Reserved::as_essl_function:
        return kind == NameKind::callable || (kind == NameKind::global && target_.version == 300);
      case Reserved::on_desktop: return !target_.is_legacy() && !target_.is_es;
      case Reserved::when_modern: return !target_.is_legacy();
      default: return true;
    }
  }

  bool clashes_with_function(std::string_view name, NameKind kind) const {
    // Dialects disagree on whether a user's overload hides the built-in ones.
    if (kind == NameKind::callable) return true;
    if (kind == NameKind::member || target_ == source_) return false;
    // Strict ESSL 3.00 compilers count built-in functions as part of the global scope.
    if (kind == NameKind::global && target_.version == 300) return true;
    // Dialects name texture functions differently, and a user's name may hide the target's.
    if (target_.is_legacy()) return is_legacy_look_up(name);
    return source_.is_legacy() && replaces_legacy_look_up(name);
  }

  const NameTable& names_;
  Dialect source_;
  Dialect target_;
  NameId draw_id_name_;
};

class Renamer {
 public:
  Renamer(Module& module, const Options& options)
      : module_(module), clashes_(module, options), status_(module.names.id_limit()) {}

  void run() {
    if (module_.version == 100) {
      for_each_reachable(module_,
                         [&](const Function& function) { mark_shadowing_locals(function); });
    }
    for (const StructId id : module_.structs.ids()) rename_struct(module_[id]);
    for (const VariableId id : module_.variables.ids()) rename_variable(module_[id]);
    for_each_reachable(module_, [&](Function& function) { rename_function(function); });
    // A struct that is still anonymous has no global variable, so no other stage sees its name.
    for (const StructId id : module_.structs.ids()) {
      if (module_[id].name == NameId::none) make_unique(module_[id].name);
    }
  }

 private:
  enum class NameStatus : std::uint8_t { unknown, names_a_struct, is_free_for_locals };

  void rename_if_clashing(NameId& name, NameKind kind) {
    if (clashes_.has(name, kind)) [[unlikely]] {
      name = module_.names.intern(clashes_.replacement(name));
    }
  }

  void make_unique(NameId& name) {
    const std::string start = std::string(prefix) + std::to_string(++unique_count_);
    name = module_.names.intern(join(start, module_.text(name)));
  }

  // Only in ESSL 1.00 is a function's body a scope apart from its parameters.
  void mark_shadowing_locals(const Function& function) {
    if (function.parameters.empty()) return;
    for (const StmtId id : module_[function.body].statements) {
      if (module_[id].kind != StmtKind::declaration) continue;
      Variable& local = module_[module_[id].variable];
      local.hides_what_it_reads |= std::ranges::any_of(
          function.parameters, [&](VariableId each) { return module_[each].name == local.name; });
    }
  }

  void rename_struct(Struct& structure) {
    if (structure.is_block) return;
    if (structure.is_local) {
      make_unique(structure.name);
    } else if (structure.name != NameId::none) {
      status_[index_of(structure.name)] = NameStatus::names_a_struct;
      rename_if_clashing(structure.name, NameKind::callable);
    }
    for (Field& field : structure.fields) rename_if_clashing(field.name, NameKind::member);
  }

  void rename_function(Function& function) {
    bool takes_external_sampler = false;
    for (std::size_t i = 0; i < function.parameters.size(); ++i) {
      Variable& parameter = module_[function.parameters[i]];
      takes_external_sampler |= parameter.type.base() == Base::sampler_external;
      // Mesa and Firefox refuse a definition that leaves a parameter unnamed.
      if (parameter.name == NameId::none) parameter.name = module_.names.intern(parameter_name(i));
    }
    // Desktop GLSL writes that type as sampler2D, which another overload may take already.
    if (takes_external_sampler && clashes_.target().is_desktop()) return make_unique(function.name);
    rename_if_clashing(function.name, NameKind::callable);
  }

  void rename_variable(Variable& variable) {
    if (variable.is_global()) return rename_global(variable);
    NameStatus& status = status_[index_of(variable.name)];
    // A pass may have to name a struct where the source did not.
    if (variable.hides_what_it_reads || status == NameStatus::names_a_struct) {
      return make_unique(variable.name);
    }
    if (status == NameStatus::is_free_for_locals) return;
    const NameId given = variable.name;
    rename_if_clashing(variable.name, NameKind::local);
    if (variable.name == given) status = NameStatus::is_free_for_locals;
  }

  void rename_global(Variable& variable) {
    if (variable.builtin != BuiltinVariable::none) return;
    rename_if_clashing(variable.name, NameKind::global);
    if (!variable.type.holds_struct()) return;
    Struct& structure = module_[variable.type.structure()];
    if (structure.is_block) {
      rename_if_clashing(structure.name, NameKind::global);
      const NameKind kind = variable.name == NameId::none ? NameKind::global : NameKind::member;
      for (Field& field : structure.fields) rename_if_clashing(field.name, kind);
    } else if (structure.name == NameId::none) {
      // Drivers match structs across stages by name.
      structure.name = module_.names.intern(join("esslc_TypeOf", module_.text(variable.name)));
    }
  }

  Module& module_;
  Clashes clashes_;
  std::vector<NameStatus> status_;  // by NameId
  unsigned unique_count_ = 0;
};

}  // namespace

std::string target_name(const Module& module, NameId name, NameKind kind, const Options& options) {
  const Clashes clashes(module, options);
  return clashes.has(name, kind) ? clashes.replacement(name) : std::string(module.text(name));
}

void rename(Module& module, const Options& options) { Renamer(module, options).run(); }

}  // namespace esslc::passes
