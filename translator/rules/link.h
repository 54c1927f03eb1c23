#pragma once

#include "translator/rules/declare.h"

namespace esslc::rules {
#include "translator/rules/link.def"
}  // namespace esslc::rules
