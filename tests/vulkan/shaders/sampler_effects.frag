#version 300 es
// Side effects on the way to a sampler, and to the data beside it, each happen once and in order.
precision highp float;
struct Maps { sampler2D albedo; highp usampler2D ids[2]; };
struct Layer { Maps maps; vec4 tint; };
uniform Layer layers[2];
uniform sampler2D extras[2];
out vec4 colour;
vec2 p;

vec4 last(sampler2D images[2], int n) { return texture(images[1], p) + float(n) / 32.0; }
vec4 shade(int n, Maps maps, out float id) {
  id = float(texture(maps.ids[1], p).x) / 255.0;
  return texture(maps.albedo, p) + float(n) / 32.0;
}

void main() {
  p = gl_FragCoord.xy / 32.0;
  int n = 0;
  vec4 sum = layers[n++].tint;
  layers[n++].maps.albedo;
  sum += last((n++, extras), n);
  sum += shade(n++, (n++, layers[1].maps), sum[int(gl_FragCoord.x) % 4]).yzwx * 0.0;
  float id;
  sum += shade(n, layers[int(gl_FragCoord.y) % 2].maps, id);
  colour = (sum + id + float(n) / 32.0) / 6.0;
}
