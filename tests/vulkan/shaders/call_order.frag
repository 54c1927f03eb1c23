#version 300 es
// A call is made before what a later operand writes to the variables in its arguments.
precision highp float;
out vec4 colour;
float scaled(float x) { return x / 64.0; }
void main() {
  vec2 p = gl_FragCoord.xy;
  colour = vec4(scaled(p.x + p.y) + scaled(p.x = 0.0), p.y / 32.0, 0, 1);
}
