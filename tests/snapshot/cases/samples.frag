#version 300 es
// snapshot: essl glsl330 glsl460
// refused by: essl100 glsl120
// beyond glslang: essl essl300 glsl150 glsl330
#extension GL_OES_sample_variables : require
#extension GL_OES_shader_multisample_interpolation : require
#extension GL_NV_shader_noperspective_interpolation : require
#extension GL_EXT_conservative_depth : require
precision mediump float;

layout(depth_greater) out highp float gl_FragDepth;
sample in vec2 fine;
noperspective in vec2 screen;
out vec4 colour;

void main() {
  colour = vec4(interpolateAtSample(fine, gl_SampleID), screen + gl_SamplePosition);
  gl_SampleMask[0] = gl_SampleMaskIn[0] & gl_NumSamples;
  gl_FragDepth = 1.0;
}
