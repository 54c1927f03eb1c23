// snapshot: wgsl
precision highp float;
uniform vec4 target, target_, uniforms;
varying float fn;
float select(float f32) { return f32; }
float noise(float p) { return fract(p); }
float noise(vec2 p) { float p_in = 2.0; p *= p_in; return noise(p.x); }
float mod_float(float x) { return mod(x, 3.0); }
void main() {
  float tmp1 = fn, _ = select(tmp1++);
  float distance = distance(target, target_);
  struct Local { float self; } local = Local(noise(uniforms.xy));
  gl_FragColor = vec4(tmp1, _, distance, mod_float(local.self));
}
