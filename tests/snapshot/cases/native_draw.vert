#version 300 es
// snapshot: hlsl msl msl,flipped,attribute
// refused by: essl100 glsl120
#extension GL_ANGLE_multi_draw : require
struct Surface { vec3 normal; mat2 frame; };
layout(row_major) uniform Camera { mat4x3 view; float zoom; } camera;
uniform vec4 offsets[4];
in vec4 position;
out Surface surface;
flat out int linear;
void main() {
  linear = gl_VertexID + gl_InstanceID;
  surface = Surface(camera.view * position, mat2(camera.zoom));
  gl_Position = position + offsets[gl_DrawID];
}
