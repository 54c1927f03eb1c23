#pragma once

#include <vector>

#include <esslc/diagnostic.h>
#include <esslc/options.h>

#include "translator/project/work/worker.h"

// The compiler is given a string's value, and the user sees its spelling.
namespace esslc::project {

// Tells the compiler of the job's shader at `index`. An embedded one has a name of its own, by
// which `relocate` knows it, or for #line its file's name and lines. `name` keeps that alive.
void name_source(Source& source, const Job& job, std::size_t index, std::string& name);

// Moves each position in an embedded shader, or in an included .glsl.js module, to where the user
// wrote it.
void relocate(std::vector<Diagnostic>& diagnostics, const Job& job, const Worker::Context& context);

}  // namespace esslc::project
