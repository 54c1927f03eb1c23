// A guard's zero stays only where some path may read it.
// snapshot: essl,minify
attribute vec4 v;
varying vec4 always, sometimes, inParts, readByCallee;
varying float never;
void split(vec4 whole, out vec2 front, out vec2 back) {
  front = whole.xy * whole.z;
  if (whole.w > 0.0) back = whole.zw;
}
float peek() { for (int i = 0; i < 2; i++) if (readByCallee[i] > 0.0) return 1.0; return 0.0; }
void main() {
  vec4 bothBranches, partly;
  float weights[2];
  if (v.x > 0.0) { bothBranches = v; sometimes = v; } else { bothBranches = -v; }
  partly.xy = v.zw;
  weights[0] = v.x * v.y;
  weights[1] = peek();
  readByCallee = v;
  split(v, inParts.xy, inParts.zw);
  split(-v, always.xy, always.zw);
  for (int i = 0; i < 2; i++) bothBranches *= weights[i];
  gl_Position = bothBranches + partly;
}
