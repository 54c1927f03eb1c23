// snapshot: essl essl300 glsl120 glsl150
precision highp float;
#extension GL_OES_standard_derivatives : enable
#extension GL_EXT_shader_texture_lod : enable
#extension GL_EXT_frag_depth : enable
#extension GL_EXT_draw_buffers : require

uniform mediump sampler2D maps[2];
uniform samplerCube sky;
invariant varying vec3 uv;

void main() {
  for (int i = 0; i < 2; i++) gl_FragData[i] = texture2DProj(maps[i], uv);
  gl_FragData[2] = textureCubeLodEXT(sky, uv, 1.0) +
                   texture2DGradEXT(maps[0], uv.xy, dFdx(uv.xy), dFdy(uv.xy));
  gl_FragDepthEXT = uv.z;
}
