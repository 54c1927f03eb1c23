#pragma once

#include <esslc/diagnostic.h>

#include "translator/project/output/json.h"

// Diagnostics as JavaScript sees them.
namespace esslc::npm {

// The library's words on a missing bridge are for C++ programmers, who can link one.
void reword_for_npm(Diagnostic& diagnostic);

// As in `--format json`, and with the source lines, so that it can be rendered later.
project::Json renderable_json(const Diagnostic& diagnostic);
Diagnostic diagnostic_of(const project::Json& object);

}  // namespace esslc::npm
