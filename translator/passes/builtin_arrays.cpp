#include "translator/passes/builtin_arrays.h"

#include <algorithm>
#include <vector>

#include "translator/passes/build.h"

namespace esslc::passes {

using namespace ir;

namespace {

void shrink(Module& module, BuiltinVariable which) {
  const VariableId id = module.active_builtin(which);
  if (id == VariableId::none) return;
  Type& type = module[id].type;
  if (type.length() == 1) return;

  const auto names_it = [id](const Expr& expr) {
    return expr.op == Op::variable && expr.variable() == id;
  };
  std::vector<Expr*> uses;
  std::size_t constant_uses = 0;
  std::uint32_t length = 1;
  for (const ExprId each : module.exprs.ids()) {
    Expr& expr = module[each];
    if (names_it(expr)) uses.push_back(&expr);
    if (expr.op != Op::index || !names_it(module[expr.operand(0)])) continue;
    const Expr& index = module[expr.operand(1)];
    if (!index.is_constant) return;
    length = std::max(length, index.values->as_uint() + 1);
    ++constant_uses;
  }
  if (constant_uses < uses.size()) return;

  type = type.array_of(length);
  for (Expr* use : uses) use->type = type;
}

}  // namespace

void shrink_builtin_arrays(Module& module) {
  shrink(module, BuiltinVariable::frag_data);
  shrink(module, BuiltinVariable::secondary_frag_data);
}

}  // namespace esslc::passes
