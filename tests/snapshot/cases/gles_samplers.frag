// snapshot: essl essl300 glsl120
// profile: gles
#extension GL_OES_texture_3D : require
#extension GL_EXT_shadow_samplers : require
precision mediump float;

uniform lowp sampler3D fog;
uniform lowp sampler2DShadow depths;
varying vec4 at;

void main() {
  gl_FragColor = texture3D(fog, at.xyz) * shadow2DProjEXT(depths, at);
}
