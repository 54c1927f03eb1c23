#version 300 es
precision highp float;
out vec4 colour;
void main() {
  ivec2 p = ivec2(gl_FragCoord.xy);
  int fallen = 0;
  switch (p.x % 5) {
    case 0: fallen += 1;
    default:
      switch (p.y % 3) {
        case 0: fallen += 2;
        case 1: fallen += 4; if (p.x > 20) break;
        default: fallen += 8;
      }
    case 3: fallen += 16; break;
    case 4: fallen += 5;
  }

  int kept = 0;
  int passed = 0;
  for (int i = 0; i < p.x; i++) {
    switch (i % 4) {
      case 0: continue;
      case 1:
        switch (p.y % 3) {
          case 0: break;
          case 1: for (int j = 0; j < 3; j++) { if (j == 1) continue; kept++; }
        }
        kept++;
      case 2: if (i > p.y) continue;
    }
    passed++;
  }
  colour = vec4(fallen, kept, passed, 32) / 32.0;
}
