#version 300 es
layout(std140) uniform Camera { bool is_near; mat3 turn; };
in vec4 position;
out vec3 turned;
void main() {
  turned = turn[1] * (is_near ? 1.0 : 0.5);
  gl_Position = position;
}
