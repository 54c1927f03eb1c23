#version 300 es
// snapshot: essl
// refused by: essl100 glsl120
precision highp float;

uniform int start;
out vec4 colour;
int seed;

int next() { return seed = seed * 5 & 255; }
void note(int first, int second) { seed += first - second; }
int[2] pair() { return int[2](next(), 1); }

void main() {
  int i = start, cells[3] = int[3](1, 2, 3);
  int apart = start + next();
  int sum = i + i++;
  cells[i] = i++;
  note(seed, next());
  while (i < 9 && seed - next() > 0) i += pair().length();
  colour = vec4(apart, sum, cells[0], i);
}
