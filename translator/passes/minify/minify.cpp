#include "translator/passes/minify/minify.h"

#include <algorithm>
#include <string>
#include <vector>

#include "translator/ir/walk.h"
#include "translator/target/glsl_words.h"

namespace esslc::passes {

using namespace ir;

namespace {

bool is_needless(const Module& module, const Stmt& stmt, bool follows_jump) {
  if (stmt.kind == StmtKind::block && stmt.statements.empty()) return true;
  if (stmt.kind != StmtKind::declaration) return follows_jump;
  // A variable that is declared after a jump may still be named after the next label.
  const Variable& local = module[stmt.variable];
  return !local.is_used &&
         (local.initialiser == ExprId::none || !module[local.initialiser].has_side_effects);
}

void prune(const Module& module, Stmt& stmt) {
  if (stmt.kind == StmtKind::if_else && module[stmt.value].is_constant) {
    const StmtId taken = module[stmt.value].values->as_bool() ? stmt.body : stmt.otherwise;
    stmt = taken == StmtId::none ? Stmt{} : module[taken];
    return;
  }
  std::size_t kept = 0;
  bool follows_jump = false;
  for (const StmtId id : stmt.statements) {
    const Stmt& each = module[id];
    if (is_label(each.kind)) follows_jump = false;
    if (!is_needless(module, each, follows_jump)) stmt.statements[kept++] = id;
    follows_jump |= is_jump(each.kind);
  }
  stmt.statements = std::span(stmt.statements).first(kept);
}

// a, b, ..., Z, aa, ba, ..., without the words of any GLSL and the names that stay.
class ShortNames {
 public:
  explicit ShortNames(NameTable& names) : names_(names), is_kept_(names.id_limit()) {}

  void keep(NameId name) { is_kept_[index_of(name)] = true; }

  NameId operator[](std::size_t rank) {
    while (rank >= found_.size()) {
      const NameId id = names_.intern(spell(tried_++));
      if (is_free(id)) found_.push_back(id);
    }
    return found_[rank];
  }

 private:
  static std::string spell(std::size_t number) {
    constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    std::string name;
    for (++number; number != 0; number = (number - 1) / letters.size()) {
      name += letters[(number - 1) % letters.size()];
    }
    return name;
  }

  bool is_free(NameId id) const {
    const Name& name = names_[id];
    return !(index_of(id) < is_kept_.size() && is_kept_[index_of(id)]) && name.keyword == 0 &&
           name.builtin_function == 0 && find_reserved(name.text()) == Reserved::nowhere;
  }

  NameTable& names_;
  std::vector<bool> is_kept_;  // by NameId
  std::vector<NameId> found_;
  std::size_t tried_ = 0;
};

void keep_interface(const Module& module, ShortNames& names) {
  names.keep(module[module.main].name);
  for (const VariableId id : module.variables.ids()) {
    if (module[id].storage > Storage::global) names.keep(module[id].name);
  }
  for (const StructId id : module.structs.ids()) {
    names.keep(module[id].name);
    if (!module[id].is_block) continue;
    for (const Field& field : module[id].fields) names.keep(field.name);
  }
}

// Returns the number of names used.
std::size_t shorten_locals(Module& module, const Function& function, ShortNames& names) {
  std::size_t count = 0;
  for (const VariableId id : function.parameters) module[id].name = names[count++];
  for_each_stmt(module, function.body, [&](const Stmt& stmt) {
    if (stmt.kind == StmtKind::declaration) module[stmt.variable].name = names[count++];
  });
  return count;
}

}  // namespace

void remove_dead_code(Module& module) {
  for_each_reachable(module, [&](const Function& function) {
    for_each_stmt(module, function.body, [&](Stmt& stmt) { prune(module, stmt); });
  });
}

void shorten_names(Module& module) {
  ShortNames names(module.names());
  keep_interface(module, names);

  // Locals are named most often, so they get the first names, in each function afresh.
  std::size_t next = 0;
  for_each_reachable(module, [&](const Function& function) {
    next = std::max(next, shorten_locals(module, function, names));
  });
  for (const Declaration line : module.declarations) {
    if (line.kind == Declaration::Kind::variable) {
      Variable& global = module[line.variable()];
      if (global.storage == Storage::global && global.is_active) global.name = names[next++];
    } else if (line.kind == Declaration::Kind::function) {
      Function& function = module[line.function()];
      if (function.is_reachable && line.function() != module.main) function.name = names[next++];
    } else if (line.kind == Declaration::Kind::structure && module[line.structure()].is_local) {
      module[line.structure()].name = names[next++];
    }
  }
}

void minify(Module& module, const TargetRow& /*target*/) { shorten_names(module); }

}  // namespace esslc::passes
