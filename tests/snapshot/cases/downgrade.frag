#version 300 es
// snapshot: essl100 glsl120
precision highp float;

uniform sampler2D texture2D;
uniform mat2 warp;
uniform ivec2 cell;
in vec2 uv;
layout(location = 0) out vec4 colour;
layout(location = 2) out vec2 motion;

void main() {
  colour = textureLod(texture2D, transpose(inverse(warp)) * uv, 2.0);
  motion = trunc(uv) + vec2(max(cell, 0));
}
