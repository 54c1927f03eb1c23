#pragma once

#include <esslc/options.h>
#include <esslc/reflection.h>

#include "translator/base/diagnostics.h"
#include "translator/link/description.h"

namespace esslc::link {

// The one place where a reflection is made. It spreads each global out into the parts that OpenGL
// lists, names them in the source and in the output, says what the host must do about each draw
// parameter, and works out the pipeline's state.
//
// The features that follow from the SPIR-V's capabilities are added by device_features.h.
// If there is too much to list, it reports that and gives an empty reflection.
Reflection build_reflection(const Description& description, const Options& options,
                            Diagnostics& diagnostics);

}  // namespace esslc::link
