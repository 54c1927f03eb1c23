#version 300 es
precision highp float;
struct Pair { vec3 first; mat2 second; };
out vec4 colour;
int calls = 0;

int next(int start, int count) { return (start + calls++) % count; }
void swap(inout float a, inout float b) { float old = a; a = b; b = old; }
float halve(int times, out vec2 half_of, vec2 whole) {
  half_of = whole * 0.5;
  return float(times) / 16.0;
}

void main() {
  int column = int(gl_FragCoord.x) % 4;
  int row = int(gl_FragCoord.y) / 4;
  vec4 v = vec4(0.1, 0.2, 0.3, 0.4);
  mat2 m = mat2(0.5, 0.6, 0.7, 0.8);
  Pair pairs[2] = Pair[](Pair(v.xyz, m), Pair(v.wzy, m * 0.5));
  bvec2 flags = bvec2(false);
  if (row == 0) v[column] = float(column++) / 8.0;
  if (row == 1) v.x = (v.wzy[next(column, 3)] += 0.25) * 0.5;
  if (row == 2) v.y = m[next(column, 2)][next(column / 2, 2)]-- * 0.5;
  if (row == 3) m[uint(column / 2)].yx *= mat2(0.5, 0.25, 0.0, 1.0);
  if (row == 4) calls++, swap(v[next(column, 4)], pairs[next(column, 2)].first[next(0, 3)]);
  if (row == 5) v.z = halve(calls++, pairs[1].second[next(column, 2)], vec2(calls) / 4.0);
  if (row == 6) v.w = modf(1.625, m[column / 2][column % 2]);
  if (row == 7) for (int i = 0; i < column; flags[i++ % 2] = true) v[i] = 0.0;
  colour = fract(v + vec4(m) * 0.5 + vec4(pairs[0].first + pairs[1].first, calls) * 0.125 +
                 vec4(pairs[1].second) * 0.25 + vec4(flags, 0, 0) * 0.0625) * 0.5;
}
