#extension GL_OES_standard_derivatives : require
#extension GL_EXT_frag_depth : require
#extension GL_EXT_shader_texture_lod : require
#extension GL_EXT_draw_buffers : require
#extension GL_OES_EGL_image_external : require
#extension GL_OES_texture_3D : require
#extension GL_EXT_shadow_samplers : require
precision mediump float;
uniform samplerExternalOES video;
uniform lowp sampler3D volume;
uniform lowp sampler2DShadow shadow;
uniform sampler2D image;
varying vec2 uv;
void main() {
  gl_FragColor = texture2D(video, uv) + texture3DProj(volume, uv.xyxy) +
                 texture2DProjGradEXT(image, uv.xyx, dFdx(uv), dFdy(uv));
  gl_FragDepthEXT = shadow2DProjEXT(shadow, uv.xyxy);
}
