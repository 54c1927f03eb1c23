#include "translator/ir/module.h"

namespace esslc::ir {

void Module::clear() {
  static_cast<Properties&>(*this) = {};
  arena.clear();
  exprs.clear();
  stmts.clear();
  variables.clear();
  functions.clear();
  structs.clear();
  declarations.clear();
}

VariableId Module::root_variable(ExprId id) const {
  const Expr* expr = &exprs[id];
  while (is_access(expr->op)) expr = &exprs[expr->operand(0)];
  return expr->op == Op::variable ? expr->variable() : VariableId::none;
}

std::string Module::spell(Type type) const {
  std::string spelled(type.holds_struct() ? text(structs[type.structure()].name)
                                          : keyword_of(type));
  if (spelled.empty()) spelled = "struct";
  if (type.is_array()) spelled += '[' + std::to_string(type.length()) + ']';
  return spelled;
}

std::string_view spelling_of(Op op, Op compound_op) {
  static constexpr std::string_view operators[] = {
      "-", "!", "~", "++", "--", "++", "--", "+",  "-",  "*",  "/",  "%", "<<", ">>", "&",
      "^", "|", "<", ">",  "<=", ">=", "==", "!=", "&&", "^^", "||", "=", "",   "?:", ",",
  };
  static_assert(std::size(operators) == index_of(Op::sequence) - index_of(Op::negate) + 1);
  static constexpr std::string_view compounds[] = {
      "+=", "-=", "*=", "/=", "%=", "<<=", ">>=", "&=", "^=", "|=",
  };
  if (op == Op::compound_assign) return compounds[index_of(compound_op) - index_of(Op::add)];
  return op < Op::negate ? "" : operators[index_of(op) - index_of(Op::negate)];
}

}  // namespace esslc::ir
