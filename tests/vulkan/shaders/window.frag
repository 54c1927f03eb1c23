#version 300 es
precision highp float;
in vec2 uv;
out vec4 colour;
void main() {
  // Within a quad these slopes are the same for every pixel, whichever row a driver measures on.
  vec2 slope = vec2(dFdx(uv.x * uv.x), dFdy(uv.y * uv.y));
  colour = vec4(gl_FragCoord.xy / 32.0, slope * 8.0 + fwidth(uv.y));
}
