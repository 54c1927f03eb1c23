#version 300 es
in vec4 position;
uniform sampler2D image;
out vec4 seen;
void main() {
  seen = texture(image, vec2(0.3)) + textureLod(image, vec2(0.6), 1.0);
  gl_Position = position;
}
