#version 300 es
// snapshot: essl glsl330
// refused by: essl100 glsl120

in uint joint;
in lowp int part;
uniform mat4 bones[8];
out float weights[2];

float pick(int key) {
  switch (key) {
    case 0:
      float skipped = 2.0;
    case 1:
      return skipped;
    default:;
  }
}

void main() {
  vec2 few[2];
  float many[40];
  for (int i = 39; i >= 0; --i) many[i] = few[i].x;
  for (int i = 0; i < 2; ++i) weights[i++] = many[clamp(part, 0, 9)];
  gl_Position = bones[joint][part] * pick(part);
}

out vec3 declaredLate;
