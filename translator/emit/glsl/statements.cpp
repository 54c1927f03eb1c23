#include "translator/emit/glsl/printer.h"
#include "translator/ir/walk.h"

namespace esslc::glsl {

using namespace ir;

namespace {

bool does_nothing(const Module& module, const Stmt& stmt) {
  if (stmt.kind == StmtKind::block) return stmt.statements.empty();
  return stmt.kind == StmtKind::expression && !module[stmt.value].has_side_effects &&
         module[stmt.value].op != Op::call;
}

// The statement, if the block has exactly one.
const Stmt* lone_statement(const Module& module, StmtId block) {
  const std::span<const StmtId> statements = module[block].statements;
  return statements.size() == 1 ? &module[statements[0]] : nullptr;
}

// Whether the statement is written as exactly one, which no `else` can attach to.
bool needs_no_braces(const Module& module, const Stmt& stmt) {
  if (stmt.kind != StmtKind::expression) return is_jump(stmt.kind);
  const Op op = module[stmt.value].op;
  return !does_nothing(module, stmt) && op != Op::sequence && op != Op::select;
}

}  // namespace

void Printer::begin_line(Location location) {
  if (options_.line_directives) [[unlikely]] {
    line_marker_.mark(text_, location);
  }
  text_.indent(depth_);
}

void Printer::braces(const Stmt& block) {
  text_.put('{');
  text_.end_line();
  ++depth_;
  for (const StmtId id : block.statements) statement(module_[id]);
  --depth_;
  text_.indent(depth_);
  text_.put('}');
}

void Printer::body(StmtId block) {
  if (text_.is_minified()) {
    const Stmt* lone = lone_statement(module_, block);
    if (lone != nullptr && needs_no_braces(module_, *lone)) {
      if (!text_.view().ends_with(')')) text_.put(' ');
      return statement(*lone);
    }
  }
  text_.space();
  braces(module_[block]);
}

void Printer::statement(const Stmt& stmt) {
  if (does_nothing(module_, stmt)) return;
  if (stmt.kind == StmtKind::expression) return expression_statement(stmt.value, stmt.location);

  begin_line(stmt.location);
  switch (stmt.kind) {
    case StmtKind::block: braces(stmt); break;
    case StmtKind::expression: break;
    case StmtKind::declaration:
      variable(module_[stmt.variable]);
      text_.put(';');
      break;
    case StmtKind::if_else: if_else(stmt); break;
    case StmtKind::for_loop: for_loop(stmt); break;
    case StmtKind::while_loop:
      condition("while", stmt.value);
      body(stmt.body);
      break;
    case StmtKind::do_loop:
      text_.put("do");
      body(stmt.body);
      text_.space();
      condition("while", stmt.value);
      text_.put(';');
      break;
    case StmtKind::switch_on: switch_on(stmt); break;
    case StmtKind::case_label:
      text_.word("case");
      expression(stmt.value);
      text_.put(':');
      break;
    case StmtKind::default_label: text_.put("default:"); break;
    case StmtKind::break_out: text_.put("break;"); break;
    case StmtKind::continue_loop: text_.put("continue;"); break;
    case StmtKind::discard: text_.put("discard;"); break;
    case StmtKind::return_from:
      text_.put("return");
      if (stmt.value != ExprId::none) {
        text_.put(' ');
        expression(stmt.value);
      }
      text_.put(';');
      break;
  }
  text_.end_line();
}

// WebGL 2 bans void from `,` and `?:`, so those become statements.
void Printer::expression_statement(ExprId value, Location location) {
  const Expr& expr = module_[value];
  if (expr.op == Op::sequence) {
    for (const ExprId step : expr.operands()) {
      statement({.kind = StmtKind::expression, .location = location, .value = step});
    }
    return;
  }
  begin_line(location);
  if (expr.op == Op::select && expr.type.is_void()) {
    condition("if", expr.operand(0));
    for (const std::uint32_t branch : {1, 2}) {
      text_.lines(branch == 1 ? " {\n" : " else {\n");
      ++depth_;
      expression_statement(expr.operand(branch), location);
      text_.indent(--depth_);
      text_.put('}');
    }
  } else {
    expression(value);
    text_.put(';');
  }
  text_.end_line();
}

void Printer::condition(std::string_view keyword, ExprId value) {
  text_.put(keyword);
  text_.space();
  text_.put('(');
  expression(value);
  text_.put(')');
}

void Printer::if_else(const Stmt& stmt) {
  condition("if", stmt.value);
  body(stmt.body);
  if (stmt.otherwise == StmtId::none) return;
  text_.space();
  text_.put("else");
  const Stmt* lone = lone_statement(module_, stmt.otherwise);
  if (lone == nullptr || lone->kind != StmtKind::if_else) return body(stmt.otherwise);
  text_.put(' ');
  if_else(*lone);
}

void Printer::for_loop(const Stmt& stmt) {
  text_.put("for");
  text_.space();
  text_.put('(');
  if (stmt.init != StmtId::none) {
    const Stmt& init = module_[stmt.init];
    if (init.kind == StmtKind::declaration) variable(module_[init.variable]);
    if (init.kind == StmtKind::expression) expression(init.value);
  }
  for (const ExprId part : {stmt.value, stmt.step}) {
    text_.put(';');
    if (part == ExprId::none) continue;
    text_.space();
    expression(part);
  }
  text_.put(')');
  body(stmt.body);
}

void Printer::switch_on(const Stmt& stmt) {
  condition("switch", stmt.value);
  text_.lines(" {\n");
  bool ends_with_label = false;
  for (const StmtId id : module_[stmt.body].statements) {
    const Stmt& each = module_[id];
    const unsigned indentation = is_label(each.kind) ? 1 : 2;
    const std::size_t size_before = text_.size();
    depth_ += indentation;
    statement(each);
    depth_ -= indentation;
    // A browser may drop such an `if`, and then finds the label without a statement.
    const bool may_vanish = each.kind == StmtKind::if_else && module_[each.value].is_constant;
    if (text_.size() != size_before && !may_vanish) ends_with_label = is_label(each.kind);
  }
  if (ends_with_label) {
    text_.indent(depth_ + 2);
    text_.lines("break;\n");
  }
  text_.indent(depth_);
  text_.put('}');
}

}  // namespace esslc::glsl
