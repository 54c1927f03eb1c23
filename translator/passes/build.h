#pragma once

// Short ways for a pass to make nodes, which get no location of their own, and to place them.

#include <span>
#include <string>
#include <string_view>

#include "translator/ir/module.h"

namespace esslc::passes {

ir::ExprId make_int(ir::Module& module, std::uint32_t value);
ir::ExprId make_index(ir::Module& module, ir::ExprId whole, ir::ExprId index);
ir::ExprId make_field(ir::Module& module, ir::ExprId whole, std::uint32_t field);
ir::ExprId make_conversion(ir::Module& module, Type type, ir::ExprId value);
ir::ExprId make_comparison(ir::Module& module, ir::Op op, ir::ExprId left, ir::ExprId right);
// `!condition`, or something shorter that means the same.
ir::ExprId make_negation(ir::Module& module, ir::ExprId condition);
// `value`, or a vector of it if it is a scalar and `rows` is more than 1.
ir::ExprId make_splat(ir::Module& module, ir::ExprId value, unsigned rows);
// Each two bits of `components` pick one, from the lowest.
ir::ExprId make_swizzle(ir::Module& module, ir::ExprId vector, unsigned rows,
                        std::uint32_t components);
// `rows` components in a row. It is the vector or scalar itself if that has no others.
ir::ExprId make_slice(ir::Module& module, ir::ExprId vector, unsigned first, unsigned rows);
ir::ExprId make_assignment(ir::Module& module, ir::ExprId target, ir::ExprId value);
ir::ExprId make_call(ir::Module& module, ir::FunctionId callee,
                     std::span<const ir::ExprId> arguments);
// Joins them by commas, in a balanced tree, so that a long list is not deep.
ir::ExprId make_sequence(ir::Module& module, std::span<const ir::ExprId> steps);
// Joins them by `&&` or `||`: from left to right if they are few, else in a balanced tree.
ir::ExprId make_chain(ir::Module& module, ir::Op op, std::span<const ir::ExprId> tests);
ir::ExprId clone(ir::Module& module, ir::ExprId id);
// Gives a call another list of arguments, which has the same side effects as the old.
void set_operands(ir::Module& module, ir::Expr& call, std::span<const ir::ExprId> operands);
// Turns `a += b` into `a = a + b`. Naming `a` must have no side effects.
void expand_compound_assignment(ir::Module& module, ir::Expr& assignment);

// Makes zeros of any type. They share their memory, as a type may be a large array.
class Zeros {
 public:
  explicit Zeros(ir::Module& module) : module_(module) {}
  ir::ExprId of(Type type);

 private:
  ir::Module& module_;
  std::span<ir::Scalar> values_;
};

ir::StmtId make_statement(ir::Module& module, ir::ExprId value);
ir::StmtId make_declaration(ir::Module& module, ir::VariableId variable);
ir::StmtId make_return(ir::Module& module, ir::ExprId value);
// `body` is a block.
ir::StmtId make_if(ir::Module& module, ir::ExprId condition, ir::StmtId body);
// `for (int index = 0; index < count; ++index) body`, where `body` is a block.
ir::StmtId make_loop(ir::Module& module, ir::VariableId index, std::uint32_t count,
                     ir::StmtId body);
// `{ return value; }`, or for a void value `{ value; return; }`.
ir::StmtId make_returning_block(ir::Module& module, ir::ExprId value);

// For a parameter that a pass adds or has to name.
std::string parameter_name(std::size_t position);

// Makes a variable that is already marked as active. The caller declares it.
ir::VariableId make_variable(ir::Module& module, std::string_view name, Type type,
                             Precision precision, ir::Storage storage = ir::Storage::local);
// The built-in output, which is added if the shader lacks it, and is active from now on.
ir::VariableId use_builtin_output(ir::Module& module, BuiltinVariable which, std::string_view name,
                                  Type type);
// The same for any other built-in variable.
ir::VariableId use_builtin(ir::Module& module, BuiltinVariable which, std::string_view name,
                           Type type, ir::Storage storage);
// Turns a built-in variable into a declared global. Its uses follow, as they refer to its id.
void replace_builtin(ir::Module& module, ir::VariableId id, std::string_view name,
                     ir::Storage storage);

void declare_first(ir::Module& module, ir::VariableId global);
void prepend(ir::Module& module, ir::StmtId block, std::span<const ir::StmtId> statements);
// Whether a variable that `block` itself declares has a name that `code` uses.
bool hides_from(const ir::Module& module, ir::StmtId block, ir::StmtId code);

// These statements see every global. Where they could not stand in `main` itself, it becomes
// `esslc_Main`, and a new one calls it.
void run_before_main(ir::Module& module, std::span<const ir::StmtId> statements);
void run_after_main(ir::Module& module, std::span<const ir::StmtId> statements);
// Does what `run_after_main` does, but within `main` itself if that has no `return`.
void run_as_main_returns(ir::Module& module, std::span<const ir::StmtId> statements);

}  // namespace esslc::passes
