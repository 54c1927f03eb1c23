#include "translator/passes/native/constant_fields.h"

#include <vector>

#include "translator/ir/walk.h"

namespace esslc::passes {

using namespace ir;

namespace {

ExprId built_from_elements(Module& module, const Expr& array) {
  const Type element = array.type.element();
  std::vector<ExprId> elements;
  elements.reserve(array.type.length());
  for (std::size_t i = 0; i < array.type.length(); ++i) {
    elements.push_back(module.add_constant(element, array.precision, {},
                                           array.values + i * module.scalar_count(element)));
  }
  return module.add(Op::construct, array.type, array.precision, {}, elements);
}

}  // namespace

void build_constant_fields(Module& module) {
  for_each_reachable(module, [&](const Function& function) {
    for_each_operation(module, function.body, [&](Expr& expr) {
      if (expr.op != Op::construct || !expr.type.is_struct()) return;
      for (ExprId& operand : expr.operands()) {
        const Expr& field = module[operand];
        if (field.is_constant && field.type.is_array()) {
          operand = built_from_elements(module, field);
        }
      }
    });
  });
}

}  // namespace esslc::passes
