#include "translator/passes/sampler_indices.h"

#include <algorithm>
#include <string>
#include <vector>

#include "translator/ir/walk.h"
#include "translator/passes/build.h"
#include "translator/passes/outline.h"
#include "translator/rules/target.h"

namespace esslc::passes {

using namespace ir;

namespace {

constexpr std::uint64_t max_arguments_written = 100'000;

// The last dynamic index on the way to a sampler, or null.
Expr* find_dynamic_index(Module& module, ExprId argument) {
  if (!module.has_sampler(module[argument].type)) return nullptr;
  for (Expr* step = &module[argument]; is_access(step->op); step = &module[step->operand(0)]) {
    if (is_dynamic_index(module, *step)) return step;
  }
  return nullptr;
}

class SamplerIndexLowerer {
 public:
  SamplerIndexLowerer(Module& module, Diagnostics& diagnostics)
      : module_(module), diagnostics_(diagnostics) {}

  void run() {
    outliner_.for_each_reachable([&](const Function& function) {
      if (function.features.contains(Feature::dynamic_index)) rewrite(function);
    });
  }

 private:
  void rewrite(const Function& function) {
    for_each_expr(module_, function.body, [&](Expr& expr) {
      if (expr.op != Op::call && expr.op != Op::builtin) return;
      for (std::uint32_t i = 0; i < expr.operand_count; ++i) {
        while (Expr* choice = find_dynamic_index(module_, expr.operand(i))) {
          outline(expr, i, *choice);
        }
      }
    });
  }

  // Moves `call` into a new function, which takes the array and the index in place of the argument.
  void outline(Expr& call, std::uint32_t chosen, Expr& choice) {
    arguments_written_ +=
        std::uint64_t{module_[choice.operand(0)].type.length()} * call.operand_count;
    if (arguments_written_ > max_arguments_written) {
      diagnostics_.abandon(rules::sampler_choice_limit, choice.location, max_arguments_written);
    }

    for (std::uint32_t i = 0; i < call.operand_count; ++i) {
      if (i == chosen) {
        outliner_.pass(choice.operand(0), parameter_name(i));
        outliner_.pass(choice.operand(1), "esslc_Index");
      } else {
        outliner_.pass_operand(call, i);
      }
    }
    call = module_[outliner_.finish(
        {.name = module_.names().intern("esslc_Pick" + std::to_string(++count_)),
         .return_type = call.type,
         .return_precision = call.precision,
         .body = make_cases(module_.exprs.add(call), choice)})];
  }

  StmtId make_cases(ExprId call, Expr& choice) {
    const VariableId index = module_[choice.operand(1)].variable();
    const std::uint32_t last = module_[choice.operand(0)].type.length() - 1;
    std::vector<StmtId> cases;
    for (std::uint32_t i = 0; i <= last; ++i) {
      choice.operand(1) = make_int(module_, i);
      const StmtId body = make_returning_block(module_, clone(module_, call));
      if (i == last) {
        cases.insert(cases.end(), module_[body].statements.begin(), module_[body].statements.end());
        break;
      }
      const ExprId test = make_comparison(module_, Op::less_equal, module_.add_reference(index),
                                          make_int(module_, i));
      cases.push_back(module_.stmts.add({.kind = StmtKind::if_else, .value = test, .body = body}));
    }
    return module_.add_block(cases);
  }

  Module& module_;
  Diagnostics& diagnostics_;
  Outliner outliner_{module_};
  std::uint64_t arguments_written_ = 0;
  unsigned count_ = 0;
};

}  // namespace

bool may_pick_samplers(const Module& module) {
  if (!module.features.contains(Feature::dynamic_index)) return false;
  return std::ranges::any_of(module.declarations, [&](Declaration line) {
    if (line.kind != Declaration::Kind::variable) return false;
    const Type type = module[line.variable()].type;
    return module.has_sampler(type) && module.has_array(type);
  });
}

void make_sampler_indices_constant(Module& module, Diagnostics& diagnostics) {
  if (may_pick_samplers(module)) SamplerIndexLowerer(module, diagnostics).run();
}

}  // namespace esslc::passes
