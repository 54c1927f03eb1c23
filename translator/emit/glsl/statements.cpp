#include <algorithm>
#include <utility>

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

// Commas make a browser's tree deeper, and it allows 256 levels.
constexpr std::size_t max_joined_steps = 32;
constexpr unsigned max_depth_beside_comma = 128;

// WebGL 2 bans void and arrays there.
bool can_stand_by_comma(const Module& module, ExprId id) {
  if (id == ExprId::none) return false;
  const Expr& expr = module[id];
  return expr.type.is_basic() && expr.depth <= max_depth_beside_comma;
}

bool is_step(const Module& module, const Stmt& stmt) {
  return stmt.kind == StmtKind::expression && !does_nothing(module, stmt) &&
         can_stand_by_comma(module, stmt.value);
}

// Whether an `else` after the statement might attach to an `if` within it.
bool ends_with_open_if(const Module& module, const Stmt& stmt) {
  if (stmt.kind == StmtKind::if_else && stmt.otherwise == StmtId::none) return true;
  const bool ends_with_body = stmt.kind >= StmtKind::if_else && stmt.kind <= StmtKind::while_loop;
  if (!ends_with_body) return false;
  const List<StmtId>& list =
      module[stmt.kind == StmtKind::if_else ? stmt.otherwise : stmt.body].statements;
  return !list.empty() && ends_with_open_if(module, module[list.back()]);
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
  statements(block.statements);
  --depth_;
  text_.indent(depth_);
  text_.put('}');
}

void Printer::statements(std::span<const StmtId> list) {
  if (!text_.is_minified()) {
    for (const StmtId id : list) statement(module_[id]);
    return;
  }
  const Variable* open = nullptr;
  for (const StmtId id : list) {
    const Stmt& stmt = module_[id];
    const Variable* declared =
        stmt.kind == StmtKind::declaration ? &module_[stmt.variable] : nullptr;
    if (open != nullptr && declared != nullptr && shares_specifier(*open, *declared)) {
      continue_declaration(*declared);
    } else {
      statement(stmt);
    }
    open = declared;
  }
}

void Printer::body(StmtId block, bool precedes_else) {
  if (!text_.is_minified() || !fits_one_statement(block, precedes_else)) {
    text_.space();
    return braces(module_[block]);
  }
  const std::span<const StmtId> list = module_[block].statements;
  if (list.empty()) return text_.put(';');
  if (!text_.view().ends_with(')')) text_.put(' ');
  leading_steps_ = list.first(list.size() - 1);
  ++depth_;
  statement(module_[list.back()]);
  --depth_;
}

// Whether a block can do without braces, once commas join its statements: `a = 1, b = 2;`,
// `return a = 1, b;` or `if (a = 1, b) c();`.
bool Printer::fits_one_statement(StmtId block, bool precedes_else) const {
  const std::span<const StmtId> list = module_[block].statements;
  if (list.empty()) return true;
  const Stmt& last = module_[list.back()];
  if (last.kind == StmtKind::declaration || does_nothing(module_, last)) return false;
  if (last.kind == StmtKind::expression && module_[last.value].op == Op::sequence) return false;
  if (precedes_else && ends_with_open_if(module_, last)) return false;
  if (list.size() == 1) return true;

  const bool takes_steps = last.kind == StmtKind::expression ||
                           last.kind == StmtKind::return_from || last.kind == StmtKind::if_else;
  return takes_steps && can_stand_by_comma(module_, last.value) &&
         list.size() <= max_joined_steps && depth_ <= max_joined_steps &&
         !options_.line_directives &&
         std::ranges::all_of(list.first(list.size() - 1),
                             [&](StmtId id) { return is_step(module_, module_[id]); });
}

void Printer::leading_steps() {
  for (const StmtId id : std::exchange(leading_steps_, {})) {
    expression(module_[id].value);
    text_.comma();
  }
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
        const std::size_t space = text_.size();
        text_.put(' ');
        leading_steps();
        expression(stmt.value);
        text_.drop_needless_space(space);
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
    leading_steps();
    expression(value);
    text_.put(';');
  }
  text_.end_line();
}

void Printer::condition(std::string_view keyword, ExprId value) {
  text_.put(keyword);
  text_.space();
  text_.put('(');
  leading_steps();
  expression(value);
  text_.put(')');
}

void Printer::if_else(const Stmt& stmt) {
  condition("if", stmt.value);
  body(stmt.body, stmt.otherwise != StmtId::none);
  if (stmt.otherwise == StmtId::none) return;
  text_.space();
  text_.put("else");
  const Stmt* lone = lone_statement(module_, stmt.otherwise);
  if (lone == nullptr || lone->kind != StmtKind::if_else) return body(stmt.otherwise);
  text_.put(' ');
  // The chain nests, though it is not indented so.
  const unsigned nesting = text_.is_minified() ? 1 : 0;
  depth_ += nesting;
  if_else(*lone);
  depth_ -= nesting;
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
