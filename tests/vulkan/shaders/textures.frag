#version 300 es
precision highp float;
uniform sampler2D image;
uniform highp sampler3D volume;
uniform samplerCube sky;
uniform highp sampler2DArray layers;
uniform highp isampler2D numbers;
uniform highp usampler3D counts;
in vec4 seen;
out vec4 colour;

vec4 look_up(int row, vec2 p) {
  ivec2 texel = ivec2(p * 3.0);
  vec2 slope = vec2(0.25, 0.0);
  switch (row) {
    case 0: return seen * 0.5;
    case 1: return texture(image, p);
    case 2: return textureProj(image, vec3(p * 2.0, 2.0));
    case 3: return textureProj(image, vec4(p * 2.0, 9.0, 2.0));
    case 4: return textureLodOffset(image, p, 1.0, ivec2(1, -1));
    case 5: return textureGrad(image, p, slope, slope.yx);
    case 6: return textureProjGradOffset(image, vec3(p * 2.0, 2.0), slope, slope.yx, ivec2(1));
    case 7: return textureProjLod(volume, vec4(p, 0.3, 0.5), 1.0);
    case 8: return textureLod(sky, vec3(p - 0.5, 0.3), 0.0);
    case 9: return textureLod(layers, vec3(p, 2.0), 0.0);
    case 10: return texelFetchOffset(image, texel, 1, ivec2(1, 0));
    case 11: return texelFetch(layers, ivec3(texel, 1), 0);
    case 12: return vec4(texelFetch(numbers, texel, 0) + 128) / 255.0;
    case 13: return vec4(texelFetch(counts, ivec3(texel, 2), 0)) / 255.0;
    default: return vec4(textureSize(layers, 1), textureSize(sky, 2).x) / 8.0;
  }
}

void main() {
  vec2 p = gl_FragCoord.xy / 32.0;
  int row = int(gl_FragCoord.y) / 2;
  vec4 biased = textureOffset(image, p, ivec2(-1, 1), 3.0);
  colour = row == 15 ? biased : look_up(row, p);
}
