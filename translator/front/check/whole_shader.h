#pragma once

#include "translator/front/check/context.h"

namespace esslc::check {

void require_main(Context& context);

// The other rules that need all of the shader. Then marks what `main` reaches.
void finish_shader(Context& context);

}  // namespace esslc::check
