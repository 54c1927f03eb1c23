#version 300 es
// snapshot: wgsl
// refused by: essl100 glsl120
struct Fade { float from, to; };
struct Lamp { bool is_on; mat2 turn; };
uniform Fade fade;
uniform Lamp lamps[2];
uniform float weights[3];
uniform bvec2 flips;
layout(row_major) uniform Skin { mat4x2 bones[2]; };
uniform Tint { vec2 pairs[2]; } tints[2];
in float pick;
vec2 lit(Lamp lamp) { return lamp.is_on ? lamp.turn[0] : vec2(0); }
void main() {
  int i = int(pick);
  vec2 place = bones[i] * vec4(weights[i], fade.from, fade.to, flips.y) + lit(lamps[1]);
  gl_Position = vec4(place, tints[0].pairs[i] + tints[1].pairs[0]);
}
