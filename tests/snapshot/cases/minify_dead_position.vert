// A driver demands a write to gl_Position, even if the shader's own cannot run.
// snapshot: essl,minify,unguarded
void main() {
  float zero = 0.0;
  gl_PointSize = 1.0 / zero;
  if (zero > 0.0) gl_Position = vec4(1.0);
}
