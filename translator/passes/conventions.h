#pragma once

// Passes that make Vulkan, Direct3D, Metal and WebGPU put the same bytes in the framebuffer as
// OpenGL.
//
// In OpenGL and Vulkan the first row in memory is at y = -1; in the others it is at y = 1.
// All five count gl_FragCoord from that row. `flip_y` turns the picture over in memory, and then
// everything that the fragment shader measures along y must be turned back.

#include "translator/ir/module.h"
#include "translator/link/stage_layout.h"
#include "translator/target/target.h"

namespace esslc::passes {

// Moves gl_Position into the target's clip space as `main` returns, so that the shader reads back
// what it wrote.
//
//   gl_Position = p;   =>   gl_Position = p;
//                           gl_Position.z = (gl_Position.z + gl_Position.w) * 0.5;
//                           gl_Position.y = -gl_Position.y;
void convert_clip_space(ir::Module& module, const TargetRow& target, bool flip_y);

// Gives points the size that WebGL draws them at, if the shader leaves gl_PointSize alone.
//
//   void main() { ... }   =>   void main() { gl_PointSize = 1.0; ... }
void default_point_size(ir::Module& module);

// Gives gl_VertexID the draw's first vertex, and takes the base instance out of gl_InstanceID.
//
//   n = gl_InstanceID;   =>   esslc_InstanceID = gl_InstanceID - gl_BaseInstance;
//                             n = esslc_InstanceID;
//
// `layout` has the uniforms that hold the two, where the host must supply them.
void rebase_counters(ir::Module& module, const TargetRow& target, const link::StageLayout& layout);

// Turns over the y of gl_FragCoord, gl_SamplePosition and gl_PointCoord, where that needs it.
//
//   p = gl_FragCoord;   =>   esslc_FragCoord = gl_FragCoord;
//                            esslc_FragCoord.y = esslc_FramebufferHeight - gl_FragCoord.y;
//                            p = esslc_FragCoord;
void flip_window_coordinates(ir::Module& module, const TargetRow& target, bool flip_y,
                             ir::VariableId height);

// Turns over the functions that measure along y, for a picture that is upside down.
//
//   dFdy(v)                     =>   -dFdy(v)
//   interpolateAtOffset(v, d)   =>   interpolateAtOffset(v, d * vec2(1.0, -1.0))
void flip_derivatives(ir::Module& module);

// Counts offsets in whole sixteenths of a pixel.
//
//   interpolateAtOffset(v, d)   =>   interpolateAtOffset(v, floor(d * 16.0))
void snap_interpolation_offsets(ir::Module& module);

// Clamps a written depth as `main` returns, as OpenGL does afterwards.
//
//   gl_FragDepth = d;   =>   gl_FragDepth = d;
//                            gl_FragDepth = clamp(gl_FragDepth, 0.0, 1.0);
void clamp_frag_depth(ir::Module& module);

}  // namespace esslc::passes
