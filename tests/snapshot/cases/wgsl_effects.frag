#version 300 es
// snapshot: wgsl wgsl,minify
// refused by: essl100
precision highp float;
uniform int count;
uniform sampler2D map;
in vec2 uv;
out vec4 colour;
float seed;
float next() { return seed = fract(seed * 7.0 + 0.3); }
void split(vec2 p, out float x, inout float y) { x = p.x; y += p.y; }
void maybe(float t, out float x) { if (t > 0.0) x = t; }
float twice(float t) { t *= 2.0; return t > 1.0 ? next() : t; }
void main() {
  int i = 0, list[4];
  list[i++] = i;
  float a = uv.x, b = (a += 1.0, a * 2.0);
  split(uv, a, b);
  split(uv, a, a);
  maybe(b, colour.w);
  seed += next();
  bool both = i++ < count && i++ < count;
  colour.rgb = both ? texture(map, uv).rgb : vec3(a < b ? a : b);
  colour.xz += twice(modf(a, b));
  colour.zyx[i] = float(list[1]);
  colour++;
}
