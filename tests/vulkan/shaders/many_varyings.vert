attribute vec4 position;
varying float singles[20];
varying vec3 triples[20];
varying vec2 lefts[5];
varying vec2 rights[5];
void main() {
  for (int i = 0; i < 20; ++i) {
    singles[i] = float(i) / 20.0;
    triples[i] = vec3(i, 20 - i, 5) / 20.0;
  }
  for (int i = 0; i < 5; ++i) {
    lefts[i] = vec2(i, 1) / 5.0;
    rights[i] = vec2(2, i) / 5.0;
  }
  gl_Position = position;
}
