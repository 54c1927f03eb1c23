#pragma once

// The rules of linking that glslang leaves out. It compares only what two stages both declare.

#include <cstddef>

#include <esslc/enums.h>

#include "translator/base/diagnostics.h"
#include "translator/bridge/foreign/declarations.h"
#include "translator/bridge/foreign/rewrite.h"

namespace esslc::foreign {

// Stages run in the order of these numbers.
std::ptrdiff_t place_in_pipeline(Stage stage);

// Reports two stages that no pipeline has one after the other, or whose versions cannot be mixed.
void check_neighbours(const Shader& earlier, const Shader& later, Diagnostics& diagnostics);

// Reports each input that `consumer` uses and that `producer`, the stage before it, does not have.
void check_varyings(const Declarations& producer, const Declarations& consumer,
                    Diagnostics& diagnostics);

// glslang compares an input with the output of the same name, even if their locations differ. This
// renames such an input, for glslang's eyes.
void hide_namesakes(const Declarations& producer, Rewrite& consumer);

}  // namespace esslc::foreign
