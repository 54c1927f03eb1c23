#version 300 es
precision highp float;
precision highp int;
struct Walk { int place; int steps; };
out vec4 colour;

int[2] pair(int n) { return int[](n + 1, 2 * n); }

void main() {
  int n = int(gl_FragCoord.x);
  int sum = 0;
  for (int i = 0; i < n; i = pair(i)[0]) {
    switch (i % 3) {
      case 0: continue;
      case 1: sum += 1; break;
    }
  }

  Walk walk = Walk(0, 0);
  for (; walk.place < n; walk = Walk(walk.place + 3, walk.steps + 1)) {
    if (walk.place % 2 == 0) continue;
    for (int j = 0; j < 2; j = pair(j)[0]) ++sum;
  }

  int both[2] = int[](0, 0);
  int turns = 0;
  do {
    switch (both[0] % 3) {
      case 2: continue;
    }
    ++turns;
  } while ((both = int[](both[0] + 1, both[0] * 2))[1] < n);
  colour = vec4(sum, walk.steps, turns, 32) / 32.0;
}
