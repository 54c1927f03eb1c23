#version 300 es
precision highp float;
in vec2 uv;
out vec4 colour;
float opacity() {
  if (uv.x < 0.8) return 1.0;
  discard;
}
void main() {
  colour = vec4(gl_FrontFacing, uv, opacity());
  gl_FragDepth = gl_FrontFacing ? uv.y * 3.0 - 1.0 : 0.4;
}
