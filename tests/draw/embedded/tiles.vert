#version 300 es
#extension GL_ANGLE_multi_draw : require

struct Tile { bool is_lit; float weights[2]; };
layout(row_major) uniform Board { mat3x2 place; Tile tiles[2]; };
uniform vec3 tint;
in mat2 corner_and_mark;
flat out vec3 colour;
flat out int which;

void main() {
  which = gl_DrawID;
  colour = tiles[gl_DrawID].is_lit ? tint * tiles[gl_DrawID].weights[1] : corner_and_mark[1].xyx;
  gl_Position = vec4(place * vec3(corner_and_mark[0], gl_DrawID), 0.0, 1.0);
}
