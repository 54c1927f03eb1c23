#include "translator/passes/lower.h"

#include <optional>

#include "translator/passes/aggregate_choices.h"
#include "translator/passes/builtin_arrays.h"
#include "translator/passes/clamp_indices.h"
#include "translator/passes/commas.h"
#include "translator/passes/conventions.h"
#include "translator/passes/discards.h"
#include "translator/passes/draw_parameters.h"
#include "translator/passes/driver_faults.h"
#include "translator/passes/fall_through.h"
#include "translator/passes/fragment_outputs.h"
#include "translator/passes/global_initialisers.h"
#include "translator/passes/glsl_functions.h"
#include "translator/passes/look_ups.h"
#include "translator/passes/minify/minify.h"
#include "translator/passes/missing_builtins.h"
#include "translator/passes/native/lower.h"
#include "translator/passes/nested_effects.h"
#include "translator/passes/order_operands.h"
#include "translator/passes/parameters.h"
#include "translator/passes/place_interface.h"
#include "translator/passes/projective_look_ups.h"
#include "translator/passes/rename.h"
#include "translator/passes/sample_position.h"
#include "translator/passes/sampler_indices.h"
#include "translator/passes/separate_samplers.h"
#include "translator/passes/simplify_operations.h"
#include "translator/passes/split_interface.h"
#include "translator/passes/stored_forms.h"
#include "translator/passes/switch_declarations.h"
#include "translator/passes/swizzle_writes.h"
#include "translator/passes/texel_fetches.h"
#include "translator/passes/undefined_constants.h"
#include "translator/passes/unique_names.h"
#include "translator/passes/verified.h"
#include "translator/passes/zero_initialise.h"

