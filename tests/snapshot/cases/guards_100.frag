// snapshot: essl glsl330 essl,unguarded
precision mediump float;

struct Path { vec2 start; float stops[3]; };
uniform float scale;
float total;
float history[2];
float twice = 2.0 * scale;
float thrice = twice + scale;

void split(float value, out float whole, out Path path) {
  if (value > 0.0) whole = floor(value);
}

float sometimes(float value) {
  if (value > 0.5) return value;
}

void main() {
  Path path;
  float whole;
  split(thrice, whole, path);
  for (int i = 0; i < 3; i++) {
    total += path.stops[i] + path.stops[2 - i] + history[i];
  }
  if (total > 1.0) gl_FragColor = vec4(sometimes(whole));
}
