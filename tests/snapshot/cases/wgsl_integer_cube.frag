#version 300 es
// snapshot: wgsl
// refused by: essl100 glsl120
precision highp float;
uniform lowp usamplerCube regions;
in vec3 direction;
out uvec4 region;
void main() { region = texture(regions, direction); }
