#version 300 es
precision highp float;
uniform highp sampler2DShadow map;
uniform highp sampler2DArrayShadow cascades;
out vec4 colour;

float at_level(highp sampler2DShadow any_map, vec3 p, float level) {
  return textureLod(any_map, p, level);
}

void main() {
  // A pixel spans half a texel of level 0, and the place runs past both edges.
  vec2 p = gl_FragCoord.xy / 16.0 - 0.48;
  // Mesa takes one level for each square of four pixels.
  float step = float(int(gl_FragCoord.x) / 2 % 4);
  float depth = 0.2 + 0.2 * float(int(gl_FragCoord.y) % 3);
  colour.r = at_level(map, vec3(p, depth), step * 1.25 - 0.5);
  colour.g = textureGrad(map, vec3(p, depth), vec2(exp2(step) / 8.0, 0), vec2(0, 0.01));
  colour.b = texture(map, vec3(p, depth), 2.0);
  colour.a = 0.25 * textureLodOffset(map, vec3(p, depth), step, ivec2(1, -2)) +
             0.25 * textureLodOffset(map, vec3(p, depth), step, ivec2(-1, 0)) +
             0.5 * textureGrad(cascades, vec4(p, step, depth), vec2(0.25, 0), vec2(0, 0.25));
}
