#version 300 es
// snapshot: essl glsl120
// refused by: essl100
struct Rig { mat4 poses[5]; };
const Rig rig = Rig(mat4[](mat4(1), mat4(2), mat4(3), mat4(4), mat4(5)));
uniform int a, b, c;

void main() {
  gl_Position = rig.poses[a][0] + rig.poses[b][1] + rig.poses[c][2];
  Rig first = rig;
  const Rig second = rig;
  Rig third = second;
  gl_Position += first.poses[a][3] + third.poses[b][3];
}
