#version 300 es
#extension GL_ANGLE_multi_draw : require
#include "palette.glsl"

uniform float seconds;
uniform float petalCount;

in vec3 point;  // x runs from a petal's foot to its tip, y across it; z is -1 or 1 at its edges

out vec2 place;
out vec3 colour;

const float GOLDEN_ANGLE = 2.3999632;

// The buffer holds only outlines. Each petal's angle, size and colour come from gl_DrawID.
void main() {
  float age = 1.0 - float(gl_DrawID) / petalCount;
  float sway = sin(1.2 * seconds - 7.0 * age);
  float angle = mod(GOLDEN_ANGLE * float(gl_DrawID), radians(360.0)) + 0.03 * sway;
  float size = mix(0.03, 0.44, sqrt(age)) * (1.0 + 0.04 * sway);

  vec2 outwards = vec2(cos(angle), sin(angle));
  mat2 turn = mat2(outwards, -outwards.y, outwards.x);
  gl_Position = vec4(turn * (size * point.xy + vec2(0.55 * age - 0.03, 0.0)), 0.0, 1.0);
  place = point.xz;
  colour = palette(age);
}
