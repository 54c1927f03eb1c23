#version 300 es
#extension GL_ANGLE_multi_draw : require
#extension GL_ANGLE_base_vertex_base_instance_shader_builtin : require
in vec4 position;
out vec4 tint;
void main() {
  gl_Position = position + vec4(0.0, float(gl_DrawID + gl_InstanceID) / 4.0, 0.0, 0.0);
  tint = vec4(gl_BaseVertex, gl_BaseInstance * 4, gl_InstanceID * 8, 32) / 32.0;
}
