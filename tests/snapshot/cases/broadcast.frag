// snapshot: essl glsl330
#extension GL_EXT_draw_buffers : require

void main() {
  if (gl_FrontFacing) return;
  gl_FragColor = vec4(gl_PointCoord, gl_FragCoord.xy);
}
