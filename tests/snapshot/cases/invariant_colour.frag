// snapshot: essl essl300 glsl120 glsl330 glsl460
precision mediump float;

invariant varying vec4 shade;
invariant gl_FragCoord;
invariant gl_FragColor;

void main() { gl_FragColor = shade * gl_FragCoord; }
