#pragma once

#include "translator/rules/declare.h"

namespace esslc::rules {
#include "translator/rules/bridge.def"
}  // namespace esslc::rules
