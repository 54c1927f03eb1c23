#version 300 es
precision highp float;
in vec2 uv;
out vec4 colour;
void main() {
  if (uv.x > 0.8) discard;
  colour = vec4(gl_FrontFacing, uv, 1.0);
  gl_FragDepth = gl_FrontFacing ? uv.y * 3.0 - 1.0 : 0.4;
}
