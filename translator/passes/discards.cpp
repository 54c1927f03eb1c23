#include "translator/passes/discards.h"

#include <array>

#include "translator/ir/walk.h"
#include "translator/passes/build.h"

namespace esslc::passes {

using namespace ir;

namespace {

// A loop with a condition and a step is taken to end by them.
bool has_open_ended_loop(const Module& module, const Function& function) {
  bool is_found = false;
  for_each_stmt(module, function.body, [&](const Stmt& stmt) {
    is_found |= is_loop(stmt.kind) && (stmt.value == ExprId::none || stmt.step == ExprId::none);
  });
  return is_found;
}

}  // namespace

void return_after_discards(Module& module, const TargetRow& target) {
  if (!module.features.contains(Feature::discard_statement)) return;
  Zeros zeros(module);
  for_each_reachable(module, [&](const Function& function) {
    if (!function.features.contains(Feature::discard_statement)) return;
    if (target.has(Convention::discard_demotes) && !has_open_ended_loop(module, function)) return;
    const Type result = function.return_type;
    for_each_stmt(module, function.body, [&](Stmt& stmt) {
      if (stmt.kind != StmtKind::discard) return;
      const StmtId discard = module.stmts.add(stmt);
      const StmtId leave = make_return(module, result.is_void() ? ExprId::none : zeros.of(result));
      stmt = module[module.add_block(std::array{discard, leave})];
    });
  });
}

}  // namespace esslc::passes
