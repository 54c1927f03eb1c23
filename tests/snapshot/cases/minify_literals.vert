#version 300 es
// The shortest literals, constructors, swizzles and operators.
// snapshot: essl,minify
// refused by: essl100 glsl120
in vec4 v;
in ivec2 n;
out vec4 numbers, vectors[6], sums[4];
flat out uvec2 counts;
flat out int tests;
void main() {
  numbers = vec4(v.x * 1000.0, v.y * 0.00025, v.z * 100.0, v.w * 0.5) + vec4(1.0, -2.0, 0.0, 4096.0);
  counts = uvec2(uint(n.x), 7u);
  vectors[0] = vec4(vec2(v.w * v.x, 1.0), v.x, v.y);
  vectors[1] = vec4(vec3(v), v[3]).wzyx.wzyx;
  vectors[2] = vec4(v.z, v.z, v.z, v.z) * vec4(vec2(3.0), float(n.x), float(n.y));
  vectors[3] = clamp(v * vec4(2.0), vec4(0.0), vec4(1.0));
  vectors[4] = vec4(vec4(v.yzw, 1.0).xyz, 0.0);
  vectors[5] = v.zyxw;
  sums[0] = v * 1.0 + -numbers;
  sums[1] = v * (numbers / v.x) + (v + numbers);
  sums[2] = -(v - numbers) * -1.0;
  // Not reassociated.
  sums[3] = (v + 1.0) + 2.0 + v * 3.0 * 4.0;
  sums[3] = sums[3] * v;
  sums[3].x = v.y + sums[3].x;
  sums[3].y -= 1.0;
  // Only ints have opposite comparisons.
  tests = int(!(n.x < n.y)) + int(!(v.x < v.y)) + int(n.x > 0 ? v.x > 0.0 : false);
  gl_Position = sin(v * 6.2831853) + cos(v * 6.2831853) + tan(v * 6.2831853) + v / 6.2831853;
}
