#version 300 es
in vec4 position;
flat out int corner;
void main() {
  corner = gl_VertexID;
  gl_Position = position * 2.0;
  if (corner < 3) return;
  // The shader reads back what it wrote, not what the target needs.
  gl_Position.x += gl_Position.z * 0.125 - gl_Position.y * 0.0625;
}
