#pragma once

#include <cstdint>
#include <string_view>

#include <esslc/options.h>

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"
#include "translator/passes/dialect.h"

namespace esslc::passes {

// A value that a draw call hands to the vertex shader.
struct DrawParameter {
  BuiltinVariable builtin;
  std::string_view name;      // in ESSL and in GLSL 4.60
  std::string_view arb_name;  // under GL_ARB_shader_draw_parameters
  std::string_view default_stand_in;
  Extension extension;

  // The name of the uniform or the attribute that replaces it.
  std::string_view stand_in(const Options& options) const {
    return builtin == BuiltinVariable::draw_id ? options.draw_id_name : default_stand_in;
  }
};

inline constexpr DrawParameter draw_parameters[] = {
    {BuiltinVariable::draw_id, "gl_DrawID", "gl_DrawIDARB", "esslc_DrawID", Extension::multi_draw},
    {BuiltinVariable::base_vertex, "gl_BaseVertex", "gl_BaseVertexARB", "esslc_BaseVertex",
     Extension::base_vertex_base_instance},
    {BuiltinVariable::base_instance, "gl_BaseInstance", "gl_BaseInstanceARB", "esslc_BaseInstance",
     Extension::base_vertex_base_instance},
};

enum class DrawSource : std::uint8_t {
  native,
  uniform,
  attribute,            // an int; a float in a legacy dialect, which has no integer attributes
  native_plus_uniform,  // the native value is 0 where the driver's preprocessor offers none
  native_or_uniform,    // the uniform exists only where the driver's preprocessor offers none
};

DrawSource source_of(const DrawParameter& parameter, DrawIdMode mode, Dialect dialect);

// Reports a `draw_id_name` that no variable can have, and then returns false.
bool check_draw_id_name(const Options& options, Diagnostics& diagnostics);

// Replaces each read of a draw parameter with the value that its source provides.
//
//   gl_Position = offsets[gl_DrawID];   =>   uniform highp int esslc_DrawID;
//                                            gl_Position = offsets[esslc_DrawID];
//
// `module.builtin(which)` then gives the stand-in, if there is one: a declared uniform or input
// whose own `builtin` is `none`. A read in an unreachable function declares nothing.
void lower_draw_parameters(ir::Module& module, const Options& options, Diagnostics& diagnostics);

}  // namespace esslc::passes
