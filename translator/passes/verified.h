#pragma once

#include "translator/ir/verify.h"

// Runs a pass and then, if `is_verifying`, has `module` verified in that pass's name.
#define ESSLC_RUN(pass) ((pass), is_verifying ? ir::verify(module, #pass) : void())
