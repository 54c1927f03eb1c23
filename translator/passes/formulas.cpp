#include "translator/passes/formulas.h"

#include <algorithm>
#include <vector>

#include "translator/passes/build.h"
#include "translator/target/output_names.h"

namespace esslc::passes {

using namespace ir;

void Formulas::call(Expr& node, std::string_view verb, Formula formula) {
  std::string key = std::string(verb) + ' ';
  for (const ExprId operand : node.operands()) {
    key.append(reinterpret_cast<const char*>(&module_[operand].type), sizeof(Type));
  }
  FunctionId& function = functions_[key];
  if (function == FunctionId::none) function = make_function(node, verb, formula);
  node.op = Op::call;
  node.detail = index_of(function);
}

void Formulas::write_out_or_call(Expr& node, std::string_view verb, Formula formula) {
  std::vector<Term> operands;
  for (const ExprId operand : node.operands()) {
    if (!is_repeatable(module_, module_[operand])) return call(node, verb, formula);
    operands.push_back(Term(module_, operand).repeatable());
  }
  node = module_[formula({module_, node, operands, nullptr}).take()];
}

FunctionId Formulas::make_function(const Expr& node, std::string_view verb, Formula formula) {
  HelperFunction function(module_);
  std::vector<Term> parameters;
  std::string name(verb);
  Type last_named;
  for (std::uint32_t i = 0; i < node.operand_count; ++i) {
    const Type type = module_[node.operand(i)].type;
    const std::string letter(1, static_cast<char>('a' + i));
    parameters.push_back(writes_operand(module_, node, i) ? function.out_parameter(letter, type)
                                                          : function.parameter(letter, type));
    if (std::exchange(last_named, type) == type) continue;
    name = join_names(name, module_.spell(type.element()));
    if (type.is_array()) name += '_' + std::to_string(type.length());
  }
  return function.finish(name, formula({module_, node, parameters, &function}));
}

}  // namespace esslc::passes
