precision highp float;
varying float singles[20];
varying vec3 triples[20];
varying vec2 lefts[5];
varying vec2 rights[5];
void main() {
  int column = int(gl_FragCoord.x);
  for (int i = 0; i < 20; ++i) {
    if (i == column) gl_FragColor = vec4(triples[i], singles[i]);
  }
  for (int i = 0; i < 5; ++i) {
    if (i + 20 == column) gl_FragColor = vec4(lefts[i], rights[i]);
  }
}
