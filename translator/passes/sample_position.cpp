#include "translator/passes/sample_position.h"

#include <array>

#include "translator/ir/uses.h"
#include "translator/passes/build.h"
#include "translator/passes/terms.h"

namespace esslc::passes {

using namespace ir;

void declare_sample_inputs(Module& module) {
  if (module.active_builtin(BuiltinVariable::sample_position) == VariableId::none) return;
  use_builtin(module, BuiltinVariable::sample_id, "gl_SampleID", int_type, Storage::input);
  use_builtin(module, BuiltinVariable::num_samples, "gl_NumSamples", int_type, Storage::uniform);
}

void compute_sample_position(Module& module, bool flip_y) {
  const VariableId id = module.active_builtin(BuiltinVariable::sample_position);
  if (id == VariableId::none) return;
  replace_builtin(module, id, "esslc_SamplePosition", Storage::global);
  module[id].is_written = true;

  static constexpr Scalar of_four[] = {Scalar::of(0.375F), Scalar::of(0.125F), Scalar::of(0.875F),
                                       Scalar::of(0.375F), Scalar::of(0.125F), Scalar::of(0.625F),
                                       Scalar::of(0.625F), Scalar::of(0.875F)};
  const Term position(module, id);
  const Term places(module,
                    module.add_constant(position.type().array_of(4), Precision::none, {}, of_four));
  const Term place = places.apply(Op::index, position.type(),
                                  {{module, module.builtin(BuiltinVariable::sample_id)}});
  const Term count(module, module.builtin(BuiltinVariable::num_samples));
  const Term has_several = count.apply(Op::greater, bool_type, {count.term_of(1)});
  const std::array statements{
      position.assign(
          has_several.apply(Op::select, position.type(), {place, position.filled_with(0.5F)})),
      position.component(1).assign(position.term_of(1.0F) - position.component(1))};
  run_before_main(module, std::span(statements).first(flip_y ? 2 : 1));
  note_feature(module, module[module.main], Feature::dynamic_index);
}

}  // namespace esslc::passes
