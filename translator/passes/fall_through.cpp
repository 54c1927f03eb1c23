#include "translator/passes/fall_through.h"

#include <algorithm>
#include <vector>

#include "translator/ir/fresh_names.h"
#include "translator/ir/walk.h"
#include "translator/passes/build.h"

namespace esslc::passes {

using namespace ir;

namespace {

// Conservative: a wrong `false` only adds a test.
bool always_jumps(const Module& module, std::span<const StmtId> statements) {
  return std::ranges::any_of(statements, [&](StmtId id) {
    const Stmt& stmt = module[id];
    if (stmt.kind != StmtKind::if_else) {
      return is_jump(stmt.kind) || always_jumps(module, stmt.statements);
    }
    return stmt.otherwise != StmtId::none && always_jumps(module, module[stmt.body].statements) &&
           always_jumps(module, module[stmt.otherwise].statements);
  });
}

class CaseJoiner {
 public:
  explicit CaseJoiner(Module& module) : module_(module), names_(module) {}

  void rewrite(Stmt& switch_on) {
    switch_on_ = &switch_on;
    selector_ = VariableId::none;
    joined_.clear();
    std::span<const StmtId> rest = module_[switch_on.body].statements;
    while (!rest.empty()) {
      const std::span<const StmtId> labels = take_run(module_, rest, true);
      chain_.push_back({labels, take_run(module_, rest, false)});
      if (rest.empty() || always_jumps(module_, chain_.back().statements)) join_chain();
    }
    module_[switch_on.body].statements = module_.arena.copy(std::span(joined_));
    if (selector_ == VariableId::none) return;
    module_[selector_].is_written = false;
    switch_on.value = module_.add_reference(selector_);
    const StmtId both[] = {make_declaration(module_, selector_), module_.stmts.add(switch_on)};
    switch_on = module_[module_.add_block(both, switch_on.location)];
  }

 private:
  struct Case {
    std::span<const StmtId> labels;
    std::span<const StmtId> statements;
  };

  // Past two cases, a flag says whether an earlier one has been entered.
  void join_chain() {
    for (const Case& each : chain_) {
      joined_.insert(joined_.end(), each.labels.begin(), each.labels.end());
    }
    VariableId flag = VariableId::none;
    for (std::size_t i = 0; i + 1 < chain_.size(); ++i) {
      ExprId test = enters_at(i);
      if (flag != VariableId::none) {
        test = make_comparison(module_, Op::logical_or, module_.add_reference(flag), test);
        joined_.push_back(
            make_statement(module_, make_assignment(module_, module_.add_reference(flag), test)));
      } else if (chain_.size() > 2) {
        flag = make_local("entered", test);
        joined_.push_back(make_declaration(module_, flag));
      }
      if (flag != VariableId::none) test = module_.add_reference(flag);
      joined_.push_back(make_if(module_, test, module_.add_block(chain_[i].statements)));
    }
    joined_.insert(joined_.end(), chain_.back().statements.begin(), chain_.back().statements.end());
    chain_.clear();
  }

  // Whether the selector picks this case of the chain. For the default, or an earlier one too.
  ExprId enters_at(std::size_t position) {
    const bool is_default = std::ranges::any_of(chain_[position].labels, [&](StmtId label) {
      return module_[label].kind == StmtKind::default_label;
    });
    const std::span<const Case> cases = is_default ? std::span(chain_).subspan(position + 1)
                                                   : std::span(chain_).subspan(position, 1);
    std::vector<ExprId> tests;
    for (const Case& each : cases) {
      for (const StmtId label : each.labels) {
        tests.push_back(make_comparison(module_, is_default ? Op::not_equal : Op::equal, selector(),
                                        clone(module_, module_[label].value)));
      }
    }
    return make_chain(module_, is_default ? Op::logical_and : Op::logical_or, tests);
  }

  ExprId selector() {
    if (selector_ == VariableId::none) selector_ = make_local("selector", switch_on_->value);
    return module_.add_reference(selector_);
  }

  VariableId make_local(std::string_view name, ExprId value) {
    const VariableId id = make_variable(module_, module_.text(names_.make(name)),
                                        module_[value].type, module_[value].precision);
    module_[id].initialiser = value;
    return id;
  }

  Module& module_;
  FreshNames names_;

  // Of the switch that is being rewritten.
  const Stmt* switch_on_ = nullptr;
  VariableId selector_ = VariableId::none;  // its value, if a test needs that
  std::vector<Case> chain_;                 // each but the last falls into the next
  std::vector<StmtId> joined_;
};

}  // namespace

void remove_fall_through(Module& module) {
  CaseJoiner joiner(module);
  for_each_reachable(module, [&](const Function& function) {
    if (!function.features.contains(Feature::switch_statement)) return;
    for_each_stmt(module, function.body, [&](Stmt& stmt) {
      if (stmt.kind == StmtKind::switch_on) joiner.rewrite(stmt);
    });
  });
}

}  // namespace esslc::passes
