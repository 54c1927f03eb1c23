#include "translator/passes/native/indexed_writes.h"

#include <string>
#include <vector>

#include "translator/ir/uses.h"
#include "translator/ir/walk.h"
#include "translator/passes/build.h"

namespace esslc::passes {

using namespace ir;

namespace {

// The first step of an lvalue, counted from its variable, at which a variable picks a component or
// a column. Null if there is none.
auto* find_pick(AnyModule auto& module, ExprId lvalue) {
  decltype(&module[lvalue]) pick = nullptr;
  for (auto* step = &module[lvalue]; is_access(step->op); step = &module[step->operand(0)]) {
    if (is_dynamic_index(module, *step) && !module[step->operand(0)].type.is_array()) pick = step;
  }
  return pick;
}

bool has_pick(const Module& module, const Expr&, ExprId lvalue) {
  return find_pick(module, lvalue) != nullptr;
}

class WriteLowerer {
 public:
  WriteLowerer(Module& module, WriteFilter is_wanted) : module_(module), is_wanted_(is_wanted) {}

  void lower(Function& function) {
    for_each_expr(module_, function.body, [&](Expr& expr) {
      if (has_wanted_write(expr)) lower(expr);
      // A void call that was lowered now has a value, which a comma above it passes on.
      if (expr.op == Op::sequence) expr.type = module_[expr.operand(1)].type;
    });
    if (declarations_.empty()) return;
    prepend(module_, function.body, declarations_);
    note_uses(module_, function);
  }

 private:
  struct PendingWrite {
    ExprId lvalue;
    VariableId temporary;
  };

  bool has_wanted_write(const Expr& expr) const {
    if (!expr.has_side_effects) return false;
    for (std::uint32_t i = 0; i < expr.operand_count; ++i) {
      if (writes_operand(module_, expr, i) && is_wanted_(module_, expr, expr.operand(i))) {
        return true;
      }
    }
    return false;
  }

  // Every written operand gets a temporary, so that `out` arguments are still copied in order.
  void lower(Expr& expr) {
    const bool is_call = expr.op == Op::call || expr.op == Op::builtin;
    std::vector<PendingWrite> writes;
    for (std::uint32_t i = 0; i < expr.operand_count; ++i) {
      ExprId& operand = expr.operand(i);
      if (!writes_operand(module_, expr, i)) {
        if (expr.op != Op::assign) evaluate_now(operand);
        continue;
      }
      evaluate_indices_now(operand);
      writes.push_back({operand, make_temporary(module_[operand])});
      operand = module_.add_reference(writes.back().temporary);
      if (is_inout(expr, i)) read(writes.back());
    }
    // In `v[i] += f()`, the target is read after the call.
    if (!is_call && expr.op != Op::assign) read(writes.front());

    ExprId value = module_.exprs.add(expr);
    const bool has_own_value =
        is_call || expr.op == Op::post_increment || expr.op == Op::post_decrement;
    if (has_own_value && !expr.type.is_void()) {
      evaluate_now(value);
    } else {
      steps_.push_back(value);
      value = module_.add_reference(writes.front().temporary);
    }
    for (const PendingWrite& write : writes) store(write.lvalue, write.temporary);
    steps_.push_back(value);
    expr = module_[make_sequence(module_, steps_)];
    steps_.clear();
  }

  bool is_inout(const Expr& expr, std::uint32_t index) const {
    return expr.op == Op::call &&
           module_[module_[expr.function()].parameters[index]].storage == Storage::parameter_inout;
  }

  VariableId make_temporary(const Expr& like) {
    const std::string name = "esslc_w" + std::to_string(declarations_.size() + 1);
    const VariableId id = make_variable(module_, name, like.type, like.precision);
    declarations_.push_back(make_declaration(module_, id));
    return id;
  }

  void add_assignment(VariableId target, ExprId value) {
    steps_.push_back(make_assignment(module_, module_.add_reference(target), value));
  }

  // Moves the work of `value` into the steps so far, and leaves what gives its result.
  void evaluate_now(ExprId& value) {
    const Expr& expr = module_[value];
    if (expr.is_constant) return;
    if (expr.type.holds_sampler()) {
      // No temporary can hold a sampler, and only a comma can give it side effects.
      if (expr.op != Op::sequence) return;
      steps_.push_back(expr.operand(0));
      value = expr.operand(1);
      return evaluate_now(value);
    }
    const VariableId temporary = make_temporary(expr);
    add_assignment(temporary, value);
    value = module_.add_reference(temporary);
  }

  // Afterwards the lvalue has no side effects, and may be cloned.
  void evaluate_indices_now(ExprId lvalue) {
    Expr& step = module_[lvalue];
    if (!is_access(step.op)) return;
    evaluate_indices_now(step.operand(0));
    if (step.op == Op::index) evaluate_now(step.operand(1));
    step.has_side_effects = false;
  }

  void read(const PendingWrite& write) {
    add_assignment(write.temporary, clone(module_, write.lvalue));
  }

  void store(ExprId lvalue, VariableId value) {
    Expr* pick = find_pick(module_, lvalue);
    if (pick == nullptr) {
      steps_.push_back(make_assignment(module_, lvalue, module_.add_reference(value)));
      return;
    }
    const ExprId whole = pick->operand(0);
    const ExprId index = pick->operand(1);
    VariableId part = value;
    if (pick != &module_[lvalue]) {
      // Only some of the picked column is written, so the rest must come along.
      part = make_temporary(*pick);
      add_assignment(part, clone(module_, module_.exprs.add(*pick)));
      *pick = module_[module_.add_reference(part)];
      store(lvalue, value);
    }
    steps_.push_back(make_assignment(module_, whole, with_part(whole, index, part)));
  }

  // The value of `whole`, with `part` at `index`. The first two are only cloned.
  ExprId with_part(ExprId whole, ExprId index, VariableId part) {
    ExprId old = clone(module_, whole);
    if (module_[old].op != Op::variable) evaluate_now(old);
    const Expr& result = module_[whole];
    std::vector<ExprId> parts;
    for (std::uint32_t i = 0; i < result.type.index_limit(); ++i) {
      const ExprId position = module_.add_scalar(module_[index].type, {i});
      const ExprId is_picked = make_comparison(module_, Op::equal, clone(module_, index), position);
      const ExprId kept = make_index(module_, clone(module_, old), make_int(module_, i));
      parts.push_back(module_.add(Op::select, result.type.indexed(), result.precision, {},
                                  {is_picked, module_.add_reference(part), kept}));
    }
    return module_.add(Op::construct, result.type, result.precision, {}, parts);
  }

  Module& module_;
  WriteFilter is_wanted_;
  std::vector<StmtId> declarations_;  // of the function's temporaries
  std::vector<ExprId> steps_;         // of the write that is being lowered
};

}  // namespace

void write_through_temporaries(Module& module, Function& function, WriteFilter is_wanted) {
  WriteLowerer(module, is_wanted).lower(function);
}

void lower_indexed_writes(Module& module) {
  for_each_reachable(module, [&](Function& function) {
    if (function.features.contains(Feature::dynamic_index)) {
      write_through_temporaries(module, function, has_pick);
    }
  });
}

}  // namespace esslc::passes
