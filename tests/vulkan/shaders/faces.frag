#version 300 es
precision highp float;
flat in int corner;
out vec4 colour;
void main() {
  float depth = (gl_FragCoord.z - gl_DepthRange.near) / gl_DepthRange.diff;
  colour = vec4(gl_FrontFacing, depth, float(corner) / 8.0, gl_FragCoord.w * gl_DepthRange.far);
}
