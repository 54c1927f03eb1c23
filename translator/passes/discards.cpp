#include "translator/passes/discards.h"

#include <algorithm>
#include <array>

#include "translator/ir/walk.h"
#include "translator/passes/build.h"

namespace esslc::passes {

using namespace ir;

void return_after_discards(Module& module) {
  if (!module.features.contains(Feature::discard_statement)) return;
  std::span<Scalar> zeros;  // shared, as a function may return a large array
  const auto zero_of = [&](Type type) {
    if (type.is_void()) return ExprId::none;
    if (zeros.size() < module.scalar_count(type)) {
      zeros = module.arena.allocate<Scalar>(2 * std::size_t{module.scalar_count(type)});
      std::ranges::fill(zeros, Scalar{});
    }
    return module.add_constant(type, Precision::none, {}, zeros.data());
  };

  for_each_reachable(module, [&](const Function& function) {
    if (!function.features.contains(Feature::discard_statement)) return;
    for_each_stmt(module, function.body, [&](Stmt& stmt) {
      if (stmt.kind != StmtKind::discard) return;
      const StmtId discard = module.stmts.add(stmt);
      const StmtId leave = make_return(module, zero_of(function.return_type));
      stmt = module[module.add_block(std::array{discard, leave})];
    });
  });
}

}  // namespace esslc::passes
