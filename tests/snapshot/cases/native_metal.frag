#version 300 es
// snapshot: msl,unguarded
// refused by: essl100 glsl120
precision highp float;
precision highp int;
struct Light { bvec2 sides; bool shadows[2]; };
uniform float weights[3];
uniform mat2 turn;
uniform int seed;
in float fade_[2];
in float glow[2];
in vec2 glow_1;
out vec4 colour;

vec2 turned(mat2 m, float weight) { return m[0] * weight; }
float[2] twice(int n) { return float[2](float(n), float(n)); }
void toggle(inout bool b) { b = !b; }

void main() {
  int hash = seed * 1103515245 + 12345;
  for (int i = 0; i < 4; i++) hash += -hash << i;
  int counts[2] = int[2](hash++, 0);
  counts[hash++ & 1] *= 3;

  float both[2] = twice(seed);
  both[1] += float(counts[1]);

  Light light = Light(bvec2(hash, seed), bool[2](true, hash > 0));
  if (seed == 0) light = Light(light.sides.yx, bool[2](true, false));
  light.sides.y = hash < 0;
  toggle(light.shadows[1]);
  bool shadows[2] = light.shadows;
  colour = vec4(mix(turned(turn, weights[1]), vec2(both[1]), light.sides), shadows[1], fade_[1] * glow[1] * glow_1.y);
}
