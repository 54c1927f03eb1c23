#include "translator/passes/minify/localise_globals.h"

#include <vector>

#include "translator/passes/build.h"
#include "translator/passes/minify/trees.h"

namespace esslc::passes::minifier {

using namespace ir;

void localise_globals(Module& module, Survey& survey) {
  std::vector<StmtId> locals;
  std::erase_if(module.declarations, [&](Declaration line) {
    if (line.kind != Declaration::Kind::variable) return false;
    const VariableId id = line.variable();
    Variable& global = module[id];
    if (global.storage != Storage::global || !global.is_active || global.is_const) return false;

    const VariableFacts facts = survey[id];
    const bool is_constant = !facts.is_written && global.initialiser != ExprId::none &&
                             is_plain_value(module, global.type);
    const bool is_local = !is_constant && facts.user == module.main && !facts.has_other_users;
    if (is_constant) {
      global.is_const = true;
      global.values = module[global.initialiser].values;
    } else if (is_local) {
      locals.push_back(declare_as_local(module, id, global.initialiser));
    }
    if (is_constant || is_local || facts.is_only_written()) survey.unsettle_users(id);
    return is_local;
  });
  prepend(module, module[module.main].body, locals);
}

}  // namespace esslc::passes::minifier
