#pragma once

#include <memory>

#include <esslc/limits.h>

#include "translator/base/diagnostics.h"
#include "translator/front/preprocess/preprocessed.h"
#include "translator/ir/module.h"

namespace esslc {

namespace parse {
class Parser;
}

// Parses, checks and folds in one pass over the tokens. It keeps its memory between runs.
class FrontEnd {
 public:
  // The directives, keywords and built-ins, which a module's table must start with.
  static const NameTable& language_names();

  FrontEnd(ir::Module& module, Diagnostics& diagnostics);
  ~FrontEnd();

  // Fills the module, whose invariants hold if no error is reported. May throw Abandoned.
  void run(const Preprocessed& input, Stage stage, const Limits& limits, const Sources& sources);

  // Of the last run, even if that was abandoned.
  Referral referral() const;
  // Whether the same tokens are sure to be invalid as GLSL 1.10.
  bool rules_out_glsl110() const;

 private:
  std::unique_ptr<parse::Parser> parser_;
};

}  // namespace esslc
