#version 300 es
precision highp float;
uniform highp usampler2D ids[2];
uniform highp isampler3D volume;
uniform highp usampler2DArray layers;
out vec4 colour;
uvec4 read(highp usampler2D from, vec2 p) { return texture(from, p); }
void main() {
  // Past both edges, and never on the border of a texel. Each strip has a scale of its own.
  vec2 p = (gl_FragCoord.xy - 16.2) / 8.0;
  float strip = floor(gl_FragCoord.x / 8.0);
  vec2 scaled = p * exp2(strip);
  uvec4 picked = uvec4(read(ids[1], scaled).x, texture(ids[0], p, strip - 1.0).y,
                       textureGrad(layers, vec3(p, strip - 0.7), vec2(0.125 * exp2(strip), 0), vec2(0)).z,
                       textureProjLod(ids[0], vec3(p, 0.5), 1.3 * strip - 0.1).w);
  picked.x ^= uint(textureOffset(volume, vec3(p, 1.3), ivec3(1, 2, -1)).z + 128);
  picked.y ^= textureLodOffset(layers, vec3(p, 1.7), 1.0, ivec2(2, -1)).w;
  colour = vec4(picked) / 255.0;
}
