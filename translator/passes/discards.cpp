#include "translator/passes/discards.h"

#include <array>
#include <vector>

#include "translator/ir/counted_loop.h"
#include "translator/ir/walk.h"
#include "translator/passes/build.h"
#include "translator/passes/flags.h"

namespace esslc::passes {

using namespace ir;

namespace {

class DiscardEnder {
 public:
  DiscardEnder(Module& module, const TargetRow& target)
      : module_(module), zeros_(module), demotes_(target.has(Convention::discard_demotes)) {}

  void run() {
    bool callee_discards = false;
    for_each_reachable(module_, [&](const Function& function) {
      callee_discards |= discards(function) && &function != &module_[module_.main];
    });
    if (callee_discards) {
      for_each_reachable(module_, [&](const Function& function) { leave_loops(function); });
    }
    for_each_reachable(module_, [&](const Function& function) {
      if (discards(function)) end_discards(function);
    });
  }

 private:
  static bool discards(const Function& function) {
    return function.features.contains(Feature::discard_statement);
  }

  // Where discarded fragments run on with their own values, a loop with a condition and a step is
  // taken to end by them. Elsewhere its limit may be the zero that a discarding function returned.
  bool may_not_end(const Stmt& stmt) const {
    if (!is_loop(stmt.kind)) return false;
    return demotes_ ? stmt.value == ExprId::none || stmt.step == ExprId::none
                    : !as_counted_loop(module_, stmt);
  }

  void leave_loops(const Function& function) {
    for_each_stmt(module_, function.body, [&](const Stmt& stmt) {
      if (!may_not_end(stmt)) return;
      if (flag_ == VariableId::none) {
        flag_ = make_flag(module_, "esslc_Discarded", Storage::global);
        declare_first(module_, flag_);
      }
      prepend(module_, stmt.body, std::array{make_jump_if(module_, flag_, StmtKind::break_out)});
    });
  }

  void end_discards(const Function& function) {
    bool returns = !demotes_;
    for_each_stmt(module_, function.body, [&](const Stmt& stmt) { returns |= may_not_end(stmt); });
    if (!returns && flag_ == VariableId::none) return;
    const Type result = function.return_type;
    for_each_stmt(module_, function.body, [&](Stmt& stmt) {
      if (stmt.kind != StmtKind::discard) return;
      std::vector steps{module_.stmts.add(stmt)};
      if (flag_ != VariableId::none) steps.push_back(make_raising(module_, flag_));
      if (returns) {
        steps.push_back(make_return(module_, result.is_void() ? ExprId::none : zeros_.of(result)));
      }
      stmt = module_[module_.add_block(steps)];
    });
  }

  Module& module_;
  Zeros zeros_;
  bool demotes_;
  VariableId flag_ = VariableId::none;  // only if some loop tests it
};

}  // namespace

void return_after_discards(Module& module, const TargetRow& target) {
  if (module.features.contains(Feature::discard_statement)) DiscardEnder(module, target).run();
}

}  // namespace esslc::passes
