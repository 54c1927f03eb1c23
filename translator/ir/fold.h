#pragma once

#include <span>

#include "translator/ir/module.h"

namespace esslc::ir {

// Where the language leaves a result undefined, folding gives the browser's value and says so.
enum class Folded : std::uint8_t { defined, undefined };

// Each computes a node of `type` from constant operands, into `result`.
Folded fold_operator(const Module& module, Op op, Type type, std::span<const ExprId> operands,
                     std::span<Scalar> result);
Folded fold_constructor(const Module& module, Type type, std::span<const ExprId> operands,
                        std::span<Scalar> result);
Folded fold_builtin(const Module& module, Builtin builtin, std::span<const ExprId> operands,
                    std::span<Scalar> result);

// Not those that read a texture or neighbouring fragments, or write an argument.
constexpr bool is_foldable(Builtin builtin) {
  return builtin < Builtin::dfdx && builtin != Builtin::modf;
}

// A scalar stands for each component of the vector beside it.
inline Scalar component_of(const Expr& constant, std::size_t index) {
  return constant.values[constant.type.rows() == 1 ? 0 : index];
}

// `op` is one from `less` to `not_equal`.
bool compare(Op op, Base base, Scalar left, Scalar right);

}  // namespace esslc::ir
