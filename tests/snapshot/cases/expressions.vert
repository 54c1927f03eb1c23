#version 300 es
// snapshot: essl glsl150 essl,minify
// refused by: essl100 glsl120

struct Key { ivec2 at; bool on[2]; };
const float infinity = 1e40;
const highp float third = 1.0 / 3.0;
const Key home = Key(ivec2(-1, 2), bool[2](true, false));
uniform int a, b, c;
uniform mediump float dim;
uniform Key key;
flat out ivec4 ints;
out vec4 floats[3];

void main() {
  int n = a;
  ints = ivec4(a - (b - c), (a * b) + c, (a + b) << (c & 3), -(-a) - -1);
  ints.x = (a > 0 ? b : c) + (a < 0 ? (n = 1) : b < 0 ? 2 : 3) + (-2147483647 - 1);
  ints.y = !(a < b) && (b < c || key == home) ? ~(a | b) ^ c : int(4294967295u % uint(a));
  ints.z = b + ++n - --ints.w;
  floats[0] = vec4(0.1, 1e-7, 16777216.0, -0.0) * (dim * (third * 2.0));
  floats[1] = vec4(infinity, -1e40, dim, third) + (mat4(2.0) * floats[0]).wzyx;
  floats[2] = vec4(mat2x3(1, 0, 0, 0, 1, 0) * floats[1].xy, 1.0);
  if (a == 0) return; else if (a == 1) n = 2; else { do n--; while (n > 0); }
  if (false) n = 7;
  gl_Position = vec4(n);
}
