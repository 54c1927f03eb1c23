#include "translator/passes/minify/inline_expressions.h"

#include <algorithm>
#include <vector>

#include "translator/ir/walk.h"
#include "translator/passes/build.h"
#include "translator/passes/minify/precision.h"
#include "translator/passes/minify/trees.h"

namespace esslc::passes::minifier {

using namespace ir;

namespace {

// Only a short expression can pay, and the bound keeps chains of such functions linear.
constexpr int max_inlined_size = 400;

// Visits each variable, call and operation in a tree, inner ones first.
template <class Visit>
void for_each_site(Module& module, Expr& outermost, const Consumer& consumer, unsigned depth,
                   const Visit& visit) {
  Expr* node = &outermost;
  for (; is_access(node->op); node = &module[node->operand(0)]) {
    ++depth;
    if (node->op == Op::index) {
      for_each_site(module, module[node->operand(1)], {node, 1}, depth, visit);
    }
  }
  for (std::uint32_t i = 0; i < node->operand_count; ++i) {
    for_each_site(module, module[node->operand(i)], {node, i}, depth + 1, visit);
  }
  visit(Site{node, &outermost, consumer}, depth);
}

class ExpressionInliner {
 public:
  ExpressionInliner(Module& module, Survey& survey) : module_(module), survey_(survey) {}

  void run() {
    for (const FunctionId id : survey_.functions()) {
      const auto is_chosen = [&](FunctionId callee) { return results_[callee] != ExprId::none; };
      if (std::ranges::any_of(survey_[id].callees, is_chosen)) inline_into(id);
      if (pays(id)) results_[id] = result_of(module_[id]);
    }
  }

 private:
  struct Parameter {
    std::uint32_t position = 0;  // counted from 1; 0 for other variables
    int uses = 0;
  };

  ExprId result_of(const Function& function) const {
    const List<StmtId>& body = module_[function.body].statements;
    if (body.size() != 1 || module_[body[0]].kind != StmtKind::return_from) return ExprId::none;
    return module_[body[0]].value;
  }

  bool pays(FunctionId id) {
    const Function& function = module_[id];
    const ExprId result = result_of(function);
    if (result == ExprId::none || module_[result].has_side_effects ||
        survey_[id].has_out_parameters || !is_plain_value(module_, function.return_type)) {
      return false;
    }
    const int size = printed_size(module_, module_[result]);
    if (size > max_inlined_size) return false;

    std::int64_t saved =
        printed_size(function.return_type) + size + std::ssize(" a(){return ;}") - 1;
    std::uint32_t position = 0;
    for (const VariableId each : function.parameters) {
      parameters_[each] = {.position = ++position};
      saved += printed_size(module_[each].type) + 3;
    }
    for_each_expr(module_, result, [&](const Expr& expr) {
      if (expr.op == Op::variable) ++parameters_[expr.variable()].uses;
    });
    const int brackets = module_[result].op >= Op::add ? 1 : 0;  // two, half the time
    for (const Expr* call : survey_[id].calls) {
      saved -= size + brackets - 2;
      for (std::uint32_t i = 0; i < call->operand_count; ++i) {
        const Expr& argument = module_[call->operand(i)];
        const int uses = parameters_[function.parameters[i]].uses;
        if (!can_pass(function.parameters[i], argument)) return false;
        saved += 1 + uses;
        if (uses > 1) saved -= (uses - 1) * printed_size(module_, argument);
      }
    }
    return saved > 0;
  }

  bool can_pass(VariableId parameter, const Expr& argument) {
    if (argument.has_side_effects) return false;
    return parameters_[parameter].uses <= 1 || is_path(module_, argument) ||
           (argument.is_constant && argument.type.is_basic());
  }

  void inline_into(FunctionId id) {
    const Function& caller = module_[id];
    for_each_stmt(module_, caller.body, [&](const Stmt& stmt) {
      for_each_root(module_, stmt, [&](ExprId root) {
        for_each_site(module_, module_[root], consumer_in(module_, stmt, caller), 0,
                      [&](const Site& site, unsigned depth) {
                        if (site.node->op == Op::call) inline_call(site, depth);
                      });
      });
    });
    survey_[id].progress = Progress::rewritten;
  }

  void inline_call(const Site& site, unsigned depth) {
    const Expr& call = *site.node;
    const ExprId result = results_[call.function()];
    if (result == ExprId::none) return;
    const Function& callee = module_[call.function()];
    const bool branches =
        any_node(module_, result, [](const Expr& expr) { return is_conditional(expr.op, 1); });
    const auto needs_neighbours = [&](const Expr& expr) { return survey_.needs_neighbours(expr); };
    for (std::uint32_t i = 0; i < call.operand_count; ++i) {
      const ExprId argument = call.operand(i);
      if (!can_pass(callee.parameters[i], module_[argument])) return;
      if (branches && any_node(module_, argument, needs_neighbours)) return;
    }

    // The copy stands where the call does, but the call stays until every part has fitted.
    Expr& value = module_[clone(module_, result)];
    bool fits = true;
    for_each_site(module_, value, {.of_statement = callee.return_precision}, 0,
                  [&](const Site& use, unsigned) {
                    if (use.node->op != Op::variable) return;
                    const Parameter parameter = parameters_[use.node->variable()];
                    if (parameter.position == 0) return;
                    const ExprId argument = call.operand(parameter.position - 1);
                    fits = fits && use.accepts(module_, module_[argument]);
                    use.replace(module_,
                                module_[parameter.uses > 1 ? clone(module_, argument) : argument]);
                  });
    if (!fits || !site.accepts(module_, value)) return;
    if (survey_.allows_expression_depth(depth + true_depth(value))) site.replace(module_, value);
  }

  unsigned true_depth(const Expr& expr) const {
    unsigned depth = 0;
    for (const ExprId operand : expr.operands()) {
      depth = std::max(depth, true_depth(module_[operand]));
    }
    return depth + 1;
  }

  Module& module_;
  Survey& survey_;
  Table<FunctionId, ExprId> results_;  // of the functions whose calls are to be replaced
  Table<VariableId, Parameter> parameters_;
};

}  // namespace

void inline_expressions(Module& module, Survey& survey) { ExpressionInliner(module, survey).run(); }

}  // namespace esslc::passes::minifier
