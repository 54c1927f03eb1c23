#pragma once

#include "translator/rules/declare.h"

namespace esslc::rules {
#include "translator/rules/language.def"
}  // namespace esslc::rules
