#version 300 es
// snapshot: wgsl
// refused by: essl100 glsl120
// beyond glslang: essl essl300 glsl150 glsl330
#extension GL_OES_sample_variables : require
precision highp float;
layout(location = 1) out vec2 places[2];
void main() {
  places[1] = gl_SamplePosition;
  gl_SampleMask[0] = gl_SampleMaskIn[0] & 5;
  gl_FragDepth = gl_FrontFacing ? gl_FragCoord.z : gl_DepthRange.far;
}
