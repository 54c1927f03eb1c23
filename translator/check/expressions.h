#pragma once

#include "translator/check/context.h"
#include "translator/check/types.h"
#include "translator/ir/walk.h"

// A `Location` is that of the operator.
namespace esslc::check {

// operators.cpp
ExprId unary_plus(Context& context, ExprId operand, Location location);
ExprId unary(Context& context, Op op, ExprId operand, Location location);
ExprId binary(Context& context, Op op, ExprId left, ExprId right, Location location);
// `op` is `assign`, or the operator of a compound assignment.
ExprId assignment(Context& context, Op op, ExprId target, ExprId value, Location location);
ExprId select(Context& context, ExprId condition, ExprId if_true, ExprId if_false,
              Location location);
ExprId sequence(Context& context, ExprId first, ExprId second, Location location);
// Whether this version can assign or compare whole values of the type. Reports it if not.
bool require_copyable(Context& context, Type type, std::string_view op, Location location);

// access.cpp
ExprId index(Context& context, ExprId base, ExprId position, Location location);
ExprId field(Context& context, ExprId base, Identifier name);
ExprId method_call(Context& context, ExprId base, Identifier name);
// Notes that `target` is written, or reports that it cannot be.
void require_assignable(Context& context, ExprId target);
// If it is a distance array without a size, lets this use of it pass, and makes it that long.
void allow_unsized(Context& context, ExprId array, std::uint32_t length);
// Whether it stands for `f().length()` or `gl_ClipDistance.length()`, which are not folded.
bool is_late_length(const Expr& expr);

// initialisers.cpp
// Whether it is a constant, or one such as `f().length() + 1`, which may initialise a local
// constant though only the running shader computes it.
bool is_late_constant(const ir::Module& module, ExprId id);

// calls.cpp
ExprId call(Context& context, Identifier name, std::span<const ExprId> arguments);

// constructors.cpp
ExprId construct(Context& context, const TypeSpecifier& specifier,
                 std::span<const ExprId> arguments);

inline Precision highest(Precision a, Precision b) { return a > b ? a : b; }

// Whether the browser sees side effects. It takes every call to have them.
inline bool may_act(const ir::Module& module, ExprId id) {
  return module[id].has_side_effects ||
         ir::any_node(module, id, [](const Expr& expr) { return expr.op == Op::call; });
}

}  // namespace esslc::check
