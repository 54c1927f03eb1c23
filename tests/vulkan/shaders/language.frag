#version 300 es
precision highp float;
precision highp int;
struct Pair { float values[2]; mat2 turn; };
const float steps[4] = float[](0.125, 0.25, 0.5, 1.0);
uniform vec4 a, b;
out vec4 colour;
int calls;

bool count(bool answer) { ++calls; return answer; }
void swap(inout float x, inout float y) { float old = x; x = y; y = old; }
Pair pair_of(float x) { return Pair(float[](x, a.x), mat2(b)); }
float halved(float x) { x *= 0.5; return x; }

vec4 loops(int n) {
  int sum = 0;
  for (int i = 0; i < n && count(true); ++i) {
    switch (i % 4) {
      case 0: continue;
      case 1: sum += 2;
      default: sum += 1; break;
      case 3: if (i > 20) return vec4(1.0);
    }
  }
  do { if (++sum > 8) break; } while (sum < n);
  while (true) { if (--n < 4) break; }
  for (;;) return vec4(sum, n, calls, 32) / 32.0;
}

vec4 swizzles(int n) {
  vec4 v = a;
  v.wx = b.xy;
  v.zyx.xy += 0.125;
  v.wzy[n % 3] = steps[n % 4];
  swap(v.x, v.wz.y);
  return v.wzyx * v.yxx[n % 3];
}

vec4 matrices(int n) {
  mat3 m = mat3(mat2(a)) + mat3(b.x) - 0.125;
  mat2x3 wide = mat2x3(a.xy, n, b.xyz / 2.0) / 32.0;
  m[n % 3][1]++;
  m[n / 11][n % 2] *= 0.5;
  swap(m[n % 2].z, m[2][n % 2]);
  return vec4((-m * wide)[1] + 0.5, (matrixCompMult(m, m) * a.xyz)[n % 3]);
}

vec4 equalities(int n) {
  float left[70], right[70];
  left[n] = right[5] = 1.0;
  bool either = n > 8 || count(n > 4);
  return vec4(left == right, pair_of(float(n)) != pair_of(3.0), either ^^ n > 20, calls);
}

vec4 integers(int n) {
  ivec2 v = (ivec2(n, -n) << 2u) >> ivec2(1, 2);
  uvec2 u = (~uvec2(v) ^ 5u) % 13u;
  return vec4(abs(v) / 2, u * 2u | 1u) / 32.0;
}

vec4 functions(int n) {
  float x = float(n) / 32.0;
  vec2 whole;
  vec2 part = modf(a.xy * 3.0 + x, whole.yx);
  vec2 chosen = mix(part, whole / 4.0, lessThan(vec2(x), b.zw));
  return vec4(chosen, mod(x, 0.25) + halved(step(0.5, x)), asinh(x - 0.5) + atanh(x / 2.0) + acosh(1.25));
}

void main() {
  int n = int(gl_FragCoord.x);
  int row = int(gl_FragCoord.y) / 4;
  if (row == 0) colour = loops(n);
  else if (row == 1) colour = swizzles(n);
  else if (row == 2) colour = matrices(n);
  else if (row == 3) colour = equalities(n);
  else if (row == 4) colour = integers(n);
  else colour = row == 5 ? functions(n) : vec4(pair_of(0.5).values[n % 2]);
}
