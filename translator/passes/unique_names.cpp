#include "translator/passes/unique_names.h"

#include <string>
#include <vector>

#include "translator/ir/fresh_names.h"
#include "translator/ir/walk.h"
#include "translator/target/output_names.h"

namespace esslc::passes {

using namespace ir;

namespace {

class NameClaims {
 public:
  explicit NameClaims(Module& module)
      : module_(module), fresh_(module), claims_(module.names().id_limit()) {}

  void run() {
    for (const VariableId id : module_.variables.ids()) {
      const Variable& variable = module_[id];
      if (variable.location != Location::none) claims_[index_of(variable.name)].is_users = true;
    }
    for_each_reachable(module_, [&](const Function& function) {
      if (function.location != Location::none) claims_[index_of(function.name)].is_users = true;
    });

    for (const StructId id : module_.structs.ids()) {
      Struct& structure = module_[id];
      // A local may have the name of a block, whose type no code names.
      claim(structure.name, structure.is_block || !claims_[index_of(structure.name)].is_users);
      if (!structure.is_block) claim_of(structure.name).is_struct = true;
    }
    for (const Declaration line : module_.declarations) {
      if (line.kind != Declaration::Kind::variable) continue;
      Variable& global = module_[line.variable()];
      if (global.name != NameId::none) claim(global.name, may_keep(global.name, global.location));
    }
    for_each_reachable(module_, [&](Function& function) { claim_for(function); });
    for_each_reachable(module_, [&](Function& function) { separate_parameters(function); });
  }

 private:
  struct Claim {
    bool is_users : 1;
    bool is_global : 1;
    bool is_struct : 1;
    bool is_parameter : 1;  // of the function at hand
  };

  Claim& claim_of(NameId name) {
    if (index_of(name) >= claims_.size()) [[unlikely]] {
      claims_.resize(2 * std::size_t{module_.names().id_limit()});
    }
    return claims_[index_of(name)];
  }

  bool may_keep(NameId name, Location location) {
    return location != Location::none ||
           !(claim_of(name).is_users || clashes_in_wgsl(module_.names(), name, NameKind::global));
  }

  void claim(NameId& name, bool may_keep) {
    if (!may_keep || claim_of(name).is_global) name = fresh_.make(module_.text(name));
    claim_of(name).is_global = true;
  }

  void claim_for(Function& function) {
    if (function.location != Location::none && claim_of(function.name).is_global &&
        !function.parameters.empty()) {
      const Type first = module_[function.parameters.front()].type;
      function.name = fresh_.make(
          join_names(std::string(module_.text(function.name)), module_.spell(first.element())));
    }
    claim(function.name, may_keep(function.name, function.location));
  }

  // A pass's own function names no global of the user's, other than a struct.
  void separate_parameters(Function& function) {
    for (const VariableId id : function.parameters) {
      Variable& parameter = module_[id];
      if (parameter.location != Location::none) continue;
      const Claim claim = claim_of(parameter.name);
      const bool hides = function.location != Location::none &&
                         (claim.is_global || !may_keep(parameter.name, Location::none));
      if (hides || claim.is_struct || claim.is_parameter) {
        parameter.name = fresh_.make(module_.text(parameter.name));
      }
      claim_of(parameter.name).is_parameter = true;
    }
    for (const VariableId id : function.parameters) claim_of(module_[id].name).is_parameter = false;
  }

  Module& module_;
  FreshNames fresh_;
  std::vector<Claim> claims_;  // by NameId
};

}  // namespace

void make_names_unique(Module& module) { NameClaims(module).run(); }

}  // namespace esslc::passes
