#version 300 es
// snapshot: glsl410
// refused by: essl100 glsl120
// beyond glslang: essl essl300 glsl150 glsl330
#extension GL_OES_sample_variables : require

void halve(highp int given[1], out highp int kept[1]) { kept[0] = given[0] & 0x55; }

void main() { halve(gl_SampleMaskIn, gl_SampleMask); }
