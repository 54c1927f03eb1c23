#include "translator/passes/native/inverse_hyperbolics.h"

#include <map>
#include <string>
#include <utility>

#include "translator/ir/uses.h"
#include "translator/passes/terms.h"

namespace esslc::passes {

using namespace ir;

namespace {

FunctionId make_function(Module& module, Builtin builtin, Type type) {
  HelperFunction function(module);
  const Term x = function.parameter("x", type);
  const std::string rows = std::to_string(type.rows());
  if (builtin == Builtin::atanh) {
    const Term ratio = (x + 1.0F) / (x.filled_with(1.0F) - x);
    return function.finish("esslc_Atanh" + rows, ratio.call(Builtin::log) * 0.5F);
  }
  if (builtin == Builtin::acosh) {
    const Term root = (x * x - 1.0F).call(Builtin::sqrt);
    return function.finish("esslc_Acosh" + rows, (x + root).call(Builtin::log));
  }
  // With a negative x the sum would cancel, so this uses that asinh is odd.
  const Term root = (x * x + 1.0F).call(Builtin::sqrt);
  const Term magnitude = (x.call(Builtin::abs) + root).call(Builtin::log);
  return function.finish("esslc_Asinh" + rows, x.call(Builtin::sign) * magnitude);
}

}  // namespace

void emulate_inverse_hyperbolics(Module& module) {
  std::map<std::pair<Builtin, unsigned>, FunctionId> functions;
  for_each_call_with(module, Feature::inverse_hyperbolic, [&](Expr& call) {
    FunctionId& function = functions[{call.builtin(), call.type.rows()}];
    if (function == FunctionId::none) function = make_function(module, call.builtin(), call.type);
    call.op = Op::call;
    call.detail = index_of(function);
  });
}

}  // namespace esslc::passes
