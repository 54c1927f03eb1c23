#include "translator/passes/minify/shorten_names.h"

#include <algorithm>
#include <functional>
#include <string>
#include <vector>

#include "translator/ir/walk.h"
#include "translator/passes/minify/table.h"
#include "translator/target/glsl_words.h"

namespace esslc::passes::minifier {

using namespace ir;

namespace {

// Those that GLSL's own words use most come first, as they cost gzip least.
constexpr std::string_view letters = "eaotxcvirnlsfymzduphgwbkqjTCRPSDMFLNIAEUVOBGHWXYZKJQ";
// Of the one-letter names, globals leave this many to the locals of any function.
constexpr std::size_t letters_for_locals = 12;

// The letters, then pairs of them and so on, without the words of any GLSL and the names that stay.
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

  bool is_letter(std::size_t rank) { return names_[(*this)[rank]].length == 1; }

 private:
  static std::string spell(std::size_t number) {
    std::string name;
    for (++number; number != 0; number = (number - 1) / letters.size()) {
      name += letters[(number - 1) % letters.size()];
    }
    return name;
  }

  bool is_free(NameId id) const {
    const Name& name = names_[id];
    return !(index_of(id) < is_kept_.size() && is_kept_[index_of(id)]) && name.keyword == 0 &&
           name.builtin_function == 0 &&
           (name.length == 1 || find_reserved(name.text()) == Reserved::nowhere);
  }

  NameTable& names_;
  std::vector<bool> is_kept_;  // by NameId
  std::vector<NameId> found_;
  std::size_t tried_ = 0;
};

// What waits for a name. The locals of a function that have equally many others in scope at their
// declarations are never in scope together, so they wait as one.
struct Claim {
  NameId* name;
  std::size_t mentions = 0;
};

void sort_by_frequency(std::vector<Claim>& claims) {
  std::ranges::stable_sort(claims, std::greater{}, &Claim::mentions);
}

class Namer {
 public:
  explicit Namer(Module& module)
      : module_(module),
        names_(module.names()),
        is_public_(module.structs.id_limit()),
        is_used_(module.structs.id_limit()) {}

  void run() {
    keep_interface();
    for_each_reachable(module_, [&](const Function& function) { collect(function); });
    name_globals();
    for (const Body& body : bodies_) name_locals(body);
  }

 private:
  struct Local {
    VariableId variable;
    std::size_t level;  // how many others are in scope at its declaration
  };

  struct Body {
    std::vector<Local> locals;
    std::vector<const NameId*> outer_names;  // of the globals and functions that it mentions
  };

  bool is_private(const Variable& global) const {
    return global.storage == Storage::global ||
           (global.storage == Storage::uniform && module_.is_block(global.type) &&
            global.name != NameId::none);
  }

  // Backwards, as a struct uses only earlier ones.
  void mark_inner_structs(std::vector<bool>& marks) const {
    for (std::uint32_t index = module_.structs.id_limit(); index-- > 1;) {
      if (!marks[index]) continue;
      for (const Field& field : module_[static_cast<StructId>(index)].fields) {
        marks[index_of(field.type.structure())] = true;
      }
    }
  }

  void keep_interface() {
    names_.keep(module_[module_.main].name);
    for (const VariableId id : module_.variables.ids()) {
      const Variable& variable = module_[id];
      if (variable.storage <= Storage::global) continue;
      if (!is_private(variable)) names_.keep(variable.name);
      is_public_[index_of(variable.type.structure())] = true;
    }
    mark_inner_structs(is_public_);
    for (const StructId id : module_.structs.ids()) {
      if (module_.text(module_[id].name).starts_with("gl_")) is_public_[index_of(id)] = true;
      if (!is_public_[index_of(id)]) continue;
      names_.keep(module_[id].name);
      for (const Field& field : module_[id].fields) names_.keep(field.name);
    }
  }

  void collect(const Function& function) {
    bodies_.emplace_back();
    level_ = 0;
    note_type(function.return_type);
    for (const VariableId id : function.parameters) declare(id);
    collect(function.body);
  }