namespace esslc::passes {

namespace {

// For a language that is simpler than ESSL. These come last, as other passes write any ESSL.
void simplify_language(ir::Module& module, const TargetRow& target) {
  const bool is_verifying = ir::is_verifying();
  if (target.lacks(Gap::undefined_constants)) ESSLC_RUN(defer_non_finite_constants(module));
  if (target.lacks(Gap::writable_parameters)) ESSLC_RUN(copy_written_parameters(module));
  // Before unnesting, since modf becomes a call with an `out` argument.
  if (target.lacks(Gap::glsl_functions)) ESSLC_RUN(emulate_modf(module));
  if (target.lacks(Gap::nested_effects)) ESSLC_RUN(unnest_effects(module));
  if (target.lacks(Gap::fall_through)) ESSLC_RUN(remove_fall_through(module));
  // After unnesting, as these two repeat the targets of assignments. The first leaves work for the
  // second.
  if (target.lacks(Gap::swizzle_writes)) ESSLC_RUN(lower_swizzle_writes(module));
  ESSLC_RUN(simplify_operations(module, target));
  if (target.has(Convention::one_namespace)) ESSLC_RUN(make_names_unique(module));
}

}  // namespace

void lower(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  const TargetRow& target = row_of(options.target, module.version);
  const bool is_verifying = ir::is_verifying();
  if (is_verifying) ir::verify_parsed(module);

  // Before any rewrite, while the parser's notes are exact.
  std::optional<DefiniteAssignment> zeros;
  if (options.guarded) zeros.emplace(find_needed_zeros(module, target));
  // Before renaming, as the declarations that it moves need names of their own.
  ESSLC_RUN(hoist_switch_declarations(module, target));
  if (!target.is_desktop_glsl()) report_defaults(module, target, diagnostics);
  // Before any pass that makes names.
  ESSLC_RUN(rename(module, options));
  // Before the arrays' lengths go into declarations.
  ESSLC_RUN(shrink_builtin_arrays(module));
  ESSLC_RUN(lower_fragment_outputs(module, target));
  // From here on, all code is in functions.
  ESSLC_RUN(move_global_initialisers(module));
  ESSLC_RUN(lower_draw_parameters(module, options, diagnostics));
  if (module.is_desktop() && target.is_es()) {
    ESSLC_RUN(lower_aggregate_choices(module, target, diagnostics));
  }
  // Before making sampler indices constant, which does not look through commas.
  ESSLC_RUN(lower_commas(module, target));
  // Before clamping, which would be wasted on the indices that this pass removes.
  ESSLC_RUN(make_sampler_indices_constant(module, diagnostics));
  if (options.guarded) ESSLC_RUN(clamp_indices(module, target));
  // After the globals' initialisers are in `main`, so that the zeros come first.
  ESSLC_RUN(zero_initialise(module, target, zeros ? &*zeros : nullptr));
  // After zeroing, which its temporaries do not need.
  if (target.lacks(Gap::operand_order)) ESSLC_RUN(order_operands(module, target));
  // After ordering, whose temporaries are side effects too.
  if (target.is_glsl()) ESSLC_RUN(avoid_driver_faults(module, target));
  // Last, so that it shortens the guards too, and finds no operands whose order matters.
  if (options.minify && target.is_glsl()) ESSLC_RUN(minify(module, target));
}

void lower_for_api(ir::Module& module, const link::Bindings& bindings, const Options& options,
                   link::StageLayout& layout, Diagnostics& diagnostics) {
  const TargetRow& target = row_of(options.target);
  const bool is_verifying = ir::is_verifying();

  // While gl_NumSamples is still a built-in.
  if (target.has(Convention::standard_samples)) {
    ESSLC_RUN(compute_sample_position(module, options.flip_y));
  }
  // Before the passes that replace built-in variables.
  report_missing_builtins(module, target, diagnostics);
  // Before the other rewrites, as they read and change the layout.
  ESSLC_RUN(place_interface(module, bindings, options, layout));
  if (target.lacks(Gap::composite_varyings)) {
    ESSLC_RUN(split_interface(module, layout, target, diagnostics));
  }

  if (module.stage == Stage::vertex) {
    ESSLC_RUN(rebase_counters(module, target, layout));
    if (target.has(Convention::undefined_point_size)) ESSLC_RUN(default_point_size(module));
    ESSLC_RUN(convert_clip_space(module, target, options.flip_y));
  } else {
    ESSLC_RUN(flip_window_coordinates(module, target, options.flip_y, layout.height));
    if (options.flip_y) ESSLC_RUN(flip_derivatives(module));
    // After flipping, since rounding down is not symmetric.
    if (target.has(Convention::offsets_in_sixteenths)) {
      ESSLC_RUN(snap_interpolation_offsets(module));
    }
    if (target.has(Convention::unclamped_frag_depth)) ESSLC_RUN(clamp_frag_depth(module));
  }

  if (target.lacks(Gap::row_major_matrices)) {
    ESSLC_RUN(transpose_row_major_matrices(module, target, diagnostics));
  }
  if (target.lacks(Gap::samplers_in_structs)) {
    ESSLC_RUN(separate_samplers(module, layout, target, diagnostics));
  }
  if (target.lacks(Gap::projective_look_ups)) ESSLC_RUN(divide_projective_look_ups(module));
  // Before emulating look-ups by fetches that need no guard.
  if (options.guarded && target.has(Convention::unguarded_fetches)) {
    ESSLC_RUN(guard_texel_fetches(module));
  }
  // After separating, so that each sampler is a variable whose state can be found, and after
  // dividing, as it knows no projective look-ups.
  if (target.lacks(Gap::integer_sampling) || target.lacks(Gap::shadow_levels)) {
    ESSLC_RUN(emulate_look_ups(module, layout, target, diagnostics));
  }
  // After the passes that add to the end of `main`, for which a `return` would cost a function.
  if (target.has(Convention::discard_continues)) ESSLC_RUN(return_after_discards(module, target));
  // After separating, which leaves only data in structs.
  if (target.lacks(Gap::std140_types)) ESSLC_RUN(widen_uniforms(module, target, diagnostics));
  // After separating, as nothing that holds a sampler can be copied, and after widening.
  if (target.is_cross_compiled()) lower_for_native(module, bindings, target, layout, diagnostics);
  if (!diagnostics.has_errors()) simplify_language(module, target);
}

}  // namespace esslc::passes
