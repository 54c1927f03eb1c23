#version 300 es
precision highp float;
struct Light { float power; vec3 direction; bool is_on; vec2 cone; };
uniform float unused;
uniform vec3 in_both;
uniform vec2 pair;
uniform bvec3 choices;
uniform bool switches[4];
uniform mat2 turns[2];
uniform uvec2 counts;
uniform Light lights[2];
layout(std140, row_major) uniform Rows { mat3x2 wide; float after; mat2 square[2]; };
in vec4 tint;
out vec4 colour;

vec4 shine(Light light) { return vec4(light.direction * light.power + light.cone.y, light.is_on); }

void main() {
  int i = int(gl_FragCoord.x) / 8;
  vec4 rows[5] = vec4[](tint * in_both.zyxx, vec4(choices, switches[i]),
                        vec4(turns[i / 2][i % 2] + pair * 0.125, vec2(counts) / 16.0),
                        shine(lights[i / 2]), vec4(wide[i % 3] * after, square[i / 2][1]));
  colour = rows[int(gl_FragCoord.y) / 7];
}
