#version 300 es
#extension GL_OVR_multiview2 : require
#extension GL_ANGLE_clip_cull_distance : require
#extension GL_NV_shader_noperspective_interpolation : require
#extension GL_OES_shader_multisample_interpolation : require
#extension GL_OES_sample_variables : require
#extension GL_EXT_conservative_depth : require
#extension GL_EXT_blend_func_extended : require
precision highp float;
noperspective in vec2 screen;
sample in vec4 fine[2];
layout(location = 0, index = 0) out vec4 colour;
layout(location = 0, index = 1) out vec4 factor;
layout(depth_greater) out float gl_FragDepth;
#ifndef PLACE
#define PLACE gl_SamplePosition
#endif
void main() {
  colour = interpolateAtSample(fine[1], gl_SampleID) + interpolateAtOffset(fine[0], PLACE);
  factor = vec4(interpolateAtCentroid(screen), gl_ClipDistance[1], gl_ViewID_OVR);
  gl_SampleMask[0] = gl_SampleMaskIn[0] & gl_NumSamples;
  gl_FragDepth = gl_FragCoord.z + 0.1;
}
