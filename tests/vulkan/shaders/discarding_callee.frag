#version 300 es
precision highp float;
out vec4 colour;

float stride(float x) {
  if (x > 20.0) discard;
  return 1.0 + gl_FragCoord.y / 8.0;
}

void main() {
  float x = 0.0;
  float steps = 0.0;
  while (x < gl_FragCoord.x) {
    x += stride(x);
    steps += 1.0;
  }
  colour = vec4(x, steps, 0, 32) / 32.0;
}
