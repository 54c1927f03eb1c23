#include "translator/passes/rename.h"

#include <algorithm>
#include <vector>

#include "translator/ir/fresh_names.h"
#include "translator/ir/walk.h"
#include "translator/passes/build.h"
#include "translator/target/output_names.h"

namespace esslc::passes {

using namespace ir;

namespace {

class Renamer {
 public:
  Renamer(Module& module, const Options& options)
      : module_(module),
        target_(row_of(options.target, module.version)),
        output_names_(module.names(), module.version, options),
        status_(module.names().id_limit()) {}

  void run() {
    if (module_.version == 100) {
      for_each_reachable(module_,
                         [&](const Function& function) { mark_shadowing_locals(function); });
    }
    for (const StructId id : module_.structs.ids()) rename_struct(module_[id]);
    for (const VariableId id : module_.variables.ids()) rename_variable(module_[id]);
    for_each_reachable(module_, [&](Function& function) { rename_function(function); });
    for (const VariableId id : module_.varying_blocks) name_members(id);
    // A struct that is still anonymous has no global variable, so no other stage sees its name.
    for (const StructId id : module_.structs.ids()) {
      if (module_[id].name == NameId::none) make_unique(module_[id].name);
    }
  }

 private:
  enum class NameStatus : std::uint8_t { unknown, names_a_struct, is_free_for_locals };

  void rename_if_clashing(NameId& name, NameKind kind) {
    if (output_names_.clashes(name, kind)) [[unlikely]] {
      name = module_.names().intern(output_names_.replacement(name));
    }
  }

  void make_unique(NameId& name) {
    if (target_.has(Convention::one_namespace) && name != NameId::none &&
        !module_.text(name).starts_with('_') && !module_.text(name).starts_with(generated_prefix)) {
      name = fresh_.make_numbered(std::string(module_.text(name)) + '_');
      return;
    }
    const std::string start = std::string(generated_prefix) + std::to_string(++unique_count_);
    name = module_.names().intern(join_names(start, module_.text(name)));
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

  // The output has the block, so a member goes by the instance's name and its own.
  void name_members(VariableId block) {
    const Variable& instance = module_[block];
    const std::string start =
        instance.name == NameId::none ? "" : std::string(module_.text(instance.name)) + '.';
    std::uint32_t member = index_of(block);
    for (const Field& field : module_[instance.type.structure()].fields) {
      module_[VariableId{++member}].name =
          module_.names().intern(start + std::string(module_.text(field.name)));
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
      if (parameter.name == NameId::none) {
        parameter.name = module_.names().intern(parameter_name(i));
      }
    }
    // Desktop GLSL writes that type as sampler2D, which another overload may take already.
    if (takes_external_sampler && target_.is_desktop_glsl()) return make_unique(function.name);
    rename_if_clashing(function.name, NameKind::callable);
  }

  void rename_variable(Variable& variable) {
    if (variable.is_global()) return rename_global(variable);
    // In such a target a local's name is only for debuggers.
    if (target_.reserved_words == ReservedWords::none) return;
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
      structure.name =
          module_.names().intern(join_names("esslc_TypeOf", module_.text(variable.name)));
    }
  }

  Module& module_;
  const TargetRow& target_;
  OutputNames output_names_;
  FreshNames fresh_{module_};
  std::vector<NameStatus> status_;  // by NameId
  unsigned unique_count_ = 0;
};

}  // namespace

void rename(Module& module, const Options& options) { Renamer(module, options).run(); }

}  // namespace esslc::passes
