#version 300 es
// snapshot: essl glsl330 glsl460
// refused by: essl100 glsl120
// beyond glslang: essl essl300 glsl150 glsl330 glsl410
#extension GL_OVR_multiview2 : require
#extension GL_ANGLE_clip_cull_distance : require

layout(num_views = 2) in;
in vec4 position;
uniform mat4 views[2];

void main() {
  gl_Position = views[gl_ViewID_OVR] * position;
  gl_ClipDistance[1] = position.x;
  gl_CullDistance[0] = position.y;
}
