#pragma once

#include "translator/target/text.h"

namespace esslc::glsl {

using esslc::Text;

}  // namespace esslc::glsl
