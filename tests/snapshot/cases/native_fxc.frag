#version 300 es
// snapshot: hlsl,unguarded
// refused by: essl100 glsl120
// beyond glslang: essl essl300 glsl150 glsl330 glsl410
#extension GL_OES_shader_multisample_interpolation : require
#extension GL_EXT_conservative_depth : require
precision highp float;
uniform sampler2D image;
uniform int steps;
in vec2 place;
flat sample in float id;
layout(depth_greater) out float gl_FragDepth;
float RAY_FLAG_NONE = 2.0;
out vec4 colour;

vec4 InstanceID(int n) { return texture(image, place * float(n)); }
vec4 InstanceID(uint n) { return vec4(n); }

void main() {
  colour = InstanceID(1u) * sign(place.x) / sign(place.y);
  for (int i = 0; i < steps; i++) {
    switch (i) {
      case 0: switch (steps) { case 2: continue; } break;
      case 1: colour += vec4(0.1, -1e-7, 3e20, 16777216.0) * vec4(-0.3);
      default: colour += InstanceID(i);
    }
  }
  do {
    colour += dFdx(colour);
  } while (colour.x == colour.x && !isinf(colour.y));
  colour.xy += interpolateAtCentroid(place);
  gl_FragDepth = gl_FragCoord.z * RAY_FLAG_NONE + interpolateAtSample(id, steps);
}
