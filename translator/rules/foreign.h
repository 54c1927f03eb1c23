#pragma once

#include "translator/rules/declare.h"

namespace esslc::rules {
#include "translator/rules/foreign.def"
}  // namespace esslc::rules
