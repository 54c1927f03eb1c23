#include "translator/passes/outline.h"

#include "translator/ir/uses.h"
#include "translator/passes/build.h"

namespace esslc::passes {

using namespace ir;

void Outliner::pass(ExprId& value, std::string_view name, Storage storage) {
  const Expr& expr = module_[value];
  parameters_.push_back(make_variable(module_, name, expr.type, expr.precision, storage));
  arguments_.push_back(std::exchange(value, module_.add_reference(parameters_.back())));
}

void Outliner::pass_operand(Expr& call, std::uint32_t index) {
  const Storage storage = call.op == Op::call
                              ? module_[module_[call.function()].parameters[index]].storage
                              : Storage::parameter_in;
  pass(call.operand(index), parameter_name(index), storage);
}

ExprId Outliner::finish(Function function) {
  function.is_reachable = true;
  function.parameters = module_.arena.copy(std::span(parameters_));
  const FunctionId id = module_.functions.add(function);
  note_uses(module_, module_[id]);
  declarations_.push_back(Declaration::of(id));
  const ExprId call = make_call(module_, id, arguments_);
  parameters_.clear();
  arguments_.clear();
  return call;
}

}  // namespace esslc::passes
