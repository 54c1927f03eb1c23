#include "translator/emit/glsl/printer.h"

namespace esslc::glsl {

using namespace ir;

namespace {

constexpr Precedence precedence_of(Op op) {
  switch (op) {
    case Op::negate:
    case Op::logical_not:
    case Op::bit_not:
    case Op::pre_increment:
    case Op::pre_decrement: return Precedence::prefix;
    case Op::multiply:
    case Op::divide:
    case Op::remainder: return Precedence::product;
    case Op::add:
    case Op::subtract: return Precedence::sum;
    case Op::shift_left:
    case Op::shift_right: return Precedence::shift;
    case Op::less:
    case Op::greater:
    case Op::less_equal:
    case Op::greater_equal: return Precedence::relation;
    case Op::equal:
    case Op::not_equal: return Precedence::equality;
    case Op::bit_and: return Precedence::bit_and;
    case Op::bit_xor: return Precedence::bit_xor;
    case Op::bit_or: return Precedence::bit_or;
    case Op::logical_and: return Precedence::logical_and;
    case Op::logical_xor: return Precedence::logical_xor;
    case Op::logical_or: return Precedence::logical_or;
    case Op::select: return Precedence::select;
    case Op::assign:
    case Op::compound_assign: return Precedence::assignment;
    case Op::sequence: return Precedence::sequence;
    // A negative literal too: nothing that binds tighter than its sign applies to a scalar.
    default: return Precedence::postfix;
  }
}

constexpr Precedence tighter(Precedence precedence) {
  return static_cast<Precedence>(index_of(precedence) + 1);
}

}  // namespace

void Printer::expression(ExprId id, Precedence context) {
  const Expr& expr = module_[id];
  if (expr.op == Op::variable) return variable_name(module_[expr.variable()], expr.location);
  if (expr.op == Op::constant) return constant(expr.type, expr.values);

  const Precedence own = precedence_of(expr.op);
  if (own >= context) return operation(expr, own);
  text_.put('(');
  operation(expr, own);
  text_.put(')');
}

void Printer::operation(const Expr& expr, Precedence own) {
  switch (expr.op) {
    case Op::field: return field(expr);
    case Op::swizzle:
      expression(expr.operand(0), own);
      text_.put('.');
      for (unsigned i = 0; i < expr.type.rows(); ++i) text_.put("xyzw"[expr.swizzle_component(i)]);
      return;
    case Op::index:
      expression(expr.operand(0), own);
      text_.put('[');
      expression(expr.operand(1));
      return text_.put(']');
    case Op::construct: constructor_name(expr.type); return arguments(expr);
    case Op::call:
      text_.put(module_.names()[module_[expr.function()].name]);
      return arguments(expr);
    case Op::builtin: return builtin_call(expr);
    case Op::negate:
    case Op::logical_not:
    case Op::bit_not:
    case Op::pre_increment:
    case Op::pre_decrement:
      text_.prefix(spelling_of(expr.op));
      return expression(expr.operand(0), own);
    case Op::post_increment:
    case Op::post_decrement:
      expression(expr.operand(0), own);
      return text_.put(spelling_of(expr.op));
    case Op::select:
      uses_int_precision_ |= expr.type.holds_integer();
      expression(expr.operand(0), tighter(own));
      text_.infix("?");
      operand(expr, 1, own);
      text_.infix(":");
      return operand(expr, 2, own);
    case Op::sequence: return sequence(expr);
    default:
      operand(expr, 0, own);
      text_.infix(spelling_of(expr.op, expr.compound_op()));
      return operand(expr, 1, own == Precedence::assignment ? own : tighter(own));
  }
}

void Printer::operand(const Expr& parent, std::uint32_t index, Precedence context) {
  const ExprId id = parent.operand(index);
  if (dialect_.is_es) {
    const Expr& expr = module_[id];
    if (expr.op == Op::constant && expr.precision != Precision::none &&
        raises_precision(parent, expr)) [[unlikely]] {
      return constant_name(add_named_constant({expr.type, expr.precision, expr.values}));
    }
  }
  expression(id, context);
}

void Printer::arguments(const Expr& call) {
  const bool converts = text_.is_minified() && call.op == Op::construct && call.type.is_basic();
  text_.put('(');
  for (std::uint32_t i = 0; i < call.operand_count; ++i) {
    if (i != 0) text_.comma();
    if (converts) [[unlikely]] {
      const Expr& argument = module_[call.operand(i)];
      // An int that comes from a bool or from `?:` may have no precision but the default.
      uses_int_precision_ |= call.type.holds_integer() && argument.type.base() == Base::boolean;
      if (argument.op == Op::constant && argument.type == Type::scalar(call.type.base())) {
        component(call.type.base(), *argument.values);
        continue;
      }
    }
    operand(call, i, Precedence::assignment);
  }
  text_.put(')');
}

void Printer::field(const Expr& access) {
  const Expr& whole = module_[access.operand(0)];
  // The members of a block without an instance name stand at global scope.
  if (whole.op != Op::variable || module_[whole.variable()].name != NameId::none) {
    expression(access.operand(0), Precedence::postfix);
    text_.put('.');
  }
  text_.put(module_.names()[module_[whole.type.structure()].fields[access.field_index()].name]);
}

void Printer::sequence(const Expr& expr) {
  const Type first = module_[expr.operand(0)].type;
  // This is `f().length()`. WebGL 2 bans an array beside a comma, but not its length.
  const bool takes_length = first.is_array() && dialect_.version == 300;
  expression(expr.operand(0), takes_length ? Precedence::postfix : Precedence::sequence);
  if (takes_length) text_.put(".length()");
  text_.comma();
  expression(expr.operand(1));
}

}  // namespace esslc::glsl
