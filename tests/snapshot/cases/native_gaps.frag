#version 300 es
// snapshot: hlsl,unguarded msl,unguarded
// refused by: essl100 glsl120
precision highp float;
uniform highp usampler2D ids;
uniform int i;
out vec4 colour;
uint id_at(highp usampler2D map, vec2 p) { return texture(map, p).x; }
void main() {
  vec4 sum = vec4(asinh(gl_FragCoord.xy), 0, id_at(ids, gl_FragCoord.xy));
  sum[i] += 1.0;
  colour = sum;
}
