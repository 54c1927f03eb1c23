#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

#include <esslc/options.h>
#include <esslc/reflection.h>

#include "builtins/language/builtin.h"
#include "builtins/language/extensions.h"
#include "translator/target/dialect.h"

namespace esslc {

// A value that a draw call hands to the vertex shader.
struct DrawParameterRow {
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

inline constexpr std::string_view base_instance_name = "esslc_BaseInstance";

inline constexpr DrawParameterRow draw_parameter_rows[] = {
    {BuiltinVariable::draw_id, "gl_DrawID", "gl_DrawIDARB", "esslc_DrawID", Extension::multi_draw},
    {BuiltinVariable::base_vertex, "gl_BaseVertex", "gl_BaseVertexARB", "esslc_BaseVertex",
     Extension::base_vertex_base_instance},
    {BuiltinVariable::base_instance, "gl_BaseInstance", "gl_BaseInstanceARB", base_instance_name,
     Extension::base_vertex_base_instance},
};

enum class DrawSource : std::uint8_t {
  native,
  uniform,
  attribute,            // an int; a float in a legacy dialect, which has no integer attributes
  native_plus_uniform,  // the native value is 0 where the driver's preprocessor offers none
  native_or_uniform,    // the uniform exists only where the driver's preprocessor offers none
};

// `dialect` is the GLSL that an OpenGL driver will compile; it is empty for any other output.
DrawSource source_of(const DrawParameterRow& parameter, DrawIdMode mode,
                     std::optional<Dialect> dialect);

// Its entry in a reflection, as far as the source tells: the builder adds the duty.
DrawParameter draw_parameter_of(const DrawParameterRow& parameter, DrawSource source,
                                const Options& options);

}  // namespace esslc
