#include "translator/passes/discards.h"

#include <array>

#include "translator/ir/counted_loop.h"
#include "translator/ir/walk.h"
#include "translator/passes/build.h"

namespace esslc::passes {

using namespace ir;

namespace {

void return_after_discards(Module& module, Zeros& zeros, Type result, StmtId id, bool must_return) {
  Stmt& stmt = module[id];
  if (stmt.kind == StmtKind::discard && must_return) {
    const StmtId discard = module.stmts.add(stmt);
    const StmtId leave = make_return(module, result.is_void() ? ExprId::none : zeros.of(result));
    stmt = module[module.add_block(std::array{discard, leave})];
    return;
  }
  if (!must_return && is_loop(stmt.kind)) {
    must_return = stmt.kind != StmtKind::for_loop || !as_counted_loop(module, stmt);
  }
  for_each_child(stmt, [&](StmtId child) {
    return_after_discards(module, zeros, result, child, must_return);
  });
}

}  // namespace

void return_after_discards(Module& module, const TargetRow& target) {
  if (!module.features.contains(Feature::discard_statement)) return;
  Zeros zeros(module);
  for_each_reachable(module, [&](const Function& function) {
    if (!function.features.contains(Feature::discard_statement)) return;
    return_after_discards(module, zeros, function.return_type, function.body,
                          !target.has(Convention::discard_demotes));
  });
}

}  // namespace esslc::passes
