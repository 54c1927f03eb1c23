#pragma once

#include "translator/rules/declare.h"

namespace esslc::rules {
#include "translator/rules/target.def"
}  // namespace esslc::rules
