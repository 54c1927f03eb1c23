#version 300 es
precision highp float;
struct Surface { vec3 normal; mat2 frame; };
in vec2 never_written;
centroid in float weights[3];
flat in uvec2 ids;
in mat2x4 panels[2];
in Surface surface;
out vec4 colour;
void main() {
  int i = int(gl_FragCoord.x) / 8;
  int row = int(gl_FragCoord.y) / 8;
  if (row == 0) colour = vec4(surface.normal, weights[i % 3]);
  if (row == 1) colour = vec4(surface.frame);
  if (row == 2) colour = panels[i / 2][i % 2];
  if (row == 3) colour = vec4(vec2(ids) / 16.0, never_written);
}
