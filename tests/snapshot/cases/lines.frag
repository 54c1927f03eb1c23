// snapshot: essl,lines glsl120,lines essl,lines,minify
precision mediump float;
#include "fade.inc"

uniform float depth;
uniform vec4 tint;

void main() {
  vec4 colour = tint *
                0.5;
  colour.a = fade(depth);
  gl_FragColor = colour;
}
