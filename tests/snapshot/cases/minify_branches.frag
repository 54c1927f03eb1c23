#version 300 es
// Branches become `?:`, `&&` and `||`, and braces go where no `else` can go astray.
// snapshot: essl,minify
precision mediump float;
uniform float a, b;
out vec4 colour;
float pick(float x) {
  if (x < a) return a;
  else if (x > b) { return b; }
  else { return x; }
}
void paint(float x) {
  if (x < 0.0) { return; }
  if (false) { colour.x = 9.0; }
  if (x > a) { if (x < b) { colour.x += x; colour.y += x; } }
  if (x > 2.0) {
    for (int i = 0; i < 2; i++) { if (x > float(i)) colour.z *= x; }
  } else {
    colour.w *= x;
  }
  return;
}
void main() {
  if (a > 9.0) discard;
  if (b > 9.0) discard;
  float side;
  if (!(a > b)) side = a; else side = b;
  float sign = 1.0;
  if (a < 0.0) sign = -1.0;
  for (int i = 0; i < 4; i++) {}
  paint(pick(side));
  paint(pick(sign));
}
