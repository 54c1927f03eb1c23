#include "translator/passes/sampler_indices.h"

#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "translator/ir/walk.h"
#include "translator/passes/build.h"
#include "translator/rules/target.h"

namespace esslc::passes {

using namespace ir;

namespace {

constexpr std::uint64_t max_arguments_written = 100'000;

// The last dynamic index on the way to a sampler, or null.
Expr* find_choice(const Module& module, ExprId argument) {
  if (!module.has_sampler(module[argument].type)) return nullptr;
  for (Expr* step = &module[argument]; is_access(step->op); step = &module[step->operand(0)]) {
    if (is_dynamic_index(module, *step)) return step;
  }
  return nullptr;
}

class Picker {
 public:
  Picker(Module& module, Diagnostics& diagnostics) : module_(module), diagnostics_(diagnostics) {}

  void run() {
    for (const Declaration line : module_.declarations) {
      if (line.kind == Declaration::Kind::function) rewrite(module_[line.function()]);
      declarations_.push_back(line);
    }
    module_.declarations.swap(declarations_);
  }

 private:
  void rewrite(const Function& function) {
    if (!function.is_reachable || !function.features.contains(Feature::dynamic_index)) return;
    for_each_expr(module_, function.body, [&](Expr& expr) {
      if (expr.op != Op::call && expr.op != Op::builtin) return;
      for (std::uint32_t i = 0; i < expr.operand_count; ++i) {
        while (Expr* choice = find_choice(module_, expr.operand(i))) outline(expr, i, *choice);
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

    std::vector<VariableId> parameters;
    std::vector<ExprId> arguments;
    // Passes `value` on, and leaves a reference to the parameter in its place.
    const auto pass = [&](ExprId& value, const std::string& name, Storage storage) {
      const Expr& expr = module_[value];
      parameters.push_back(make_variable(module_, name, expr.type, expr.precision, storage));
      arguments.push_back(value);
      value = module_.add_reference(parameters.back());
    };
    for (std::uint32_t i = 0; i < call.operand_count; ++i) {
      const Storage storage = call.op == Op::call
                                  ? module_[module_[call.function()].parameters[i]].storage
                                  : Storage::parameter_in;
      pass(i == chosen ? choice.operand(0) : call.operand(i), "esslc_a" + std::to_string(i),
           storage);
      if (i == chosen) pass(choice.operand(1), "esslc_Index", Storage::parameter_in);
    }

    const FunctionId picker = module_.functions.add(
        {.name = module_.names.intern("esslc_Pick" + std::to_string(++count_)),
         .return_type = call.type,
         .return_precision = call.precision,
         .has_side_effects = call.has_side_effects,
         .is_reachable = true,
         .body = make_cases(module_.exprs.add(call), choice),
         .parameters = module_.arena.copy(std::span(parameters))});
    declarations_.push_back(Declaration::of(picker));
    call = module_[make_call(module_, picker, arguments)];
  }

  StmtId make_cases(ExprId call, const Expr& choice) {
    const VariableId index = module_[choice.operand(1)].variable();
    const std::uint32_t last = module_[choice.operand(0)].type.length() - 1;
    std::vector<StmtId> cases;
    for (std::uint32_t i = 0; i <= last; ++i) {
      choice.operand(1) = make_int(module_, i);
      const StmtId body = make_return(clone(module_, call));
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

  StmtId make_return(ExprId value) {
    const StmtId leave = module_.stmts.add({.kind = StmtKind::return_from});
    if (module_[value].type.is_void()) {
      return module_.add_block(std::array{make_statement(module_, value), leave});
    }
    module_[leave].value = value;
    return module_.add_block({&leave, 1});
  }

  Module& module_;
  Diagnostics& diagnostics_;
  std::uint64_t arguments_written_ = 0;
  std::vector<Declaration> declarations_;
  unsigned count_ = 0;
};

}  // namespace

void make_sampler_indices_constant(Module& module, Diagnostics& diagnostics) {
  if (!module.features.contains(Feature::dynamic_index)) return;
  const bool has_candidate = std::ranges::any_of(module.declarations, [&](Declaration line) {
    if (line.kind != Declaration::Kind::variable) return false;
    const Type type = module[line.variable()].type;
    return module.has_sampler(type) && module.has_array(type);
  });
  if (has_candidate) Picker(module, diagnostics).run();
}

}  // namespace esslc::passes
