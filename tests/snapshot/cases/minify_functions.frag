#version 300 es
// Functions that are called once or are short are inlined, and needless parameters go.
// snapshot: essl,minify
precision highp float;
uniform sampler2D map;
uniform float depth;
in vec2 uv;
out vec4 colour;
float square(float x);
float fog(float z, inout vec3 tint) {
  if (z < 0.0) { tint *= z; return 0.0; }
  return exp(-z);
}
// This one returns from a loop.
float march(float t) {
  for (int i = 0; i < 9; i++) { t += sin(t); if (t > 4.0) return t; }
  return 0.0;
}
vec4 blur(sampler2D image, vec2 at, float radius, int unused) {
  vec4 sum = texture(image, at - radius);
  sum += texture(image, at + radius) * sum;
  return sum * sum;
}
// This one is called only sometimes.
bool isLit(float z) { float wave = sin(z); return wave * wave > wave; }
void main() {
  vec3 tint = blur(map, uv, 0.25, 1).rgb + blur(map, uv.yx, 0.25, 2).rgb;
  float amount = fog(depth, tint);
  colour = vec4(tint, amount + square(uv.x) + square(uv.y) + march(depth));
  colour.a += float(depth > 0.0 && isLit(depth));
}
float square(float x) { return x * x; }
