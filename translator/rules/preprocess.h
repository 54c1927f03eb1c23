#pragma once

#include "translator/rules/declare.h"

namespace esslc::rules {
#include "translator/rules/preprocess.def"
}  // namespace esslc::rules
