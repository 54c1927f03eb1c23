#include "translator/passes/projective_look_ups.h"

#include <array>
#include <map>
#include <string>
#include <utility>

#include "translator/ir/uses.h"
#include "translator/passes/build.h"
#include "translator/passes/terms.h"

namespace esslc::passes {

using namespace ir;

namespace {

// The function that gives the first `rows` coordinates, divided by the last.
FunctionId make_function(Module& module, Type coordinates, unsigned rows) {
  HelperFunction function(module);
  const Term p = function.parameter("p", coordinates);
  const Term divisor = p.component(coordinates.rows() - 1);
  return function.finish(
      "esslc_Project" + std::to_string(coordinates.rows()) + "To" + std::to_string(rows),
      p.first(rows) / divisor);
}

}  // namespace

void divide_projective_look_ups(Module& module) {
  std::map<std::pair<unsigned, unsigned>, FunctionId> functions;  // by the rows before and after
  for_each_call_with(module, Feature::projective_look_up, [&](Expr& call) {
    const SamplerTraits traits = sampler_traits(module[call.operand(0)].type.base());
    // The depth that a shadow look-up compares is divided too.
    unsigned rows = traits.shape == SamplerShape::line ? 1 : 2;
    if (traits.is_shadow || traits.shape == SamplerShape::volume) rows = 3;
    const Type coordinates = module[call.operand(1)].type;
    FunctionId& function = functions[{coordinates.rows(), rows}];
    if (function == FunctionId::none) function = make_function(module, coordinates, rows);
    call.operand(1) = make_call(module, function, std::array{call.operand(1)});
    call.detail = index_of(without_projection(call.builtin()));
  });
}

}  // namespace esslc::passes
