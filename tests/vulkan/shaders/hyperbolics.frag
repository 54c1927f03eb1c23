#version 300 es
precision highp float;
out vec4 colour;
void main() {
  vec2 p = gl_FragCoord.xy / 17.0 - 0.95;
  colour = vec4(asinh(p * 3.0), acosh(p.x + 2.0), atanh(p.y)) * 0.2 + 0.5;
}
