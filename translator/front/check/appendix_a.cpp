#include "translator/front/check/appendix_a.h"

#include "translator/ir/counted_loop.h"

namespace esslc::check {

VariableId require_countable_loop(Context& context, const ir::Stmt& loop) {
  const ir::Module& module = context.module;
  const VariableId id = loop.init == StmtId::none ? VariableId::none : module[loop.init].variable;
  if (id == VariableId::none) {
    context.report_webgl(rules::loop_form, loop.location, "a `for` loop to declare one index");
    return id;
  }
  const ir::Variable& index = module[id];
  if (index.type.is_error()) return id;
  if ((index.type != int_type && index.type != float_type) ||
      !ir::starts_at_constant(module, index)) {
    context.report_webgl(rules::loop_form, index.location,
                         "a loop's index to be an `int` or a `float` that starts at a constant");
    return id;
  }

  const auto require = [&](ExprId part, auto has_form, std::string_view what) {
    if (part == ExprId::none) {
      context.report_webgl(rules::loop_form, loop.location, what);
    } else if (const Expr& expr = module[part];
               !expr.type.is_error() && !has_form(module, expr, id)) {
      context.report_webgl(rules::loop_form, expr.location, what);
    }
  };
  require(loop.value, ir::compares_with_constant,
          "a loop's condition to compare its index with a constant");
  require(loop.step, ir::steps_by_constant,
          "a loop's index to step by `++`, `--`, or `+=` or `-=` a constant");
  return id;
}

void require_loop_kind_allowed(Context& context, std::string_view keyword, Location location) {
  if (!context.has_appendix_a()) return;
  context.report_webgl(rules::loop_form, location,
                       fmt::format("a `for` loop in place of `{}`", keyword));
}

void require_simple_index(Context& context, const Expr& base, ExprId position) {
  const ir::Module& module = context.module;
  if (!ir::takes_any_index(module, base) &&
      !ir::is_constant_when_unrolled(module, position, context.loop_indices)) {
    context.report_webgl(rules::index_form, module[position].location);
  }
}

}  // namespace esslc::check
