#pragma once

#include <esslc/result.h>

#include "translator/front/preprocess/context.h"

namespace esslc::bundle {

// Puts each included file in the place of its #include, in every group that may be active. All else
// stays as it was written. Sets the result's output, version and includes.
//
// Whether a file with `#pragma once` has been read may depend on a condition. A macro then tells:
//
//   #ifdef FOG            =>   #ifdef FOG
//   #include "noise"           #define ESSLC_ONCE_5D1B77C0
//   #endif                     float noise(...
//   #include "noise"           #endif
//                              #ifndef ESSLC_ONCE_5D1B77C0
//                              ...
void join_files(pp::Context& context, const Source& source, Result& result);

}  // namespace esslc::bundle
