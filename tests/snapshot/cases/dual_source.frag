// snapshot: essl essl300 glsl150 glsl330
// refused by: glsl120
// beyond glslang: glsl150
#extension GL_EXT_blend_func_extended : require

void main() {
  gl_FragColor = vec4(1.0);
  gl_SecondaryFragColorEXT = vec4(0.5);
}
