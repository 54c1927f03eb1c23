#include "translator/passes/nested_effects.h"

#include <utility>

#include "translator/ir/uses.h"
#include "translator/ir/walk.h"
#include "translator/passes/build.h"
#include "translator/passes/expression_unnester.h"

namespace esslc::passes {

using namespace ir;

namespace {

class StatementUnnester {
 public:
  explicit StatementUnnester(Module& module) : module_(module), list_(module) {}

  void rewrite(Function& function) {
    rewrite_block(function.body);
    if (!list_.has_made_variables()) return;
    note_feature(module_, function, Feature::uninitialised_local);
    note_feature(module_, function, Feature::nested_side_effect);
  }

 private:
  using Use = ExpressionUnnester::Use;

  void rewrite_block(StmtId id) {
    const std::size_t start = list_.size();
    List<StmtId>& statements = module_[id].statements;
    for (const StmtId each : statements) add(each);
    statements = module_.arena.copy(list_.take(start));
  }

  void add(StmtId id) {
    const Stmt& stmt = module_[id];
    if (is_loop(stmt.kind)) return add_loop(id);
    if (stmt.kind == StmtKind::expression) return list_.use(stmt.value, {});
    if (stmt.kind == StmtKind::declaration) return list_.declare(id);
    if (stmt.value != ExprId::none) {
      if (stmt.kind == StmtKind::return_from) return list_.use(stmt.value, {Use::Kind::returned});
      list_.compute(stmt.value);
    }
    if (stmt.kind == StmtKind::block) rewrite_block(id);
    if (stmt.body != StmtId::none) rewrite_block(stmt.body);
    if (stmt.otherwise != StmtId::none) rewrite_block(stmt.otherwise);
    list_.add(id);
  }

  void add_loop(StmtId id) {
    Stmt& loop = module_[id];
    const std::size_t start = list_.size();
    if (loop.init != StmtId::none) add(std::exchange(loop.init, StmtId::none));
    rewrite_block(loop.body);
    if (loop.value == ExprId::none) loop.value = module_.add_scalar(bool_type, Scalar::of(true));
    rewrite_step(loop);
    if (loop.value != ExprId::none) rewrite_condition(loop);
    loop.kind = StmtKind::for_loop;

    if (list_.size() == start) return list_.add(id);
    const StmtId before = list_.take_block(start);
    const List<StmtId>& steps = module_[before].statements;
    if (steps.size() == 1 && loop.otherwise == StmtId::none && fits_in_header(steps.front())) {
      loop.init = steps.front();
      return list_.add(id);
    }
    const StmtId both = module_.add_block({&id, 1}, loop.location);
    prepend(module_, both, steps);
    list_.add(both);
  }

  bool fits_in_header(StmtId id) const {
    return module_[id].kind == StmtKind::expression || module_[id].kind == StmtKind::declaration;
  }

  // The test of a `do` loop counts as its step.
  void rewrite_step(Stmt& loop) {
    const std::size_t start = list_.size();
    if (loop.step != ExprId::none) list_.use(std::exchange(loop.step, ExprId::none), {});
    if (loop.kind == StmtKind::do_loop) {
      list_.compute(loop.value);
      add_exit(loop);
    }
    const std::span<const StmtId> steps = list_.take(start);
    if (steps.empty()) return;
    if (steps.size() == 1 && module_[steps[0]].kind == StmtKind::expression) {
      loop.step = module_[steps[0]].value;
      return;
    }
    loop.otherwise = module_.add_block(steps);
    // A target may put these statements within the scope of the body.
    if (hides_from(module_, loop.body, loop.otherwise)) {
      const StmtId inner = loop.body;
      loop.body = module_.add_block({&inner, 1});
    }
  }

  void rewrite_condition(Stmt& loop) {
    const std::size_t start = list_.size();
    list_.compute(loop.value);
    if (list_.size() == start && loop.otherwise == StmtId::none) return;
    add_exit(loop);
    prepend(module_, loop.body, list_.take(start));
  }

  // Turns the condition into `if (!condition) break;`.
  void add_exit(Stmt& loop) {
    const StmtId leave = module_.stmts.add({.kind = StmtKind::break_out});
    const ExprId is_done = make_negation(module_, std::exchange(loop.value, ExprId::none));
    list_.add(make_if(module_, is_done, module_.add_block({&leave, 1})));
  }

  Module& module_;
  ExpressionUnnester list_;
};

}  // namespace

void unnest_effects(Module& module) {
  StatementUnnester unnester(module);
  for_each_reachable(module, [&](Function& function) { unnester.rewrite(function); });
}

}  // namespace esslc::passes
