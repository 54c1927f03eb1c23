#pragma once

#include "translator/rules/declare.h"

namespace esslc::rules {
#include "translator/rules/hazards.def"
}  // namespace esslc::rules
