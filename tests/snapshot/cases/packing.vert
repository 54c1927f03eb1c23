#version 300 es
// snapshot: glsl150 glsl410 glsl460
// refused by: essl100 glsl120

in uvec2 packed;

void main() { gl_Position = vec4(unpackHalf2x16(packed.x), unpackUnorm2x16(packed.y)); }
