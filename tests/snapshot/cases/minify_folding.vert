#version 300 es
// What a compiler would refuse, or fold to another value than the GPU's, stays a variable.
// snapshot: essl,minify,unguarded
// refused by: essl100
uniform vec4 list[2];
void main() {
  int past = 2;
  float negative = -2.0, zero = 0.0, two = 2.0;
  bool stops = false;
  gl_Position = list[past] * pow(negative, 2.0) + 1.0 / zero + sqrt(two * two);
  if (gl_Position.x > 1e9) while (true) { if (stops) break; }
}
