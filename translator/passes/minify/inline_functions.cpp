#include "translator/passes/minify/inline_functions.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "translator/ir/walk.h"
#include "translator/passes/build.h"
#include "translator/passes/minify/trees.h"

namespace esslc::passes::minifier {

using namespace ir;

namespace {

// A body is walked again each time that it moves, so a long chain of calls is cut into pieces.
constexpr unsigned max_chain = 8;

unsigned count_returns(const Module& module, StmtId id) {
  unsigned count = 0;
  for_each_stmt(module, id,
                [&](const Stmt& stmt) { count += stmt.kind == StmtKind::return_from ? 1 : 0; });
  return count;
}

bool has_returns(const Module& module, StmtId id) {
  return id != StmtId::none && count_returns(module, id) != 0;
}

// Whether each `return` would be the last thing to run, if what follows an `if` that returns
// became its `else`.
bool returns_last(const Module& module, StmtId block) {
  if (block == StmtId::none) return true;
  const List<StmtId>& statements = module[block].statements;
  return std::ranges::all_of(statements, [&](const StmtId& id) {
    const Stmt& stmt = module[id];
    const bool is_last = &id == &statements.back();
    if (stmt.kind == StmtKind::return_from) return is_last;
    if (!has_returns(module, id)) return true;
    if (stmt.kind != StmtKind::if_else || !returns_last(module, stmt.body)) return false;
    if (is_last) return returns_last(module, stmt.otherwise);
    return always_jumps(module, stmt.body) && stmt.otherwise == StmtId::none;
  });
}

// Turns the returns of such a block into assignments. `result` is `none` in a void function.
void replace_returns(Module& module, StmtId block, VariableId result) {
  if (block == StmtId::none) return;
  const std::span<StmtId> statements = module[block].statements;
  const auto first =
      std::ranges::find_if(statements, [&](StmtId id) { return has_returns(module, id); });
  if (first == statements.end()) return;
  Stmt& stmt = module[*first];
  if (stmt.kind == StmtKind::return_from) {
    stmt.kind = result == VariableId::none ? StmtKind::block : StmtKind::expression;
    if (result != VariableId::none) {
      stmt.value = make_assignment(module, module.add_reference(result), stmt.value);
    }
    return;
  }
  if (first + 1 != statements.end()) {
    stmt.otherwise = module.add_block(std::span(first + 1, statements.end()));
    module[block].statements = std::span(statements.begin(), first + 1);
  }
  replace_returns(module, stmt.body, result);
  replace_returns(module, stmt.otherwise, result);
}

class FunctionInliner {
 public:
  FunctionInliner(Module& module, Survey& survey) : module_(module), survey_(survey) {}

  void run() {
    for (const FunctionId id : survey_.functions()) {
      const auto is_called_once = [&](FunctionId each) { return survey_[each].calls.size() == 1; };
      if (std::ranges::none_of(survey_[id].callees, is_called_once)) continue;
      caller_ = id;
      visit_block(module_[module_[id].body], 1, false);
    }
  }

 private:
  // How an argument reaches the body.
  enum class Passing : std::uint8_t { impossible, by_copy, by_name };

  // The statement whose calls are being inlined.
  struct Host {
    Stmt* stmt = nullptr;
    unsigned depth = 0;
    bool ends_caller = false;
  };

  void visit_block(Stmt& block, unsigned depth, bool is_switch) {
    const std::size_t start = statements_.size();
    for (const StmtId& id : block.statements) {
      Stmt& stmt = module_[id];
      // A loop's header runs again, and a label must not skip a declaration.
      if (!is_loop(stmt.kind) && !is_switch) {
        host_ = {&stmt, depth, depth == 1 && &id == &std::as_const(block).statements.back()};
        for_each_root(module_, stmt, [&](ExprId root) { visit(module_[root]); });
      }
      statements_.push_back(id);
      if (stmt.kind == StmtKind::block) visit_block(stmt, depth + 1, false);
      for (const StmtId inner : {stmt.body, stmt.otherwise}) {
        if (inner != StmtId::none) {
          visit_block(module_[inner], depth + 1, stmt.kind == StmtKind::switch_on);
        }
      }
    }
    if (statements_.size() - start != block.statements.size()) {
      block.statements = module_.arena.copy(std::span(statements_).subspan(start));
    }
    statements_.resize(start);
  }

  // For a node that could be evaluated before the rest of its statement.
  void visit(Expr& expr) {
    const auto has_effects = [&](ExprId id) { return module_[id].has_side_effects; };
    const auto effects =
        expr.has_side_effects ? std::ranges::count_if(expr.operands(), has_effects) : 0;
    for (std::uint32_t i = 0; i < expr.operand_count; ++i) {
      if (is_conditional(expr.op, i) || expr.op == Op::sequence) break;
      const ExprId operand = expr.operand(i);
      if (module_[operand].op > Op::variable && effects == (has_effects(operand) ? 1 : 0)) {
        visit(module_[operand]);
      }
    }
    if (effects != 0) refresh(module_, expr);
    if (expr.op == Op::call && survey_[expr.function()].calls.size() == 1) inline_call(expr);
  }

  bool is_whole_value(const Expr& call) const {
    bool is_whole = false;
    for_each_root(module_, *host_.stmt, [&](ExprId root) {
      const Expr& expr = module_[root];
      is_whole = &expr == &call || (expr.op == Op::assign && &module_[expr.operand(1)] == &call);
    });
    return is_whole;
  }

