#version 300 es
#extension GL_ANGLE_multi_draw : require

in vec2 corner;
uniform float spacing;
uniform vec3 colours[3];
out vec3 colour;

void main() {
  colour = colours[gl_DrawID];
  gl_Position = vec4(corner + vec2(spacing * float(gl_DrawID), 0.0), 0.0, 1.0);
}
