#include "translator/passes/native/struct_bools.h"

#include "translator/ir/walk.h"
#include "translator/passes/build.h"
#include "translator/passes/formulas.h"
#include "translator/passes/native/indexed_writes.h"

namespace esslc::passes {

using namespace ir;

namespace {

bool holds_bool(Type type) { return type.base() == Base::boolean; }

Type stored_as_uints(Type bools) {
  return bools.with_base(Base::unsigned_integer).array_of(bools.length());
}

bool passes_field_of_bools(const Module& module, const Expr& write, ExprId lvalue) {
  if (write.op != Op::call || !holds_bool(module[lvalue].type)) return false;
  const Expr* step = &module[lvalue];
  while (step->op == Op::index || step->op == Op::swizzle) step = &module[step->operand(0)];
  return step->op == Op::field;
}

Term converted_elements(const Formulas::Given& given) {
  const Type element = given.node.type.element();
  const Term& source = given.operands[0];
  const Term result = given.function->variable("result", given.node.type);
  given.function->repeat(given.node.type.length(), [&](const Term& i) {
    return result.apply(Op::index, element, {i})
        .assign(source.apply(Op::index, source.type().element(), {i}).as(element));
  });
  return result;
}

class BoolStorer {
 public:
  explicit BoolStorer(Module& module) : module_(module), formulas_(module) {}

  void rewrite(const Stmt& stmt) {
    for_each_root(module_, stmt,
                  [&](ExprId root) { rewrite(module_[root], stmt.kind == StmtKind::expression); });
  }

 private:
  // Afterwards the expression has the type that it has in the source, unless it is dropped.
  void rewrite(Expr& expr, bool is_dropped = false) {
    const Type type = expr.type;
    if (take_stored_form(expr) && !is_dropped) {
      expr = module_[converted(module_.exprs.add(expr), type)];
    }
  }

  // Whether the expression now gives uints in place of bools.
  bool take_stored_form(Expr& expr) {
    const bool has_place = is_access(expr.op) || expr.op == Op::assign;
    const bool is_inside = has_place && take_stored_form(module_[expr.operand(0)]);
    const bool fills_fields =
        is_inside ? expr.op == Op::assign : expr.op == Op::construct && expr.type.is_struct();
    for (ExprId& operand : expr.operands().subspan(has_place ? 1 : 0)) {
      rewrite(module_[operand]);
      if (const Type type = module_[operand].type; fills_fields && holds_bool(type)) {
        operand = converted(operand, stored_as_uints(type));
      }
    }
    if (!is_inside && !(expr.op == Op::field && holds_bool(expr.type))) return false;
    expr.type = stored_as_uints(expr.type);
    return true;
  }

  ExprId converted(ExprId value, Type type) {
    if (module_[value].is_constant) {
      return module_.add_constant(type, Precision::none, {}, module_[value].values);
    }
    const ExprId conversion = make_conversion(module_, type, value);
    if (type.is_array()) formulas_.call(module_[conversion], "convert", converted_elements);
    return conversion;
  }

  Module& module_;
  Formulas formulas_;
};

}  // namespace

void store_struct_bools_as_uints(Module& module) {
  bool has_any = false;
  for (const StructId id : module.structs.ids()) {
    for (Field& field : module[id].fields) {
      if (!holds_bool(field.type)) continue;
      field.type = stored_as_uints(field.type);
      has_any = true;
    }
  }
  if (!has_any) return;

  BoolStorer storer(module);
  for_each_reachable(module, [&](Function& function) {
    write_through_temporaries(module, function, passes_field_of_bools);
    for_each_stmt(module, function.body, [&](const Stmt& stmt) { storer.rewrite(stmt); });
  });
}

}  // namespace esslc::passes
