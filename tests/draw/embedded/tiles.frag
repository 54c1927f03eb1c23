#version 300 es
precision highp float;

uniform sampler2D maps[2];
flat in vec3 colour;
flat in int which;
out vec4 pixel;

void main() {
  pixel = vec4(colour, which == 0 ? texture(maps[0], vec2(0)).r : texture(maps[1], vec2(0)).r);
}
