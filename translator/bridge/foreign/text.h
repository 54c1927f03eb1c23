#pragma once

#include <string>

#include <esslc/options.h>

#include "translator/base/sources.h"
#include "translator/bridge/foreign/rewrite.h"

namespace esslc::foreign {

// The rewritten shader as text of its own version. It keeps the source's layout, unless `options`
// ask to minify, and has #line directives if they ask for those.
std::string write_text(const Rewrite& rewrite, const Options& options, const Sources& sources);

}  // namespace esslc::foreign
