#include "translator/passes/parameters.h"

#include <string>
#include <vector>

#include "translator/ir/walk.h"
#include "translator/passes/build.h"
#include "translator/target/output_names.h"

namespace esslc::passes {

using namespace ir;

namespace {

// The old variable becomes the local, so that none of its uses has to change.
StmtId copy_parameter(Module& module, VariableId& parameter) {
  const VariableId id = parameter;
  Variable& local = module[id];
  parameter = make_variable(module, join_names(std::string(module.text(local.name)), "in"),
                            local.type, local.precision, Storage::parameter_in);
  local.storage = Storage::local;
  local.initialiser = module.add_reference(parameter);
  return make_declaration(module, id);
}

}  // namespace

void copy_written_parameters(Module& module) {
  std::vector<StmtId> prologue;
  for_each_reachable(module, [&](Function& function) {
    prologue.clear();
    for (VariableId& id : function.parameters) {
      const Variable& parameter = module[id];
      if (parameter.storage == Storage::parameter_in && parameter.is_written) {
        prologue.push_back(copy_parameter(module, id));
      }
    }
    prepend(module, function.body, prologue);
  });
}

}  // namespace esslc::passes
