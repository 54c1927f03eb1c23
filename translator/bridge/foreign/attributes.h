#pragma once

// Options::attribute_locations, for a vertex shader of other GLSL.

#include <esslc/options.h>

#include "translator/base/diagnostics.h"
#include "translator/bridge/foreign/rewrite.h"

namespace esslc::foreign {

// Whether the shader, written as GLSL for this target, can give an attribute a location.
bool text_has_locations(const Shader& shader, Target target);

// `adds_draw_id` says that an attribute will stand in for gl_DrawID.
void check_attribute_locations(const Declarations& declarations, const Options& options,
                               bool adds_draw_id, Diagnostics& diagnostics);

// Gives each attribute that has a chosen location a declaration of its own, with a layout
// qualifier.
//
//   in vec4 position, tint;   =>   in vec4 position; layout(location = 3) in vec4 tint;
void write_attribute_locations(Rewrite& rewrite, const Options& options);

}  // namespace esslc::foreign
