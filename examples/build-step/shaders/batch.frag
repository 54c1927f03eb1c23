#version 300 es
precision mediump float;

#include "lib/fog.glsl"

in vec4 tint;
out vec4 colour;

void main() {
  colour = tint;
#ifdef FOG
  colour.rgb = fogged(colour.rgb, gl_FragCoord.z);
#endif
}
