#version 300 es
// snapshot: essl glsl150 glsl460
// refused by: essl100 glsl120
#pragma STDGL invariant(all)

struct Bone { mat3x4 pose; };
layout(std140, row_major) uniform Camera { mat4 view; layout(column_major) mat2 skew; float near; };
uniform Skin { layout(row_major) Bone bones[2]; } skins[2];
uniform Unread { vec4 gl_PointSize, dmat2; } unread;
layout(location = 3) in vec4 position;
invariant centroid out vec2 uv;
invariant gl_Position;

void main() {
  uv = skew * position.xy + gl_DepthRange.near;
  gl_Position = view * (skins[1].bones[0].pose * position.xyz) * near;
  gl_PointSize = 2.0;
}
