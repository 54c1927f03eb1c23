#version 300 es
precision highp float;
precision highp int;
out vec4 colour;
struct RayDesc { float t; };
float std;

float kind(int x) { return 1.0; }
float kind(uint x) { return 2.0; }
float kind(mat2 x) { return 4.0; }
float kind(vec4 x) { return 8.0; }
float WaveActiveSum(float x) { return x + 1.0; }

void count(out vec2 c, float limit) {
  c = vec2(0);
  for (float n = 0.0; n++ < limit; c.y += 1.0) c.x += 2.0;
}

void main() {
  vec2 p = gl_FragCoord.xy - 16.0;
  RayDesc ray = RayDesc(p.x);
  std = kind(1) + kind(1u) + kind(mat2(p, p)) + kind(p.xyxy) + WaveActiveSum(ray.t) / 4.0;
  // Infinity in the first row of every four, and NaN in the second.
  int row = int(gl_FragCoord.y) % 4;
  float odd = intBitsToFloat(row < 2 ? 0x7f800000 + row : row << 28);
  vec2 counted;
  count(counted, gl_FragCoord.x / 4.0);
  colour = vec4(sign(p.x) / (sign(p.y) + 3.0 * sign(p.x)), std / 32.0,
                float(isnan(odd)) / 2.0 + float(isinf(vec2(odd)).y) / 4.0,
                (counted.x + counted.y + mod(p, 3.0).y) / 32.0);
}