  void collect(StmtId id) {
    const Stmt& stmt = module_[id];
    for_each_root(module_, stmt, [&](ExprId root) {
      for_each_expr(module_, root, [&](const Expr& expr) { collect(expr); });
    });
    if (stmt.kind == StmtKind::declaration) return declare(stmt.variable);
    const std::size_t outer_level = level_;
    for_each_child(stmt, [&](StmtId child) { collect(child); });
    level_ = outer_level;
  }

  void collect(const Expr& expr) {
    note_type(expr.type);
    if (expr.op == Op::call) {
      ++calls_[expr.function()];
      bodies_.back().outer_names.push_back(&module_[expr.function()].name);
    } else if (expr.op == Op::variable) {
      ++mentions_[expr.variable()];
      const Variable& variable = module_[expr.variable()];
      if (is_private(variable)) bodies_.back().outer_names.push_back(&variable.name);
    }
  }

  void declare(VariableId id) {
    note_type(module_[id].type);
    bodies_.back().locals.push_back({id, level_++});
    most_levels_ = std::max(most_levels_, level_);
  }

  void note_type(Type type) {
    if (type.holds_struct()) is_used_[index_of(type.structure())] = true;
  }

  void name_globals() {
    mark_inner_structs(is_used_);
    std::vector<Claim> claims;
    std::vector<Struct*> structs;
    for (const StructId id : module_.structs.ids()) {
      if (!is_used_[index_of(id)] || is_public_[index_of(id)]) continue;
      structs.push_back(&module_[id]);
      claims.push_back({&module_[id].name, 2});
    }
    for (const Declaration line : module_.declarations) {
      if (line.kind == Declaration::Kind::function && line.function() != module_.main) {
        claims.push_back({&module_[line.function()].name, calls_[line.function()]});
      } else if (line.kind == Declaration::Kind::variable) {
        Variable& global = module_[line.variable()];
        if (!is_private(global) || (global.storage == Storage::global && !global.is_active)) {
          continue;
        }
        claims.push_back({&global.name, mentions_[line.variable()]});
      }
    }
    sort_by_frequency(claims);

    // After the locals' names, as far as there are letters enough for both.
    std::size_t rank = most_levels_;
    while (rank > letters_for_locals && !names_.is_letter(rank + claims.size() - 1)) --rank;
    for (const Claim& claim : claims) *claim.name = names_[rank++];

    // No variable or field may hide a type.
    for (const Struct* structure : structs) taken_in_[structure->name] = UINT32_MAX;
    for (Struct* structure : structs) {
      rank = 0;
      for (Field& field : structure->fields) field.name = next_free_name(rank);
    }
  }

  NameId next_free_name(std::size_t& rank) {
    while (taken_in_[names_[rank]] >= body_number_) ++rank;
    return names_[rank++];
  }

  void name_locals(const Body& body) {
    ++body_number_;
    for (const NameId* name : body.outer_names) taken_in_[*name] = body_number_;

    // A level's first local claims the name for the others.
    std::vector<Claim> levels;
    for (const Local& local : body.locals) {
      if (local.level == levels.size()) levels.push_back({&module_[local.variable].name});
      levels[local.level].mentions += mentions_[local.variable];
    }
    std::vector<Claim> claims = levels;
    sort_by_frequency(claims);
    std::size_t rank = 0;
    for (const Claim& claim : claims) *claim.name = next_free_name(rank);
    for (const Local& local : body.locals) module_[local.variable].name = *levels[local.level].name;
  }

  Module& module_;
  ShortNames names_;
  std::vector<bool> is_public_;  // by StructId, as is the next
  std::vector<bool> is_used_;
  std::vector<Body> bodies_;
  Table<VariableId, std::size_t> mentions_;
  Table<FunctionId, std::size_t> calls_;
  std::size_t level_ = 0;
  std::size_t most_levels_ = 0;
  Table<NameId, std::uint32_t> taken_in_;  // the number of the latest body that cannot use it
  std::uint32_t body_number_ = 1;
};

}  // namespace

void shorten_names(Module& module) { Namer(module).run(); }

}  // namespace esslc::passes::minifier
