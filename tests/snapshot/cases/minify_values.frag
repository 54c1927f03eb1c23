// Values that are read once move, copies and constants spread, and dead ones go.
// snapshot: essl,minify
precision highp float;
uniform vec4 a, b;
uniform float gain, limit;
float unusedGlobal = 3.0, scale = 2.0, total;
void main() {
  vec4 unused = a * b;
  vec4 copy = a;
  float twice = scale * 4.0;
  vec4 colour = copy + b;
  colour *= twice;
  unusedGlobal = colour.x;
  // `before` must not pass the write to `level`.
  float level = gain * gain;
  float before = level + 1.0;
  level = limit * limit;
  // `step` must not move into the loop.
  float step = sin(gain);
  for (int i = 0; i < 3; ++i) total += step * level;
  gl_FragColor = colour * copy * total * before * level;
}
