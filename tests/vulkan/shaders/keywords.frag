#version 300 es
precision highp float;
layout(std140) uniform cbuffer { float register; float level; } device;
uniform sampler2D Texture2D;
in vec2 linear;
out vec4 stage_output;
float saturate(float _1) { return _1 * 0.5; }
void main() {
  vec4 texture2d = textureLod(Texture2D, gl_FragCoord.xy / 32.0, 0.0);
  float device_level = 0.125;
  stage_output = vec4(linear, saturate(device.register) + device.level * device_level, texture2d.x);
}
