#version 300 es
struct vector { float matrix; vec2 float2; };
uniform vector constant;
in vec4 position;
in mat2 line;
out vec2 linear;
float frac(float half2) { return fract(half2) * 0.5; }
float mul(float vertex, float fragment) { return vertex + fragment; }
void main() {
  float lerp = mix(constant.matrix, 1.0, 0.5);
  linear = line * constant.float2 * mul(frac(lerp), 0.25) + position.xy * 0.125;
  gl_Position = position;
}
