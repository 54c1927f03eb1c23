#version 300 es
precision highp float;
struct Part { float weight; vec3 axis; mat2x3 shear; bvec2 flags; };
struct Whole { Part parts[2]; vec2 shift; };
layout(std140) uniform Camera { bool is_near; mat3 turn; };
layout(std140, row_major) uniform Scene {
  mat3x2 across[2];
  layout(column_major) mat3x2 down;
  Whole whole;
  layout(column_major) Part upright;
  float weights[70];
} scene;
layout(std140) uniform Light { vec4 glow; uint mask; } lights[3];
in vec3 turned;
out vec4 colour;

vec4 of_part(Part part, int i) {
  return vec4(part.shear[i % 2] + part.axis * part.weight, part.flags[i % 2]) * 0.5;
}
float pick(float list[70], int i) { return list[i * 2]; }

void main() {
  int i = int(gl_FragCoord.x);
  Whole copy = scene.whole;
  switch (int(gl_FragCoord.y) / 4) {
    case 0: colour = vec4(turned, turn[i % 3][i / 11]); break;
    case 1: colour = vec4(scene.across[i % 2][i % 3], scene.down[i % 3]); break;
    case 2: colour = vec4(scene.across[1] * turned, scene.across[0][2].yx) * 0.5; break;
    case 3: colour = of_part(scene.whole.parts[i / 16], i); break;
    case 4: colour = of_part(copy.parts[i / 16], i) + copy.shift.xyxy * 0.25; break;
    case 5: colour = of_part(scene.upright, i); break;
    case 6: colour = vec4(pick(scene.weights, i), scene.weights[i], copy == scene.whole, 1.0); break;
    default: colour = vec4(lights[0].glow.xy, lights[2].glow.z, float(lights[1].mask) / 16.0);
  }
}
