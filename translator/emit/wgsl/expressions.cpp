#include "translator/emit/wgsl/printer.h"

namespace esslc::wgsl {

using namespace ir;

namespace {

// Whether it only combines bools that are at hand.
bool is_plain_logic(const Module& module, const Expr& expr) {
  if (expr.op != Op::logical_not && expr.op != Op::logical_and && expr.op != Op::logical_or) {
    return expr.op == Op::variable;
  }
  return std::ranges::all_of(expr.operands(),
                             [&](ExprId id) { return is_plain_logic(module, module[id]); });
}

// WGSL has operators for ESSL's functions that compare vectors, and none for `^^`.
// `&&` and `||` compile to branches, so where nothing is worth skipping it writes `&` and `|`.
Op operator_of(const Module& module, const Expr& expr) {
  if ((expr.op == Op::logical_and || expr.op == Op::logical_or) && is_plain_logic(module, expr)) {
    return expr.op == Op::logical_and ? Op::bit_and : Op::bit_or;
  }
  if (expr.op != Op::builtin) return expr.op == Op::logical_xor ? Op::not_equal : expr.op;
  switch (expr.builtin()) {
    case Builtin::less_than: return Op::less;
    case Builtin::less_than_equal: return Op::less_equal;
    case Builtin::greater_than: return Op::greater;
    case Builtin::greater_than_equal: return Op::greater_equal;
    case Builtin::equal: return Op::equal;
    case Builtin::not_equal: return Op::not_equal;
    case Builtin::logical_not: return Op::logical_not;
    default: return Op::builtin;
  }
}

// How tightly an operator binds, and what it asks of its right operand.
struct Tightness {
  Precedence own;
  Precedence of_operand;
};

constexpr Tightness tightness_of(Op op) {
  if (op < Op::add) return {Precedence::prefix, Precedence::prefix};
  if (op <= Op::subtract) return {Precedence::sum, Precedence::product};
  if (op <= Op::remainder) return {Precedence::product, Precedence::prefix};
  if (op <= Op::bit_or) return {Precedence::any, Precedence::prefix};
  if (op <= Op::not_equal) return {Precedence::relation, Precedence::sum};
  return {Precedence::any, Precedence::relation};
}

}  // namespace

void Printer::expression(ExprId id, Precedence context) {
  const Expr& expr = module_[id];
  const Op op = operator_of(module_, expr);
  switch (op) {
    case Op::constant: return constant(expr.type, expr.values);
    case Op::variable: return reference(expr.variable(), context);
    case Op::field:
    case Op::swizzle:
    case Op::index: return access(expr);
    case Op::construct: type_name(expr.type); return arguments(expr.operands());
    case Op::call: return call(expr);
    case Op::builtin: return builtin_call(expr);
    case Op::level_count:
      text_.put("i32(textureNumLevels(");
      texture(expr.operand(0), false);
      return text_.put("))");
    case Op::select: {
      const ExprId reordered[] = {expr.operand(2), expr.operand(1), expr.operand(0)};
      text_.put("select");
      return arguments(reordered);
    }
    default: return operation(expr, op, context);
  }
}

void Printer::reference(VariableId id, Precedence context) {
  const Variable& named = module_[id];
  if (named.storage <= Storage::parameter_in) return name(named.name);
  if (is_pointer(named)) {
    // After `/`, a star would open a comment.
    const bool has_brackets = context == Precedence::postfix || text_.view().ends_with('/');
    text_.put(has_brackets ? "(*" : "*");
    name(named.name);
    if (has_brackets) text_.put(')');
    return;
  }

  Spelling& spelling = spellings_[index_of(id)];
  spelling.is_used = true;
  if (spelling.owner == NameId::none) return name(named.name);
  if (!is_in_main_ && named.storage != Storage::uniform) {
    (named.storage == Storage::input ? inputs_ : outputs_).is_used_outside_main = true;
  }
  if (is_counter(named)) text_.put("i32(");
  name(spelling.owner);
  text_.put('.');
  member_name(named.name);
  if (is_counter(named)) text_.put(')');
}

void Printer::access(const Expr& expr) {
  const Expr& whole = module_[expr.operand(0)];
  if (module_.is_block(whole.type)) {
    name(resource_of(whole));
  } else {
    expression(expr.operand(0), Precedence::postfix);
  }
  if (expr.op == Op::index) {
    text_.put('[');
    expression(expr.operand(1));
    return text_.put(']');
  }
  text_.put('.');
  if (expr.op == Op::field) {
    return member_name(module_[whole.type.structure()].fields[expr.field_index()].name);
  }
  for (unsigned i = 0; i < expr.type.rows(); ++i) text_.put("xyzw"[expr.swizzle_component(i)]);
}

void Printer::operation(const Expr& expr, Op op, Precedence context) {
  const auto [own, of_operand] = tightness_of(op);
  if (own < context) text_.put('(');
  if (own == Precedence::prefix) {
    text_.prefix(spelling_of(op));
    expression(expr.operand(0), own);
  } else {
    // `a - b + c` and `a & b & c` need no brackets. `a & b | c` and `a << b << c` do.
    const bool chains =
        own >= Precedence::sum || (own == Precedence::any && op >= Op::bit_and &&
                                   operator_of(module_, module_[expr.operand(0)]) == op);
    expression(expr.operand(0), chains ? own : of_operand);
    text_.infix(spelling_of(op));
    expression(expr.operand(1), of_operand);
  }
  if (own < context) text_.put(')');
}

void Printer::arguments(std::span<const ExprId> list) {
  text_.put('(');
  for (const ExprId id : list) {
    argument(id, id == list.back());
    if (id != list.back()) text_.comma();
  }
  text_.put(')');
}

// Without brackets, `f(a < b, c > d)` would be read as the template `a<b, c>`.
void Printer::argument(ExprId id, bool is_last) {
  const Op op = operator_of(module_, module_[id]);
  const bool may_open_template = op == Op::less || op == Op::logical_and || op == Op::logical_or;
  expression(id, may_open_template && !is_last ? Precedence::sum : Precedence::any);
}

void Printer::call(const Expr& expr) {
  const Function& callee = module_[expr.function()];
  name(callee.name);
  text_.put('(');
  for (std::uint32_t i = 0; i < expr.operand_count; ++i) {
    const Expr& operand = module_[expr.operand(i)];
    const bool is_last = i + 1 == expr.operand_count;
    if (is_pointer(module_[callee.parameters[i]])) {
      if (!is_pointer(module_[operand.variable()])) text_.put('&');
      name(module_[operand.variable()].name);
    } else if (operand.type.holds_sampler()) {
      texture(expr.operand(i), needs_sampler(operand.type));
    } else {
      argument(expr.operand(i), is_last);
    }
    if (!is_last) text_.comma();
  }
  text_.put(')');
}

void Printer::texture(ExprId sampler, bool with_sampler) {
  const NameId id = resource_of(module_[sampler]);
  name(id);
  if (!with_sampler) return;
  text_.comma();
  name(sampler_for(id));
}

}  // namespace esslc::wgsl
