#version 300 es
// Locals that never change become named values. Their names may be taken, and what they were
// computed from may change.
precision highp float;
in vec2 uv;
out vec4 colour;
float level = 0.25;
void swap(inout float a, out float b) { b = a; a = 1.0 - a; }
float twice(float x) { float twice = x * 2.0; return twice; }
void main() {
  float x = uv.x;
  float before = x, global = level;
  float other;
  swap(x, other);
  level += 0.5;
  float sum = 0.0;
  for (int i = 0; i < 3; i++) {
    float level = before * float(i);
    mat2 turn = mat2(level, x, 0.5, global);
    { float before = before > 0.5 ? twice(level) : turn[i % 2].y; sum += before; }
    switch (i) {
      case 0: float first = sum * 0.5; sum = first;
      default: float last = sum + uv.y; if (last > 1.0) break; sum = last;
    }
  }
  colour = vec4(before, x * other, sum / 8.0, global + level * uv.y);
}
