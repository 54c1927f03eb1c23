// No operation loses or gains precision. Desktop GLSL has none to keep.
// snapshot: essl,minify glsl120,minify
precision mediump float;
uniform lowp vec4 low;
uniform vec4 medium;
uniform highp vec4 high;
void main() {
  highp vec4 widened = low;       // stays, as it lifts the product
  highp vec4 beside = low.yxzw;   // goes, as `high` lifts it too
  lowp vec4 narrowed = high.wzyx; // stays, or the sum would be highp
  highp float large = 100000.0;   // keeps a name
  float small = 0.25;
  highp float flag = float(low.x > 0.0) * 70000.0;  // has its precision from the variable
  gl_FragColor = widened * low + beside * high + (narrowed + low) + medium * large + medium * small + medium * flag;
}
