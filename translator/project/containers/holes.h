#pragma once

#include "translator/project/containers/embedding.h"

namespace esslc::project {

// Lets the rest of a text with holes be checked. A hole among statements is left empty. Any other
// becomes a name that is not declared, which the compiler reports and then lets pass everywhere.
//
//   ${noise}                                  =>
//   for (int i = 0; i < ${count}; i++) {...}      for (int i = 0; i < _UNKNOWN_VALUE_0; i++) {...}
//
// It sets the doubt.
void fill_holes(Embedding& embedding);

}  // namespace esslc::project
