// With an invariant output, values stay where they are, and only dead ones go.
// snapshot: essl,minify
invariant gl_Position;
attribute vec4 position;
uniform mat4 transform;
vec4 place(vec4 p) { return transform * p; }
void main() {
  float scale = 3.0, unused = position.x;
  vec4 placed = place(position);
  gl_Position = placed / scale;
}
