#version 300 es
// Row-major matrices, read alone, by the column, and within whole structs and arrays.
precision highp float;
struct Plain { vec4 tint; };
struct Joint { mat4 turn; mat4x3 shears[2]; Plain plain; };
layout(std140, row_major) uniform Bones {
  mat4x3 skin[7];
  Joint joints[2];
  layout(column_major) Joint upright;
  Plain plain;
};
out vec4 colour;

vec3 column_of(mat4x3 list[7], int i) { return list[i % 7][i % 4]; }
vec4 of_joint(Joint joint, int i) {
  return (joint.turn[i % 4] + joint.shears[i % 2][i % 4].xyzx + joint.plain.tint) / 3.0;
}

void main() {
  int i = int(gl_FragCoord.x);
  Joint copies[2] = joints;
  switch (int(gl_FragCoord.y) / 4) {
    case 0: colour = vec4(skin[i % 7] * plain.tint * 0.25, skin[1][3].y); break;
    case 1: colour = vec4(skin[int(skin[0][1].z * 3.0)][i % 4], 1.0); break;
    case 2: colour = vec4(column_of(skin, i), 1.0); break;
    case 3: colour = of_joint(joints[i / 16], i); break;
    case 4: colour = of_joint(copies[i / 16], i); break;
    case 5: colour = of_joint(i < 16 ? upright : joints[1], i); break;
    case 6: colour = vec4(copies == joints, upright == joints[0], joints[1].plain.tint.xy); break;
    default: {
      int n = i % 3;
      vec3 column = skin[n++][n];
      colour = vec4(column, float(n) / 4.0);
    }
  }
}