  // Whether the callee's returns can stay as the caller's.
  bool is_tail_call(const Expr& call) const {
    const Stmt& stmt = *host_.stmt;
    if (stmt.value == ExprId::none || &module_[stmt.value] != &call) return false;
    for (std::uint32_t i = 0; i < call.operand_count; ++i) {
      if (passing_[i] == Passing::by_copy && writes_operand(module_, call, i)) return false;
    }
    const Function& caller = module_[caller_];
    if (stmt.kind == StmtKind::return_from) return caller.return_precision == call.precision;
    return host_.ends_caller && call.type.is_void() && caller.return_type.is_void();
  }

  Passing passing_of(const Expr& call, std::uint32_t index) {
    const Expr& argument = module_[call.operand(index)];
    const VariableId id = module_[call.function()].parameters[index];
    const Variable& parameter = module_[id];
    const bool is_out = !is_temporary(parameter);
    if (!is_out && is_plain_value(module_, parameter.type)) {
      return argument.has_side_effects && call.operand_count > 1 ? Passing::impossible
                                                                 : Passing::by_copy;
    }
    if (!is_path(module_, argument)) return Passing::impossible;

    const VariableId root = module_.root_variable(call.operand(index));
    for (std::uint32_t i = 0; i < call.operand_count; ++i) {
      if (i != index && writes_operand(module_, call, i) &&
          module_.root_variable(call.operand(i)) == root) {
        return Passing::impossible;
      }
    }
    // The body itself might use a global, and might index the parameter by a variable.
    const bool is_seen_by_callee = module_[root].is_global() && is_mutable(module_[root]);
    if (!is_seen_by_callee && argument.op != Op::swizzle &&
        argument.precision == parameter.precision && (is_out || !survey_[id].is_written)) {
      return Passing::by_name;
    }
    return is_plain_value(module_, parameter.type) ? Passing::by_copy : Passing::impossible;
  }

  void inline_call(Expr& call) {
    const FunctionId id = call.function();
    const Function& callee = module_[id];
    passing_.clear();
    for (std::uint32_t i = 0; i < call.operand_count; ++i) passing_.push_back(passing_of(call, i));
    if (std::ranges::count(passing_, Passing::impossible) != 0 || chains_[id] == max_chain) return;
    // A derivative beside the call may have to come before the `discard`.
    if (survey_[id].discards && !is_whole_value(call)) return;

    const bool is_tail = is_tail_call(call);
    const unsigned new_elses = is_tail ? 0 : count_returns(module_, callee.body);
    if (!survey_.allows_block_depth(host_.depth + block_depth(module_, callee.body) + new_elses)) {
      return;
    }
    const bool has_result = !is_tail && !call.type.is_void();
    if (!is_tail && !returns_last(module_, callee.body)) return;
    if (has_result && !is_plain_value(module_, call.type)) return;

    pass_arguments(call);
    VariableId result = VariableId::none;
    if (has_result) {
      result = make_variable(module_, "esslc_Result", call.type, callee.return_precision);
      statements_.push_back(make_declaration(module_, result));
    }
    if (!is_tail) replace_returns(module_, callee.body, result);
    const List<StmtId> body = std::exchange(module_[callee.body].statements, {});
    statements_.insert(statements_.end(), body.begin(), body.end());
    copy_back(call);
    note_move(id);

    if (has_result) {
      call = module_[module_.add_reference(result)];
    } else {
      *host_.stmt = {};
    }
  }

  void pass_arguments(const Expr& call) {
    const Function& callee = module_[call.function()];
    results_.clear();
    for (std::uint32_t i = 0; i < call.operand_count; ++i) {
      const VariableId parameter = callee.parameters[i];
      const Storage storage = module_[parameter].storage;
      ExprId argument = call.operand(i);
      if (passing_[i] == Passing::by_name) {
        replacements_[parameter] = argument;
        continue;
      }
      if (storage != Storage::parameter_in) {
        results_.push_back(i);
        argument = storage == Storage::parameter_out ? ExprId::none : clone(module_, argument);
      }
      statements_.push_back(declare_as_local(module_, parameter, argument));
      module_[statements_.back()].location = host_.stmt->location;
    }
    if (std::ranges::count(passing_, Passing::by_name) != 0) {
      replace_variables(module_, callee.body, replacements_);
    }
  }

  void copy_back(const Expr& call) {
    for (const std::uint32_t i : results_) {
      const ExprId value = module_.add_reference(module_[call.function()].parameters[i]);
      statements_.push_back(
          make_statement(module_, make_assignment(module_, call.operand(i), value)));
    }
  }

  void note_move(FunctionId callee) {
    const unsigned chain = chains_[callee] + 1;
    chains_[caller_] = std::max(chains_[caller_], chain);
    FunctionFacts& facts = survey_[caller_];
    const std::vector<FunctionId>& inherited = survey_[callee].callees;
    facts.callees.insert(facts.callees.end(), inherited.begin(), inherited.end());
    facts.progress = Progress::rewritten;
    survey_[callee].progress = Progress::settled;
  }

  Module& module_;
  Survey& survey_;
  FunctionId caller_ = FunctionId::none;
  Host host_;
  std::vector<StmtId> statements_;      // of the blocks that are being rebuilt, outer ones first
  std::vector<Passing> passing_;        // by argument
  std::vector<std::uint32_t> results_;  // the arguments that are copied back
  Replacements replacements_;
  Table<FunctionId, unsigned> chains_;  // how many bodies stand within one another in each
};

}  // namespace

void inline_functions(Module& module, Survey& survey) { FunctionInliner(module, survey).run(); }

}  // namespace esslc::passes::minifier
