#version 300 es
#extension GL_OVR_multiview2 : require
#extension GL_ANGLE_clip_cull_distance : require
#extension GL_NV_shader_noperspective_interpolation : require
#extension GL_OES_shader_multisample_interpolation : require
layout(num_views = 2) in;
in vec4 position;
noperspective out vec2 screen;
sample out vec4 fine[2];
invariant gl_Position;
void main() {
  gl_Position = position + float(gl_ViewID_OVR);
  gl_ClipDistance[1] = position.x;
#ifndef NO_CULLING
  gl_CullDistance[0] = position.y;
#endif
  screen = position.xy;
  fine[1] = position;
}
