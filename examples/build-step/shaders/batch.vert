#version 300 es
#extension GL_ANGLE_multi_draw : require

uniform mat4 transforms[MAX_DRAWS];
uniform vec4 tints[MAX_DRAWS];

in vec4 position;
out vec4 tint;

void main() {
  gl_Position = transforms[gl_DrawID] * position;
  tint = tints[gl_DrawID];
}
