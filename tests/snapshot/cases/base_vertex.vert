#version 300 es
// snapshot: essl essl,native glsl330 glsl410,native glsl460 glsl330,minify
// profile: gles
// refused by: essl100 glsl120
#extension GL_ANGLE_multi_draw : require
#extension GL_ANGLE_base_vertex_base_instance_shader_builtin : require

flat out ivec3 ids;

void main() {
  ids = ivec3(gl_DrawID, gl_VertexID - gl_BaseVertex, gl_InstanceID + gl_BaseInstance);
  gl_Position = vec4(0.0);
}
