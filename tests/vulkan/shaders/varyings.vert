#version 300 es
struct Surface { vec3 normal; mat2 frame; };
in mat3x2 shear;
layout(location = 1) in vec4 position;
in uvec2 counts;
in mat4 model;
out Surface surface;
out mat2x4 panels[2];
flat out uvec2 ids;
centroid out float weights[3];
out vec2 never_written;
out vec3 never_read;
void main() {
  surface = Surface(model[2].xyz, mat2(shear[0], shear[2]));
  panels = mat2x4[](mat2x4(model), mat2x4(model[3], position * 0.25 + 0.25));
  ids = counts;
  for (int i = 0; i < 3; ++i) weights[i] = shear[i].y;
  never_read = vec3(1.0);
  gl_Position = position;
}
