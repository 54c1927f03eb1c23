#version 300 es
// snapshot: wgsl
// refused by: essl100 glsl120
#extension GL_ANGLE_multi_draw : require
in mat2 frame;
struct Mark { vec2 at; float size; };
out Mark mark;
flat out ivec3 ids;
centroid out float fades[7], glows[7];
invariant gl_Position;
void identify() { ids = ivec3(gl_VertexID, gl_InstanceID, gl_DrawID); }
void main() {
  identify();
  mark = Mark(frame[0], 1.0);
  fades[3] = frame[1].x;
  gl_PointSize = 2.0;
  gl_Position = vec4(frame);
}
