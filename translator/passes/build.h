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
ir::ExprId make_assignment(ir::Module& module, ir::ExprId target, ir::ExprId value);
ir::ExprId make_call(ir::Module& module, ir::FunctionId callee,
                     std::span<const ir::ExprId> arguments);
// Joins them by commas, in a balanced tree, so that a long list is not deep.
ir::ExprId make_sequence(ir::Module& module, std::span<const ir::ExprId> steps);
ir::ExprId clone(ir::Module& module, ir::ExprId id);
// Gives a call another list of arguments, which has the same side effects as the old.
void set_operands(ir::Module& module, ir::Expr& call, std::span<const ir::ExprId> operands);

ir::StmtId make_statement(ir::Module& module, ir::ExprId value);
ir::StmtId make_declaration(ir::Module& module, ir::VariableId variable);
ir::StmtId make_return(ir::Module& module, ir::ExprId value);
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
// Turns a built-in variable into a declared global. Its uses follow, as they refer to its id.
void replace_builtin(ir::Module& module, ir::VariableId id, std::string_view name,
                     ir::Storage storage);

void declare_first(ir::Module& module, ir::VariableId global);
void prepend(ir::Module& module, ir::StmtId block, std::span<const ir::StmtId> statements);

// These statements see every global. Where they could not stand in `main` itself, it becomes
// `esslc_Main`, and a new one calls it.
void run_before_main(ir::Module& module, std::span<const ir::StmtId> statements);
void run_after_main(ir::Module& module, std::span<const ir::StmtId> statements);
// Does what `run_after_main` does, but within `main` itself if that has no `return`.
void run_as_main_returns(ir::Module& module, std::span<const ir::StmtId> statements);

}  // namespace esslc::passes
