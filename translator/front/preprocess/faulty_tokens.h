#pragma once

#include "translator/front/preprocess/context.h"

namespace esslc::pp {

// Reports what is wrong with a token of the kind `number` or `other`, and gives what the parser is
// to see in its place. The lexer cannot: such a token is no fault in a macro that is never used.
Token diagnose(Context& context, Token token);

}  // namespace esslc::pp
