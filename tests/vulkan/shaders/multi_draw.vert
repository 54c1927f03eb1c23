#version 300 es
#extension GL_ANGLE_multi_draw : require
in vec4 position;
uniform vec4 tints[6];
out vec4 tint;
void main() {
  gl_Position = position + vec4(0.0, float(gl_DrawID + gl_InstanceID) / 4.0, 0.0, 0.0);
  tint = vec4(tints[gl_DrawID].rg, float(gl_VertexID / 6) / 8.0, float(gl_InstanceID + 1) / 4.0);
}
