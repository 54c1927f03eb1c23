#version 300 es
// snapshot: msl
// refused by: essl100
// The caller runs on after the discard, so `picked` needs its zero.
precision highp float;
uniform int chosen;
uniform vec4 colours[4];
out vec4 colour;

void pick(out int picked) {
  if (chosen < 0) discard;
  picked = chosen;
}

void main() {
  int index;
  pick(index);
  colour = colours[index];
}
