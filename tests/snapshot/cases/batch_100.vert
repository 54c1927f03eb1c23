// snapshot: essl essl,native essl,uniform,name=drawIndex essl,attribute glsl120 glsl330,attribute glsl460 essl,minify
#extension GL_ANGLE_multi_draw : require

attribute vec4 position;
uniform mat4 transforms[16];
varying mediump float shade;

void main() {
  float drawIndex = float(gl_DrawID);
  shade = drawIndex / 15.0;
  gl_Position = transforms[gl_DrawID] * position;
}
