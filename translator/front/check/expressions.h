#pragma once

#include "translator/front/check/context.h"
#include "translator/front/check/types.h"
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
// If `array` is an unsized gl_ClipDistance or gl_CullDistance, accepts this use of it, and makes
// the array at least `length` long.
void allow_unsized(Context& context, ExprId array, std::uint32_t length);
// Whether the node stands for `f().length()` or `gl_ClipDistance.length()`, which are not folded.
bool is_unfolded_length(const Expr& expr);

// initialisers.cpp
// Whether the expression may initialise a local constant. Besides folded constants, the browser
// accepts ones such as `f().length() + 1`, which only the running shader computes.
bool is_constant_at_run_time(const ir::Module& module, ExprId id);

// calls.cpp
ExprId call(Context& context, Identifier name, std::span<const ExprId> arguments);

// constructors.cpp
ExprId construct(Context& context, const TypeSpecifier& specifier,
                 std::span<const ExprId> arguments);

// `{a, b}`, of GL_ARB_shading_language_420pack.
ExprId initialiser_list(Context& context, const TypeSpecifier& specifier,
                        std::span<const ExprId> parts);
// Of an element, a field, a column or a component. The error type if there is none.
Type type_of_part(const ir::Module& module, Type whole, std::size_t index);

inline Precision highest(Precision a, Precision b) { return a > b ? a : b; }

// The browser assumes that every call of a user function has side effects.
inline bool browser_sees_side_effects(const ir::Module& module, ExprId id) {
  return module[id].has_side_effects ||
         ir::any_node(module, id, [](const Expr& expr) { return expr.op == Op::call; });
}

}  // namespace esslc::check
