#include "translator/passes/native/lower.h"

#include "translator/passes/native/constant_fields.h"
#include "translator/passes/native/distances.h"
#include "translator/passes/native/indexed_writes.h"
#include "translator/passes/native/inverse_hyperbolics.h"
#include "translator/passes/native/native_functions.h"
#include "translator/passes/native/struct_bools.h"
#include "translator/passes/native/wrapping_integers.h"
#include "translator/passes/switch_continues.h"
#include "translator/passes/verified.h"

namespace esslc::passes {

void lower_for_native(ir::Module& module, const link::Bindings& bindings, const TargetRow& target,
                      link::StageLayout& layout, Diagnostics& diagnostics) {
  const bool is_verifying = ir::is_verifying();
  if (target.has(Convention::ordered_signatures)) {
    ESSLC_RUN(pass_distances_as_varyings(module, bindings, target, layout, diagnostics));
  }
  if (target.lacks(Gap::inverse_hyperbolics)) ESSLC_RUN(emulate_inverse_hyperbolics(module));
  if (target.lacks(Gap::non_finite_tests)) ESSLC_RUN(replace_native_functions(module));
  if (target.lacks(Gap::indexed_writes)) ESSLC_RUN(lower_indexed_writes(module));
  if (target.lacks(Gap::continue_in_switch)) ESSLC_RUN(move_continues_out_of_switches(module));
  if (target.lacks(Gap::wrapping_integers)) ESSLC_RUN(wrap_signed_arithmetic(module));
  if (target.lacks(Gap::bools_in_structs)) ESSLC_RUN(store_struct_bools_as_uints(module));
  if (target.lacks(Gap::constant_array_fields)) ESSLC_RUN(build_constant_fields(module));
}

}  // namespace esslc::passes
