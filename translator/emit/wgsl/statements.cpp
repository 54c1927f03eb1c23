#include <string>
#include <utility>

#include "translator/emit/wgsl/printer.h"
#include "translator/ir/walk.h"

namespace esslc::wgsl {

using namespace ir;

namespace {

// WGSL promises this many levels of braces. Chromium counts statements as well as their braces.
constexpr unsigned most_nesting = 127;
// Chromium's parser has that limit for braces and brackets together. Past this level a plain block
// gets no braces, which leaves room for any expression.
constexpr unsigned most_nesting_of_blocks = 16;

// The statement, if the block has exactly one.
const Stmt* only_statement(const Module& module, StmtId block) {
  const std::span<const StmtId> list = module[block].statements;
  return list.size() == 1 ? &module[list[0]] : nullptr;
}

}  // namespace

void Printer::open_braces() {
  text_.space();
  text_.put('{');
  text_.end_line();
  ++indentation_;
}

void Printer::close_braces() {
  text_.indent(--indentation_);
  text_.put('}');
}

void Printer::nest(const Stmt& stmt) {
  if (stmt.location != Location::none) last_location_ = stmt.location;
  if (++nesting_ > most_nesting) [[unlikely]] {
    pass_limit(last_location_, most_nesting,
               "levels of nesting, where a statement and its braces are one each");
  }
}

bool Printer::braces(StmtId block) {
  nest(module_[block]);
  open_braces();
  const bool jumps = statements(module_[block].statements);
  close_braces();
  --nesting_;
  return jumps;
}

// Whether the block can do without its braces. If it is deep, its variables get names that let it.
bool Printer::dissolve(const Stmt& block) {
  for (const StmtId id : block.statements) {
    if (module_[id].kind != StmtKind::declaration) continue;
    if (nesting_ < most_nesting_of_blocks) return false;
    NameId& local = module_[module_[id].variable].name;
    local = fresh_.make_numbered(std::string(module_.text(local)) + '_');
  }
  return true;
}

// Leaves out what cannot be reached, of which a browser would warn, and the `break` of a case.
bool Printer::statements(std::span<const StmtId> list, bool is_case) {
  for (const StmtId id : list) {
    const Stmt& stmt = module_[id];
    if (stmt.kind == StmtKind::block && dissolve(stmt)) {
      if (statements(stmt.statements, is_case)) return true;
      continue;
    }
    has_continue_ |= stmt.kind == StmtKind::continue_loop;
    has_break_ |= stmt.kind == StmtKind::break_out;
    if ((is_case && stmt.kind == StmtKind::break_out) || statement(stmt)) return true;
  }
  return false;
}

bool Printer::statement(const Stmt& stmt) {
  const unsigned outer_nesting = nesting_;
  nest(stmt);
  text_.indent(indentation_);
  bool jumps = is_jump(stmt.kind) && stmt.kind != StmtKind::discard;
  switch (stmt.kind) {
    case StmtKind::block:
      text_.put('{');
      text_.end_line();
      ++indentation_;
      jumps = statements(stmt.statements);
      close_braces();
      break;
    case StmtKind::if_else: jumps = if_else(stmt); break;
    case StmtKind::for_loop: jumps = loop(stmt); break;
    case StmtKind::switch_on: jumps = switch_on(stmt); break;
    default: simple_statement(stmt); text_.put(';');
  }
  text_.end_line();
  nesting_ = outer_nesting;
  return jumps;
}

void Printer::simple_statement(const Stmt& stmt) {
  switch (stmt.kind) {
    case StmtKind::expression: return effect(stmt.value);
    case StmtKind::declaration: return variable(module_[stmt.variable]);
    case StmtKind::break_out: return text_.put("break");
    case StmtKind::continue_loop: return text_.put("continue");
    case StmtKind::discard: return text_.put("discard");
    default: break;
  }
  text_.put("return");
  if (stmt.value != ExprId::none) {
    text_.put(' ');
    expression(stmt.value);
  } else if (is_in_main_ && outputs_.type != NameId::none) {
    text_.put(' ');
    name(outputs_.instance);
  }
}

void Printer::effect(ExprId id) {
  const Expr& expr = module_[id];
  if (expr.op == Op::call) return call(expr);
  if (is_increment(expr.op)) {
    expression(expr.operand(0), Precedence::postfix);
    return text_.put(spelling_of(expr.op));
  }
  expression(expr.operand(0));
  text_.infix(spelling_of(expr.op, expr.compound_op()));
  expression(expr.operand(1));
}

bool Printer::if_else(const Stmt& stmt) {
  text_.put("if ");
  expression(stmt.value);
  const bool body_jumps = braces(stmt.body);
  if (stmt.otherwise == StmtId::none || module_[stmt.otherwise].statements.empty()) return false;
  text_.space();
  text_.put("else");
  const Stmt* only = only_statement(module_, stmt.otherwise);
  if (only == nullptr || only->kind != StmtKind::if_else) {
    return braces(stmt.otherwise) && body_jumps;
  }
  text_.put(' ');
  nest(*only);
  return if_else(*only) && body_jumps;
}

void Printer::loop_header(const Stmt& stmt) {
  if (stmt.init != StmtId::none || stmt.step != ExprId::none) {
    text_.lines("for (");
    if (stmt.init != StmtId::none) simple_statement(module_[stmt.init]);
    text_.put(';');
    if (stmt.value != ExprId::none) {
      text_.space();
      expression(stmt.value);
    }
    text_.put(';');
    if (stmt.step != ExprId::none) {
      text_.space();
      effect(stmt.step);
    }
    text_.put(')');
  } else if (stmt.value != ExprId::none) {
    text_.put("while ");
    expression(stmt.value);
  } else {
    text_.put("loop");
  }
}

bool Printer::loop(const Stmt& stmt) {
  const bool is_in_outer_loop = std::exchange(is_in_loop_, true);
  const bool has_outer_break = std::exchange(has_break_, false);
  const bool has_outer_continue = std::exchange(has_continue_, false);
  loop_header(stmt);
  nest(stmt);
  open_braces();
  const bool repeats = !statements(module_[stmt.body].statements) || has_continue_;
  if (repeats && stmt.otherwise != StmtId::none) continuing(module_[stmt.otherwise]);
  close_braces();
  const bool always_returns = !repeats && !has_break_ && stmt.value == ExprId::none;
  is_in_loop_ = is_in_outer_loop;
  has_break_ = has_outer_break;
  has_continue_ = has_outer_continue;
  return always_returns;
}

void Printer::continuing(const Stmt& block) {
  nest(block);
  text_.indent(indentation_);
  text_.put("continuing");
  open_braces();
  const std::span<const StmtId> list = block.statements;
  const Stmt& last = module_[list.back()];
  const Stmt* guarded =
      last.kind == StmtKind::if_else ? only_statement(module_, last.body) : nullptr;
  const bool has_exit = guarded != nullptr && guarded->kind == StmtKind::break_out;
  statements(list.first(list.size() - (has_exit ? 1 : 0)));
  if (has_exit) {
    text_.indent(indentation_);
    text_.put("break if ");
    expression(last.value);
    text_.lines(";\n");
  }
  close_braces();
  text_.end_line();
}

bool Printer::switch_on(const Stmt& stmt) {
  text_.put("switch ");
  expression(stmt.value);
  open_braces();
  nesting_ += 2;
  const bool has_outer_break = std::exchange(has_break_, false);
  bool has_default = false;
  bool all_cases_jump = true;
  for (std::span<const StmtId> rest = module_[stmt.body].statements; !rest.empty();) {
    const std::span<const StmtId> labels = take_run(module_, rest, true);
    text_.indent(indentation_);
    if (labels.size() > 1 || module_[labels[0]].kind == StmtKind::case_label) text_.put("case ");
    for (const StmtId id : labels) {
      if (id != labels.front()) text_.comma();
      if (module_[id].kind == StmtKind::case_label) {
        expression(module_[id].value);
      } else {
        text_.put("default");
        has_default = true;
      }
    }
    text_.put(':');
    open_braces();
    std::span<const StmtId> body = take_run(module_, rest, false);
    if (body.size() == 1 && module_[body[0]].kind == StmtKind::block) {
      body = module_[body[0]].statements;
    }
    all_cases_jump &= statements(body, true);
    close_braces();
    text_.end_line();
  }
  if (!has_default) {
    text_.indent(indentation_);
    text_.lines("default: {}\n");
  }
  close_braces();
  return !std::exchange(has_break_, has_outer_break) && has_default && all_cases_jump;
}

}  // namespace esslc::wgsl
