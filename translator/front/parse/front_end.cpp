#include "translator/front/parse/front_end.h"

#include "translator/front/check/names.h"
#include "translator/front/parse/parser.h"
#include "translator/front/preprocess/preprocessor.h"

namespace esslc {

// A constant, made at first use, since copying it takes a tenth of the time of making it. It is
// never destroyed, as a compiler with static storage may still refer to its text.
const NameTable& FrontEnd::language_names() {
  static const NameTable* const table = [] {
    auto names = std::make_unique<NameTable>();
    Preprocessor::add_names(*names);
    check::add_language_names(*names);
    names->keep_current_names();
    return names.release();
  }();
  return *table;
}

FrontEnd::FrontEnd(ir::Module& module, Diagnostics& diagnostics)
    : parser_(std::make_unique<parse::Parser>(module, diagnostics)) {}

FrontEnd::~FrontEnd() = default;

void FrontEnd::run(const Preprocessed& input, Stage stage, const Limits& limits,
                   const Sources& sources) {
  ir::Module& module = parser_->module();
  module.clear();
  module.stage = stage;
  module.version = input.version;
  module.profile = input.profile;
  module.gl_profile = input.gl_profile;
  module.is_invariant_all = input.is_invariant_all;
  for (const ExtensionState& state : input.extension_states) {
    module.extensions.insert(state.enabled);
  }
  module.limits = limits;
  if (input.version == 100 && input.profile != Profile::webgl2 &&
      !input.available.contains(Extension::draw_buffers)) {
    module.limits.max_draw_buffers = 1;
  }
  parser_->translation_unit(input, sources);
}

Referral FrontEnd::referral() const { return parser_->referral(); }
bool FrontEnd::rules_out_glsl110() const { return parser_->rules_out_glsl110(); }

}  // namespace esslc
