#pragma once

#include <map>
#include <span>
#include <string>
#include <string_view>

#include "translator/ir/walk.h"
#include "translator/passes/terms.h"

namespace esslc::passes {

// Replaces nodes by formulas, which may use each of the node's operands any number of times.
class Formulas {
 public:
  // What a formula is given. `function` holds it, and is null if it stands in place of the node.
  struct Given {
    ir::Module& module;
    const ir::Expr& node;
    std::span<const Term> operands;
    HelperFunction* function;
  };
  using Formula = Term (*)(const Given&);

  explicit Formulas(ir::Module& module) : module_(module) {}

  // Visits each operation in the reachable functions, and in those that are made meanwhile.
  template <class Visit>
  void for_each_operation(const Visit& visit) {
    for (std::uint32_t i = 1; i < module_.functions.id_limit(); ++i) {
      const ir::Function& function = module_[ir::FunctionId{i}];
      if (function.is_reachable) ir::for_each_operation(module_, function.body, visit);
    }
  }

  // Calls a function that has the formula, and is named after the verb and the operands' types:
  // `inverse_mat3`. One verb must always come with the same formula.
  void call(ir::Expr& node, std::string_view verb, Formula formula);
  // Does the same, unless the operands cost nothing to repeat.
  void write_out_or_call(ir::Expr& node, std::string_view verb, Formula formula);

 private:
  ir::FunctionId make_function(const ir::Expr& node, std::string_view verb, Formula formula);

  ir::Module& module_;
  std::map<std::string, ir::FunctionId> functions_;  // by the verb and the bytes of the types
};

// A matrix of this type, whose columns `column` makes from their numbers.
template <class Column>
Term matrix_of(Type type, const Column& column) {
  std::vector<Term> columns;
  columns.reserve(type.columns());
  for (unsigned i = 0; i < type.columns(); ++i) columns.push_back(column(i));
  return Term::construct(type, columns);
}

}  // namespace esslc::passes
