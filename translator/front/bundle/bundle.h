#pragma once

#include <esslc/options.h>
#include <esslc/result.h>

namespace esslc {

class Diagnostics;
class NameTable;
class Sources;

// Writes a shader as one text, for an engine that will preprocess it again. No condition is
// evaluated. Fills in the result but for `ok` and its diagnostics, and may throw Abandoned.
void write_bundle(const Source& source, const Options& options, NameTable& names, Sources& sources,
                  Diagnostics& diagnostics, Result& result);

}  // namespace esslc
