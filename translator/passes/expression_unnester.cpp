#include "translator/passes/expression_unnester.h"

#include <algorithm>

#include "translator/ir/look_up.h"
#include "translator/ir/walk.h"
#include "translator/passes/build.h"

namespace esslc::passes {

using namespace ir;

namespace {

// Chromium's parser recurses 128 deep, for statements and brackets together, and later passes may
// add a bracket or two at each level.
constexpr unsigned most_bracket_depth = 24;

// Whether a left operand is written without brackets.
bool continues_chain(Op op, Op left) {
  const auto is_sum = [](Op each) { return each == Op::add || each == Op::subtract; };
  return is_access(op) || (op >= Op::add && left == op) || (is_sum(op) && is_sum(left));
}

// Whether a call's coordinates will be taken apart, and would be computed for each part.
bool repeats_coordinates(const Module& module, const Expr& call) {
  if (call.builtin() <= Builtin::texture_size) return false;
  const unsigned extra = extra_coordinates(sampler_traits(module[call.operand(0)].type.base()));
  const Expr& coordinates = module[call.operand(1)];
  return extra != 0 && !is_repeatable(module, coordinates) &&
         !is_spelled_in_parts(module, coordinates, extra);
}

// Whether computing it in vain does no harm, and costs little.
bool is_cheap(const Module& module, ExprId id) {
  return !module[id].has_side_effects && !any_node(module, id, [](const Expr& expr) {
    return expr.op == Op::call || (expr.op == Op::builtin && is_texture_function(expr.builtin()));
  });
}

bool is_write(Op op) { return is_assignment(op) || is_increment(op); }

}  // namespace

void ExpressionUnnester::compute(ExprId root) {
  start(root);
  lower(root);
}

void ExpressionUnnester::use(ExprId root, Use use) {
  start(root);
  deliver(root, use);
}

void ExpressionUnnester::declare(StmtId declaration) {
  const VariableId id = module_[declaration].variable;
  Variable& variable = module_[id];
  const ExprId value = variable.initialiser;
  if (value != ExprId::none && module_[value].op == Op::select && needs_branches(module_[value])) {
    variable.initialiser = ExprId::none;
    variable.is_written = has_made_variables_ = true;
    add(declaration);
    return use(value, {Use::Kind::assigned, id});
  }
  if (value != ExprId::none) compute(value);
  add(declaration);
}

std::span<const StmtId> ExpressionUnnester::take(std::size_t start) {
  taken_.clear();
  for (const StmtId id : std::span(statements_).subspan(start)) {
    if (id != StmtId::none) taken_.push_back(id);
  }
  statements_.resize(start);
  return taken_;
}

void ExpressionUnnester::start(ExprId root) {
  ++root_number_;
  writes_globals_ = false;
  note_writes(module_[root]);
}

void ExpressionUnnester::note_writes(const Expr& expr) {
  if (!expr.has_side_effects) return;
  writes_globals_ |= expr.op == Op::call && module_[expr.function()].has_side_effects;
  for (std::uint32_t i = 0; i < expr.operand_count; ++i) {
    note_writes(module_[expr.operand(i)]);
    if (!writes_operand(module_, expr, i)) continue;
    const VariableId written = module_.root_variable(expr.operand(i));
    writes_globals_ |= module_[written].is_global();
    written_in_[index_of(written)] = root_number_;
  }
}

// Whether it would give the same, and do nothing, at any later point in the whole expression.
bool ExpressionUnnester::is_stable(ExprId id) const {
  return !module_[id].has_side_effects && !any_node(module_, id, [&](const Expr& expr) {
    if (expr.op == Op::call) return writes_globals_;
    if (expr.op != Op::variable || index_of(expr.variable()) >= written_in_.size()) return false;
    const Variable& variable = module_[expr.variable()];
    if (variable.is_global()) {
      return writes_globals_ && variable.is_written && variable.storage != Storage::input;
    }
    return written_in_[index_of(expr.variable())] == root_number_;
  });
}

bool ExpressionUnnester::writes(ExprId id, VariableId variable) const {
  if (module_[variable].is_global()) return module_[id].has_side_effects;
  bool is_found = false;
  for_each_written(module_, id, [&](VariableId each) { is_found |= each == variable; });
  return is_found;
}

bool ExpressionUnnester::needs_branches(const Expr& select) const {
  if (select.has_side_effects || !(select.type.is_scalar() || select.type.is_vector())) return true;
  return !is_cheap(module_, select.operand(1)) || !is_cheap(module_, select.operand(2));
}

void ExpressionUnnester::deliver(ExprId id, Use use) {
  const Expr& expr = module_[id];
  const bool is_dropped = use.kind == Use::Kind::dropped;
  if (expr.op == Op::sequence) {
    deliver(expr.operand(0), {});
    deliver(expr.operand(1), use);
  } else if (expr.op == Op::select && (is_dropped ? expr.has_side_effects : needs_branches(expr))) {
    lower(expr.operand(0));
    const StmtId branch =
        make_if(module_, expr.operand(0), block_that_delivers(expr.operand(1), use));
    module_[branch].otherwise = block_that_delivers(expr.operand(2), use);
    module_[branch].location = expr.location;
    add(branch);
  } else if (is_dropped) {
    drop(id);
  } else {
    lower(id);
    if (use.kind == Use::Kind::returned) return add(make_return(module_, id));
    assign(module_.add_reference(use.variable), id);
  }
}

StmtId ExpressionUnnester::block_that_delivers(ExprId id, Use use) {
  const std::size_t start = size();
  deliver(id, use);
  return take_block(start);
}

void ExpressionUnnester::drop(ExprId id) {
  const Expr& expr = module_[id];
  if (expr.op == Op::call) return lower_call(id, 0, false);
  if (!expr.has_side_effects) return;
  if (expr.op == Op::assign && module_[expr.operand(0)].op == Op::variable &&
      module_[expr.operand(1)].op == Op::select) {
    return deliver(expr.operand(1), {Use::Kind::assigned, module_[expr.operand(0)].variable()});
  }
  if (is_write(expr.op)) return lower_write(id);
  if ((expr.op == Op::logical_and || expr.op == Op::logical_or) &&
      module_[expr.operand(1)].has_side_effects) {
    lower(expr.operand(0));
    const ExprId goes_on =
        expr.op == Op::logical_and ? expr.operand(0) : make_negation(module_, expr.operand(0));
    return add(make_if(module_, goes_on, block_that_delivers(expr.operand(1), {})));
  }
  for (const ExprId operand : expr.operands()) {
    if (module_[operand].has_side_effects) deliver(operand, {});
  }
}

// Overwrites the node with one that gives its value after the statements that this adds.
void ExpressionUnnester::lower(ExprId id, unsigned depth) {
  Expr& expr = module_[id];
  if (expr.operand_count == 0) return;
  if (depth >= most_bracket_depth && expr.type.is_basic()) {
    lower(id);
    return add(saved(id));
  }

  if (expr.op == Op::sequence) {
    deliver(expr.operand(0), {});
    expr = module_[expr.operand(1)];
    lower(id, depth);
    // As a constant, it would have its parent computed early, which may be refused.
    if (expr.is_constant) add(saved(id));
  } else if (expr.op == Op::select && needs_branches(expr)) {
    const VariableId result = make_temporary(expr.type, ExprId::none);
    add(make_declaration(module_, result));
    deliver(id, {Use::Kind::assigned, result});
    expr = module_[module_.add_reference(result)];
  } else if (expr.op == Op::logical_and || expr.op == Op::logical_or) {
    lower_short_circuit(expr, depth);
  } else if (is_write(expr.op)) {
    const bool gives_old_value = expr.op == Op::post_increment || expr.op == Op::post_decrement;
    pin_indices(expr.operand(0));
    const ExprId value = clone(module_, expr.operand(0));
    if (gives_old_value) add(saved(value));
    lower_write(module_.exprs.add(expr));
    expr = module_[value];
  } else if (expr.op == Op::call) {
    lower_call(id, depth, true);
  } else if (is_access(expr.op) && expr.has_side_effects &&
             module_.root_variable(id) != VariableId::none) {
    pin_indices(id);
  } else {
    lower_operands(expr, depth);
  }
}

// An operand is saved if statements come between it and its use, and could change its value.
void ExpressionUnnester::lower_operands(Expr& expr, unsigned depth,
                                        std::span<const CopyBack> copies) {
  const auto lower_operand = [&](std::uint32_t i) {
    const bool is_bare = i == 0 && continues_chain(expr.op, module_[expr.operand(0)].op);
    lower(expr.operand(i), is_bare ? depth : depth + 1);
    if (i == 1 && expr.op == Op::builtin && repeats_coordinates(module_, expr)) {
      add(saved(expr.operand(1)));
    }
  };
  if (!expr.has_side_effects) {
    for (std::uint32_t i = 0; i < expr.operand_count; ++i) {
      if (module_[expr.operand(i)].operand_count != 0) lower_operand(i);
    }
    return;
  }

  std::vector<std::size_t> rooms;  // in the list, after each operand's own statements
  std::size_t last_with_statements = 0;
  for (std::uint32_t i = 0; i < expr.operand_count; ++i) {
    const std::size_t start = size();
    if (!copies.empty() && copies.front().position == i) {
      stand_in_for(expr, copies.front());
      copies = copies.subspan(1);
    } else {
      lower_operand(i);
    }
    if (size() != start) last_with_statements = i;
    rooms.push_back(size());
    add(StmtId::none);
  }
  expr.has_side_effects = expr.op == Op::call && module_[expr.function()].has_side_effects;
  for (std::uint32_t i = 0; i < expr.operand_count; ++i) {
    if (i < last_with_statements && !writes_operand(module_, expr, i) &&
        !is_stable(expr.operand(i))) {
      statements_[rooms[i]] = saved(expr.operand(i));
    }
    expr.has_side_effects |= module_[expr.operand(i)].has_side_effects;
  }
  while (!rooms.empty() && size() > rooms.front() && statements_.back() == StmtId::none) {
    statements_.pop_back();
  }
}

void ExpressionUnnester::lower_short_circuit(Expr& expr, unsigned depth) {
  const ExprId left = expr.operand(0);
  const ExprId right = expr.operand(1);
  lower(left, continues_chain(expr.op, module_[left].op) ? depth : depth + 1);
  const std::size_t start = size();
  const bool may_go_first = !expr.has_side_effects && is_cheap(module_, right);
  lower(right, depth + 1);
  if (may_go_first || size() == start) {
    expr.has_side_effects = module_[left].has_side_effects || module_[right].has_side_effects;
    return;
  }
  const VariableId result = make_temporary(bool_type, left);
  assign(module_.add_reference(result), right);
  const StmtId body = take_block(start);
  add(make_declaration(module_, result));
  const ExprId so_far = module_.add_reference(result);
  add(make_if(module_, expr.op == Op::logical_and ? so_far : make_negation(module_, so_far), body));
  expr = module_[module_.add_reference(result)];
}

void ExpressionUnnester::lower_call(ExprId id, unsigned depth, bool needs_value) {
  Expr& call = module_[id];
  std::vector<CopyBack> copies;
  for (std::uint32_t i = 0; call.has_side_effects && i < call.operand_count; ++i) {
    if (writes_operand(module_, call, i) && !can_be_pointed_at(call, i)) {
      copies.push_back({i, call.operand(i)});
    }
  }
  lower_operands(call, depth, copies);
  const std::span<const ExprId> arguments = call.operands();
  if (!needs_value) {
    add(make_statement(module_, id));
  } else if (!copies.empty()) {
    add(saved(id));
  }
  for (const CopyBack& copy : copies) assign(copy.target, clone(module_, arguments[copy.position]));
}

// Whether the callee may work on the argument itself, as nothing could tell that from a copy.
bool ExpressionUnnester::can_be_pointed_at(const Expr& call, std::uint32_t position) const {
  const Expr& argument = module_[call.operand(position)];
  if (argument.op != Op::variable || module_[argument.variable()].is_global()) return false;
  for (std::uint32_t i = 0; i < call.operand_count; ++i) {
    if (i == position) continue;
    const bool is_alias = writes_operand(module_, call, i) &&
                          module_.root_variable(call.operand(i)) == argument.variable();
    if (is_alias || writes(call.operand(i), argument.variable())) return false;
  }
  return true;
}

void ExpressionUnnester::stand_in_for(Expr& call, const CopyBack& copy) {
  pin_indices(copy.target);
  const Variable& parameter = module_[module_[call.function()].parameters[copy.position]];
  const bool is_read = parameter.storage == Storage::parameter_inout;
  const VariableId temporary =
      make_temporary(parameter.type, is_read ? clone(module_, copy.target) : ExprId::none);
  add(make_declaration(module_, temporary));
  call.operand(copy.position) = module_.add_reference(temporary);
}

void ExpressionUnnester::lower_write(ExprId id) {
  const Expr& write = module_[id];
  pin_indices(write.operand(0));
  if (is_assignment(write.op)) {
    const ExprId value = write.operand(1);
    lower(value);
    // In `x += f()`, the target is read after the call.
    if (write.op == Op::compound_assign && writes(value, module_.root_variable(write.operand(0)))) {
      add(saved(value));
    }
  }
  add(make_statement(module_, id));
}

// Afterwards the chain from a variable names the same place for the rest of the whole expression.
void ExpressionUnnester::pin_indices(ExprId access) {
  Expr& step = module_[access];
  if (!is_access(step.op)) return;
  pin_indices(step.operand(0));
  step.has_side_effects = false;
  if (step.op != Op::index) return;
  lower(step.operand(1));
  if (!is_stable(step.operand(1))) add(saved(step.operand(1)));
}

VariableId ExpressionUnnester::make_temporary(Type type, ExprId initialiser) {
  has_made_variables_ = true;
  const VariableId id = make_variable(module_, module_.text(names_.make_numbered("tmp")), type,
                                      type.takes_precision() ? Precision::high : Precision::none);
  module_[id].initialiser = initialiser;
  return id;
}

// Moves the node into the declaration of a temporary, which this gives, and leaves a use of that.
StmtId ExpressionUnnester::saved(ExprId id) {
  Expr& expr = module_[id];
  const VariableId temporary = make_temporary(expr.type, module_.exprs.add(expr));
  module_[temporary].is_written = false;
  expr = module_[module_.add_reference(temporary)];
  return make_declaration(module_, temporary);
}

void ExpressionUnnester::assign(ExprId target, ExprId value) {
  add(make_statement(module_, make_assignment(module_, target, value)));
}

}  // namespace esslc::passes
