// snapshot: glsl120
uniform sampler2D heights;
attribute vec2 spot;

void main() { gl_Position = texture2DLod(heights, spot, 1.0); }
