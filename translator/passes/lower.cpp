#include "translator/passes/lower.h"

#include "translator/ir/verify.h"
#include "translator/passes/builtin_arrays.h"
#include "translator/passes/clamp_indices.h"
#include "translator/passes/commas.h"
#include "translator/passes/dialect.h"
#include "translator/passes/draw_parameters.h"
#include "translator/passes/fragment_outputs.h"
#include "translator/passes/global_initialisers.h"
#include "translator/passes/minify.h"
#include "translator/passes/order_operands.h"
#include "translator/passes/rename.h"
#include "translator/passes/sampler_indices.h"
#include "translator/passes/switch_declarations.h"
#include "translator/passes/zero_initialise.h"

#define ESSLC_RUN(pass) ((pass), is_verifying ? ir::verify(module, #pass) : void())

namespace esslc::passes {

void lower(ir::Module& module, const Options& options, Diagnostics& diagnostics) {
  const Dialect dialect = dialect_of(options.target, module.version);
  const bool minify = options.minify && dialect.is_text();
  const bool is_verifying = ir::is_verifying();
  if (is_verifying) ir::verify_parsed(module);

  // Before renaming, as the declarations that it moves need names of their own.
  ESSLC_RUN(hoist_switch_declarations(module));
  // Before any pass that makes names.
  ESSLC_RUN(rename(module, options));
  if (minify) ESSLC_RUN(remove_dead_code(module));
  // Before the arrays' lengths go into declarations.
  ESSLC_RUN(shrink_builtin_arrays(module));
  if (dialect.is_text()) ESSLC_RUN(lower_fragment_outputs(module, dialect));
  // From here on, all code is in functions.
  ESSLC_RUN(move_global_initialisers(module));
  ESSLC_RUN(lower_draw_parameters(module, options, diagnostics));
  // Before the next, which does not look through commas.
  ESSLC_RUN(lower_commas(module, dialect));
  // Before clamping, as it clamps the indices that it removes.
  ESSLC_RUN(make_sampler_indices_constant(module, diagnostics));
  if (options.guarded) ESSLC_RUN(clamp_indices(module, dialect));
  // After the globals' initialisers are in `main`, so that the zeros come first.
  ESSLC_RUN(zero_initialise(module, dialect, options.guarded));
  // After zeroing, which its temporaries do not need.
  if (dialect.is_text()) ESSLC_RUN(order_operands(module, dialect));
  if (minify) ESSLC_RUN(shorten_names(module));
}

}  // namespace esslc::passes
