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
  declarations.reserve(128);
  uniform_defaults.clear();
  fixed_function.clear();
  varying_blocks.clear();
  implicitly_sized.clear();
}

VariableId Module::root_variable(ExprId id) const {
  const Expr* expr = &exprs[id];
  while (is_access(expr->op)) expr = &exprs[expr->operand(0)];
  return expr->op == Op::variable ? expr->variable() : VariableId::none;
}

const Scalar* Module::default_of(VariableId uniform) const {
  const auto found =
      std::ranges::lower_bound(uniform_defaults, uniform, {}, &UniformDefault::uniform);
  return found != uniform_defaults.end() && found->uniform == uniform ? found->values : nullptr;
}

void Module::retype_references() {
  for (const ExprId id : exprs.ids()) {
    if (exprs[id].op == Op::variable) exprs[id].type = variables[exprs[id].variable()].type;
  }
}

std::string Module::spell(Type type) const {
  std::string spelled(type.holds_struct() ? text(structs[type.structure()].name)
                                          : keyword_of(type));
  if (spelled.empty()) spelled = "struct";
  if (type.holds_struct() && structs[type.structure()].is_inner_array) {
    spelled = spell(structs[type.structure()].fields[0].type);
  }
  if (!type.is_array()) return spelled;
  const std::string length = type.length() == unknown_length ? "" : std::to_string(type.length());
  return spelled.insert(std::min(spelled.find('['), spelled.size()), '[' + length + ']');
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
