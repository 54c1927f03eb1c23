// Structured control flow. What follows a jump is left out.

#include <utility>

#include "translator/emit/spirv/writer.h"
#include "translator/ir/walk.h"

namespace esslc::spirv {
namespace {

using ir::ExprId;
using ir::StmtId;
using ir::StmtKind;

constexpr Word most_cases = 16383;

}  // namespace

void Writer::write(StmtId id) {
  if (id == StmtId::none || !is_reachable()) return;
  const ir::Stmt& stmt = (*module_)[id];
  if (stmt.kind != StmtKind::block) mark_line(body_, stmt.location);
  switch (stmt.kind) {
    case StmtKind::block:
      for (const StmtId inner : stmt.statements) write(inner);
      return;
    case StmtKind::expression: return evaluate_for_effect(stmt.value);
    case StmtKind::declaration: return write_declaration(stmt.variable);
    case StmtKind::if_else: return write_if(stmt);
    case StmtKind::for_loop:
    case StmtKind::while_loop:
    case StmtKind::do_loop: return write_loop(stmt);
    case StmtKind::switch_on: return write_switch(stmt);
    case StmtKind::break_out: return branch(*break_);
    case StmtKind::continue_loop: return branch(*continue_);
    case StmtKind::return_from: return write_return(stmt);
    case StmtKind::discard: return write_discard();
    case StmtKind::case_label:
    case StmtKind::default_label: return;
  }
}

void Writer::write_declaration(ir::VariableId id) {
  const ir::Variable& variable = (*module_)[id];
  if (variable.initialiser == ExprId::none || variable.values != nullptr) return;
  const Id value = evaluate(variable.initialiser);
  // Where the value never changes it needs no variable, and can have the name itself.
  if (value == unnamed_result_ && !needs_variable(variable)) {
    builder_.name(std::exchange(unnamed_result_, Id::none), module_->text(variable.name));
    declared_[index_of(id)] = {value};
    return;
  }
  body_.add(Opcode::Store, place_of(id).base, value);
}

void Writer::write_if(const ir::Stmt& stmt) {
  const Id condition = evaluate(stmt.value);
  const bool has_else = stmt.otherwise != StmtId::none;
  const Id then = builder_.new_id();
  Jump merge{builder_.new_id(), !has_else};
  const Id otherwise = has_else ? builder_.new_id() : merge.label;
  body_.add(Opcode::SelectionMerge, merge.label, no_control);
  body_.add(Opcode::BranchConditional, condition, then, otherwise);

  begin_block(then);
  write(stmt.body);
  branch(merge);
  if (has_else) {
    begin_block(otherwise);
    write(stmt.otherwise);
    branch(merge);
  }
  begin_block(merge);
}

void Writer::write_loop(const ir::Stmt& stmt) {
  write(stmt.init);
  const Id header = builder_.new_id();
  const Id first = builder_.new_id();
  Jump next{builder_.new_id()};
  Jump merge{builder_.new_id()};
  const auto test = [&](Id if_true) {
    mark_line(body_, (*module_)[stmt.value].location);
    body_.add(Opcode::BranchConditional, evaluate(stmt.value), if_true, merge.label);
    merge.is_reached = true;
  };

  branch(header);
  begin_block(header);
  body_.add(Opcode::LoopMerge, merge.label, next.label, no_control);
  branch(first);
  begin_block(first);
  if (stmt.kind != StmtKind::do_loop && stmt.value != ExprId::none) {
    const Id inside = builder_.new_id();
    test(inside);
    begin_block(inside);
  }

  Jump* const outer_break = std::exchange(break_, &merge);
  Jump* const outer_continue = std::exchange(continue_, &next);
  write(stmt.body);
  break_ = outer_break;
  continue_ = outer_continue;
  branch(next);

  // This block must lead back to the header, even if nothing leads to it.
  begin_block(next.label);
  if (next.is_reached && stmt.kind == StmtKind::do_loop) {
    test(header);
  } else {
    if (next.is_reached && stmt.step != ExprId::none) {
      mark_line(body_, (*module_)[stmt.step].location);
      evaluate_for_effect(stmt.step);
    }
    branch(header);
  }
  begin_block(merge);
}

void Writer::write_switch(const ir::Stmt& stmt) {
  const Id selector = evaluate(stmt.value);
  const std::span<const StmtId> statements = (*module_)[stmt.body].statements;
  const auto starts_block = [&](std::size_t i) {
    return is_label((*module_)[statements[i]].kind) &&
           (i == 0 || !is_label((*module_)[statements[i - 1]].kind));
  };

  // The blocks have consecutive ids, after that of the merge.
  Jump merge{builder_.new_id()};
  Id block = merge.label;
  Id fallback = merge.label;
  for (std::size_t i = 0; i < statements.size(); ++i) {
    const ir::Stmt& label = (*module_)[statements[i]];
    if (starts_block(i)) block = builder_.new_id();
    if (label.kind == StmtKind::default_label) fallback = block;
    if (label.kind != StmtKind::case_label) continue;
    push(Id{(*module_)[label.value].values->bits});
    push(block);
  }
  if (operands_.size() / 2 > most_cases) throw OverLimit{"cases in a switch", most_cases};
  merge.is_reached = fallback == merge.label;
  body_.add(Opcode::SelectionMerge, merge.label, no_control);
  body_.add_list(Opcode::Switch, operands_, selector, fallback);
  operands_.clear();
  label_ = Id::none;

  Jump* const outer_break = std::exchange(break_, &merge);
  block = merge.label;
  for (std::size_t i = 0; i < statements.size(); ++i) {
    if (starts_block(i)) {
      block = block + 1;
      branch(block);
      begin_block(block);
    }
    write(statements[i]);
  }
  break_ = outer_break;
  branch(merge);
  begin_block(merge);
}

void Writer::write_return(const ir::Stmt& stmt) {
  if (function_->return_type.is_void()) {
    if (stmt.value != ExprId::none) evaluate_for_effect(stmt.value);
    body_.add(Opcode::Return);
  } else {
    body_.add(Opcode::ReturnValue, stmt.value != ExprId::none
                                       ? evaluate(stmt.value)
                                       : types_.zero(function_->return_type));
  }
  label_ = Id::none;
}

void Writer::write_discard() {
  if (target_->has(Convention::discard_continues)) {
    return body_.add(Opcode::DemoteToHelperInvocation);
  }
  body_.add(Opcode::Kill);
  label_ = Id::none;
}

void Writer::begin_block(Id label) {
  body_.add(Opcode::Label, label);
  label_ = label;
}

void Writer::begin_block(const Jump& jump) {
  begin_block(jump.label);
  if (jump.is_reached) return;
  body_.add(Opcode::Unreachable);
  label_ = Id::none;
}

void Writer::branch(Id label) {
  if (is_reachable()) body_.add(Opcode::Branch, label);
  label_ = Id::none;
}

void Writer::branch(Jump& jump) {
  jump.is_reached |= is_reachable();
  branch(jump.label);
}

}  // namespace esslc::spirv
