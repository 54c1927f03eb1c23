#version 300 es
precision highp float;
uniform highp usampler2D ids;
uniform highp isampler3D volume;
uniform highp usampler2DArray layers;
out vec4 colour;
void main() {
  vec2 p = gl_FragCoord.xy / 64.0;
  colour = vec4(texture(ids, p).x, textureProjLod(ids, vec3(p, 0.5), 1.2).y,
                textureOffset(volume, vec3(p, 0.3), ivec3(1, 2, -1)).z + 128,
                textureLodOffset(layers, vec3(p, 1.7), 0.0, ivec2(2, 1)).w) / 255.0;
}
