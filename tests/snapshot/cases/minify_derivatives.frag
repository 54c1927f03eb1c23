#version 300 es
// A derivative stays in uniform control flow, and a value with none may leave it.
// snapshot: essl,minify
precision highp float;
uniform sampler2D map;
in vec2 uv;
out vec4 colour;
vec4 choose(bool c, vec4 a) { return c ? a : vec4(0.0); }
void main() {
  vec4 beforeBranch = texture(map, uv);
  vec4 withLevel = textureLod(map, uv, 0.0);
  vec2 beforeDiscard = fwidth(uv);
  vec4 beforeSelect = texture(map, uv.yx);
  if (uv.x > 0.5) colour = beforeBranch + withLevel;
  colour += choose(uv.y > 0.5, beforeSelect) + choose(uv.y > 0.7, dFdx(uv.xyxy));
  if (uv.y > 0.9) discard;
  colour.xy += beforeDiscard;
}
