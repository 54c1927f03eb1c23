// snapshot: glsl120 essl300
// Browsers take all of this, and other compilers do not.
precision mediump float;

struct Material { sampler2D map; };
uniform Material material;
uniform float gain, average;
float calls;

vec4 shade(int, Material of, float[2]) { return texture2D(of.map, vec2(average, gain)); }
void dim(inout vec4 colours[gl_MaxDrawBuffers]) { colours[0] *= 0.5; }

void main() {
  float unused[2];
  gl_FragData[0] = shade(0, (calls++, material), unused), material;
  dim(gl_FragData);
}
