#version 300 es
precision highp float;
uniform highp sampler2DShadow flat_map;
uniform highp samplerCubeShadow cube_map;
uniform highp sampler2DArrayShadow cascades;
out vec4 colour;
void main() {
  vec2 p = gl_FragCoord.xy / 32.0;
  float size = float(textureSize(flat_map, 1).x);
  colour = vec4(texture(flat_map, vec3(p, 0.4)), textureProjLod(flat_map, vec4(p, 0.2, 0.5), 1.0),
                texture(cube_map, vec4(p - 0.5, 1.0, 0.6)),
                texture(cascades, vec4(p, 1.0, 0.3)) * size / 8.0);
}
