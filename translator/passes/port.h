#pragma once

#include "translator/base/diagnostics.h"
#include "translator/ir/module.h"
#include "translator/target/target.h"

namespace esslc::passes {

// Takes from a linked shader in desktop GLSL what its target lacks of that language. It changes the
// shader's interface, so unlike the other passes it runs before binding and reflection. `vertex` or
// `fragment` may be null.
//
//   uniform sampler1D ramp;                    =>   uniform sampler2D ramp;
//   gl_FragColor = texture1D(ramp, gl_Color.a);     in vec4 gl_FrontColor;
//                                                   gl_FragColor = texture(ramp, vec2(...));
//
// A name that starts with `gl_` is left for `rename` to change, so reflection lists it as it was.
struct StageToPort {
  ir::Module* module = nullptr;
  Diagnostics* diagnostics = nullptr;
};
void port(StageToPort vertex, StageToPort fragment, Target target);

// Its parts.

// port_fixed_function.cpp
void declare_fixed_function(ir::Module& module, const TargetRow& target, Diagnostics& diagnostics);
// OpenGL lets a fragment shader read a fixed-function varying that nothing writes.
void supply_fixed_function_varyings(ir::Module& vertex, const ir::Module& fragment);

// port_textures.cpp
void port_textures(ir::Module& module, const TargetRow& target, Diagnostics& diagnostics);

}  // namespace esslc::passes
