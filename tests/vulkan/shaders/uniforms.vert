#version 300 es
uniform float only_here;
uniform vec3 in_both;
in vec4 position;
out vec4 tint;
void main() {
  tint = vec4(in_both, only_here);
  gl_Position = position;
}
